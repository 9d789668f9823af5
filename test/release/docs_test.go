package release

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

func pages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob(filepath.Join(sandbox.Checkout(), "docs", "*.md"))
	top, _ := filepath.Glob(filepath.Join(sandbox.Checkout(), "*.md"))
	texts := map[string]string{}
	for _, path := range append(paths, top...) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(data)
	}
	return texts
}

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```")
	hereDocument = regexp.MustCompile(`<<-?\s*'?(\w+)'?`)
	relativeLink = regexp.MustCompile(`\]\(([^):#\s]+)[^):]*\)`)
	anyBlock     = regexp.MustCompile("(?ms)^```.*?^```|`[^`\n]*`")
)

// commands returns the lines of a page's console blocks that follow a prompt, with their here-documents and continuations.
func commands(page string) (script string) {
	for _, block := range consoleBlock.FindAllStringSubmatch(page, -1) {
		terminator, continued := "", false
		for line := range strings.Lines(block[1]) {
			command, prompted := strings.CutPrefix(line, "$ ")
			switch {
			case terminator != "":
				if script += line; strings.TrimSpace(line) == terminator {
					terminator = ""
				}
			case prompted || continued:
				script, continued = script+command, strings.HasSuffix(line, "\\\n")
				if match := hereDocument.FindStringSubmatch(command); match != nil {
					terminator = match[1]
				}
			}
		}
	}
	return script
}

// TestGuidesRun runs each page's commands in order, in a home where Claude Code and Codex are installed.
func TestGuidesRun(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the guides are written for a POSIX shell")
	}
	binary, err := sandbox.Binary()
	if err != nil {
		t.Fatal(err)
	}
	for path, page := range pages(t) {
		script := commands(page)
		if script == "" {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			s := sandbox.New(t)
			s.Mkdir(".claude")
			s.Mkdir(".codex")
			s.Setenv("PATH", strings.Join([]string{filepath.Dir(binary), filepath.Join(s.Root, "bin"), "/usr/bin", "/bin"}, ":"))
			if result := s.Wait(s.Program("sh", "-exc", script)); result.Code != 0 {
				t.Error(result)
			}
		})
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for path, page := range pages(t) {
		for _, link := range relativeLink.FindAllStringSubmatch(anyBlock.ReplaceAllString(page, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s links to %s, which is not there", path, link[1])
			}
		}
	}
}
