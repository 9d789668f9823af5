package browser

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

const (
	library   = ".skills-manager/skills/"
	claude    = ".claude/skills/"
	continued = ".continue/skills/"
)

func skillText(name, keys, body string) string {
	return fmt.Sprintf("---\nname: %s\ndescription: Handles %s work. Use when asked about %s.\n%s---\n\n# About %s\n\n%s\n", name, name, name, keys, name, body)
}

// newHome has two tools that share no folder, and three skills installed in both.
func newHome(t *testing.T) *sandbox.Sandbox {
	s := sandbox.New(t)
	s.Mkdir(".claude")
	s.Mkdir(".continue")
	s.Write(library+"alpha/SKILL.md", skillText("alpha", "tags: [backend]\n", "Do the first thing."))
	s.Write(library+"beta/SKILL.md", skillText("beta", "tags: [frontend]\n", "Do the second thing."))
	s.Write(library+"gamma/SKILL.md", skillText("gamma", "tags: [backend]\n", "Do the third thing."))
	s.Run("apply")
	return s
}

// startPanel runs `ui` until the test ends, and returns the first line that it prints.
func startPanel(t *testing.T, s *sandbox.Sandbox, args ...string) string {
	t.Helper()
	cmd := s.Command(append([]string{"ui"}, args...)...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	// Windows cannot interrupt a process.
	interrupts := runtime.GOOS != "windows"
	if interrupts {
		cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, patience
	}
	check(t, cmd.Start())
	t.Cleanup(func() {
		if err := cmd.Wait(); interrupts && !cmd.ProcessState.Success() {
			t.Errorf("ui ended with %v:\n%s", err, &stderr)
		}
	})
	link, err := bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	return strings.TrimSpace(link)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// installed requires that exactly these skills are in a tool's folder.
func installed(t *testing.T, s *sandbox.Sandbox, folder string, want ...string) {
	t.Helper()
	entries, _ := os.ReadDir(s.Path(folder))
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if fmt.Sprint(names) != fmt.Sprint(want) {
		t.Fatalf("%s holds %v, want %v", folder, names, want)
	}
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Fatalf("%q is not in:\n%.3000s", want, text)
		}
	}
}

type answer struct {
	status int
	header http.Header
	body   string
}

// request is a GET or, with a form, a POST. Headers come as names and values.
func request(t *testing.T, address string, form url.Values, headers ...string) answer {
	t.Helper()
	r, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, strings.NewReader(form.Encode()))
	check(t, err)
	if form != nil {
		r.Method = http.MethodPost
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = r.Header.Get("Host")
	response, err := http.DefaultClient.Do(r)
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	return answer{response.StatusCode, response.Header, string(body)}
}
