package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Sandbox is a Home for one test. Its methods fail the test instead of returning errors,
// and take names as Home.Path does.
type Sandbox struct {
	*Home
	Cwd string // where commands run; the home at first
	t   testing.TB
}

// New makes a sandbox that is deleted when the test ends.
func New(t testing.TB) *Sandbox {
	t.Helper()
	home, err := NewHome(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return &Sandbox{Home: home, Cwd: home.Dir, t: t}
}

// Result is what a finished command left.
type Result struct {
	Stdout, Stderr string
	Code           int
}

func (r Result) String() string {
	return fmt.Sprintf("exit code %d\nstdout:\n%s\nstderr:\n%s", r.Code, r.Stdout, r.Stderr)
}

// Command prepares a run of the product, for servers and for runs that need stdin or a signal.
func (s *Sandbox) Command(args ...string) *exec.Cmd {
	s.t.Helper()
	binary, err := Binary()
	s.check(err)
	return s.Program(binary, args...)
}

// Program prepares a run of any program in the sandbox.
func (s *Sandbox) Program(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), name, args...)
	cmd.Dir, cmd.Env = s.Cwd, s.Env
	return cmd
}

// Wait runs a prepared command to its end, whatever its exit code.
func (s *Sandbox) Wait(cmd *exec.Cmd) Result {
	s.t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		s.check(err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Try runs the product, whatever its exit code.
func (s *Sandbox) Try(args ...string) Result {
	s.t.Helper()
	return s.Wait(s.Command(args...))
}

// Run runs the product and requires exit code 0.
func (s *Sandbox) Run(args ...string) Result {
	s.t.Helper()
	return s.succeed(s.Command(args...))
}

// JSON runs the product with --json, requires exit code 0 and decodes its output into result.
func (s *Sandbox) JSON(result any, args ...string) {
	s.t.Helper()
	out := s.Run(append([]string{"--json"}, args...)...)
	if err := json.Unmarshal([]byte(out.Stdout), result); err != nil {
		s.t.Fatalf("%v: %v\n%s", args, err, out)
	}
}

// Git runs git in dir, requires exit code 0 and returns its trimmed output.
func (s *Sandbox) Git(dir string, args ...string) string {
	s.t.Helper()
	cmd := s.Program("git", args...)
	cmd.Dir = s.Path(dir)
	return strings.TrimSpace(s.succeed(cmd).Stdout)
}

// Write writes a file and the folders above it.
func (s *Sandbox) Write(name, content string) {
	s.t.Helper()
	s.check(WriteFile(s.Path(name), content))
}

// Mkdir makes a folder and those above it, and returns its path.
func (s *Sandbox) Mkdir(name string) string {
	s.t.Helper()
	s.check(os.MkdirAll(s.Path(name), 0o755))
	return s.Path(name)
}

// Read returns a file's content.
func (s *Sandbox) Read(name string) string {
	s.t.Helper()
	content, err := os.ReadFile(s.Path(name))
	s.check(err)
	return string(content)
}

// Snapshot reads a tree; see ReadTree.
func (s *Sandbox) Snapshot(name string, skip ...string) Tree {
	s.t.Helper()
	tree, err := ReadTree(s.Path(name), skip...)
	s.check(err)
	return tree
}

func (s *Sandbox) succeed(cmd *exec.Cmd) Result {
	s.t.Helper()
	result := s.Wait(cmd)
	if result.Code != 0 {
		s.t.Fatalf("%s: %s", cmd, result)
	}
	return result
}

func (s *Sandbox) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
