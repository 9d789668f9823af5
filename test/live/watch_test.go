// Package live tests watch, the command that outlives a script.
package live

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

const (
	library   = ".skills-manager/"
	installed = ".claude/skills/"
)

// watching is a running `watch --json`.
type watching struct {
	*sandbox.Sandbox
	t    testing.TB
	cmd  *exec.Cmd
	runs chan string
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func skillText(name, body string) string {
	return fmt.Sprintf("---\nname: %s\ndescription: Does %[1]s.\n---\n%s\n", name, body)
}

func newLibrary(t *testing.T) *sandbox.Sandbox {
	t.Parallel()
	s := sandbox.New(t)
	s.Write(library+"profiles/default.yaml", "tools: [claude-code]\n")
	s.Write(library+"skills/a/SKILL.md", skillText("a", "one"))
	return s
}

func watch(t testing.TB, s *sandbox.Sandbox, args ...string) watching {
	return begin(t, s, s.Command(append([]string{"watch", "--json"}, args...)...))
}

func begin(t testing.TB, s *sandbox.Sandbox, cmd *exec.Cmd) watching {
	w := watching{s, t, cmd, make(chan string, 1000)}
	out, err := w.cmd.StdoutPipe()
	must(t, err)
	must(t, w.cmd.Start())
	t.Cleanup(func() { _ = w.cmd.Wait() })
	go func() {
		for lines := bufio.NewReader(out); ; {
			line, err := lines.ReadString('\n')
			if err != nil {
				close(w.runs)
				return
			}
			w.runs <- line
		}
	}()
	w.next()
	return w
}

func (w watching) next() string {
	w.t.Helper()
	select {
	case run := <-w.runs:
		if !json.Valid([]byte(run)) {
			w.t.Fatalf("watch ended, or printed %q", run)
		}
		return run
	case <-time.After(time.Minute):
		w.t.Fatal("watch reported nothing")
		return ""
	}
}

// until waits for a file to hold some text or, with "", to be gone.
func (w watching) until(name, text string) {
	w.t.Helper()
	for {
		content, err := os.ReadFile(w.Path(name))
		if text == "" && errors.Is(err, fs.ErrNotExist) || text != "" && strings.Contains(string(content), text) {
			return
		}
		w.next()
	}
}

func (w watching) untilReported(text string) {
	w.t.Helper()
	for !strings.Contains(w.next(), text) {
		continue
	}
}

func TestEditsNewFoldersAndRemovals(t *testing.T) {
	w := watch(t, newLibrary(t))
	w.until(installed+"a/SKILL.md", "one")
	for _, body := range []string{"two", "six"} {
		w.Write(library+"skills/a/.SKILL.md.swp", skillText("a", body))
		must(t, os.Rename(w.Path(library+"skills/a/.SKILL.md.swp"), w.Path(library+"skills/a/SKILL.md")))
		w.until(installed+"a/SKILL.md", body)
	}
	w.Write(library+"skills/group/b/SKILL.md", skillText("b", "new"))
	w.until(installed+"b/SKILL.md", "new")
	w.Write(library+"skills/group/b/deep/notes.md", "notes")
	w.until(installed+"b/deep/notes.md", "notes")
	must(t, os.RemoveAll(w.Path(library+"skills/group")))
	w.until(installed+"b", "")
}

func TestBrokenSkillKeepsItsInstall(t *testing.T) {
	w := watch(t, newLibrary(t))
	w.Write(library+"skills/a/SKILL.md", "---\nname: a\n")
	w.untilReported("never closed")
	w.Write(library+"skills/b/SKILL.md", skillText("b", "other"))
	w.until(installed+"b/SKILL.md", "other")
	if got := w.Read(installed + "a/SKILL.md"); got != skillText("a", "one") {
		t.Errorf("a became %q", got)
	}
	w.Write(library+"skills/a/SKILL.md", skillText("a", "fixed"))
	w.until(installed+"a/SKILL.md", "fixed")
}

func TestProfileAndAdapterChanges(t *testing.T) {
	w := watch(t, newLibrary(t))
	w.Write(library+"profiles/default.yaml", "tools: [claude-code\n")
	w.untilReported("invalid YAML")
	w.Write(library+"profiles/default.yaml", "tools: [claude-code, trae]\n")
	w.until(".trae/skills/a/SKILL.md", "one")
	w.Write(library+"adapters/trae.yaml", "id: trae\nglobal: ~/elsewhere\n")
	w.Run("trust", "--yes")
	w.until("elsewhere/a/SKILL.md", "one")
}

func TestGitCheckouts(t *testing.T) {
	s := newLibrary(t)
	commit := func(branch string) {
		s.Git(library, "checkout", "-b", branch)
		s.Git(library, "add", ".")
		s.Git(library, "commit", "-m", branch)
	}
	s.Git(library, "init")
	commit("first")
	must(t, os.RemoveAll(s.Path(library+"skills")))
	s.Write(library+"skills/b/SKILL.md", skillText("b", "two"))
	commit("second")
	w := watch(t, s)
	for _, step := range [][3]string{{"first", "a", "b"}, {"second", "b", "a"}, {"first", "a", "b"}} {
		w.Git(library, "checkout", step[0])
		w.until(installed+step[1]+"/SKILL.md", "Does")
		w.until(installed+step[2], "")
	}
}

func TestLinkedSkillAndVanishedLibrary(t *testing.T) {
	w := watch(t, newLibrary(t))
	w.Write("work/b/SKILL.md", skillText("b", "one"))
	if err := os.Symlink(w.Path("work/b"), w.Path(library+"skills/b")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	w.until(installed+"b/SKILL.md", "one")
	w.Write("work/b/SKILL.md", skillText("b", "two"))
	w.until(installed+"b/SKILL.md", "two")
	if runtime.GOOS == "windows" {
		return // a folder cannot be moved while folders in it are watched
	}
	must(t, os.Rename(w.Path(library), w.Path("away")))
	w.untilReported(`"problems":[{`)
	w.until(installed+"a/SKILL.md", "one")
	w.Write("away/skills/a/SKILL.md", skillText("a", "back"))
	must(t, os.Rename(w.Path("away"), w.Path(library)))
	w.until(installed+"a/SKILL.md", "back")
}

func TestOtherCommandsRunBesideWatch(t *testing.T) {
	w := watch(t, newLibrary(t))
	w.Run("new", "b", "--description", "Does b.")
	w.until(installed+"b/SKILL.md", "Does b")
	w.Run("undo")
	w.until(installed+"b", "")
	if runtime.GOOS != "windows" {
		must(t, w.cmd.Process.Signal(os.Interrupt))
		must(t, w.cmd.Wait())
	}
}

func TestNohupOutlivesTheTerminal(t *testing.T) {
	nohup, err := exec.LookPath("nohup")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("there is no nohup here")
	}
	s := newLibrary(t)
	cmd := s.Command("watch", "--json")
	cmd.Path, cmd.Args = nohup, append([]string{nohup, cmd.Path}, cmd.Args[1:]...)
	w := begin(t, s, cmd)
	must(t, cmd.Process.Signal(syscall.SIGHUP))
	w.Write(library+"skills/a/SKILL.md", skillText("a", "two"))
	w.until(installed+"a/SKILL.md", "two")
}

func TestPreviewWritesNothing(t *testing.T) {
	w := watch(t, newLibrary(t), "--preview")
	w.Write(library+"skills/a/SKILL.md", skillText("a", "two"))
	w.untilReported("+two")
	w.until(".claude", "")
}

// BenchmarkWatch measures from saving a skill until five tools have it.
func BenchmarkWatch(b *testing.B) {
	for _, size := range []int{200, 2000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			s := sandbox.New(b)
			_, err := sandbox.Generate(s.Path(library+"skills"), size, 1)
			must(b, err)
			s.Write(library+"profiles/default.yaml", "tools: [claude-code, kiro-cli, continue, trae, codebuddy]\n")
			w := watch(b, s)
			var delays []time.Duration
			for b.Loop() {
				start := time.Now()
				w.Write(library+"skills/a/SKILL.md", skillText("a", start.String()))
				w.until(installed+"a/SKILL.md", start.String())
				delays = append(delays, time.Since(start))
			}
			slices.Sort(delays)
			b.ReportMetric(float64(delays[len(delays)/2].Milliseconds()), "median-ms")
			b.ReportMetric(float64(delays[len(delays)-1].Milliseconds()), "max-ms")
		})
	}
}
