// Package git is the one door to go-git and the git binary.
//
// The binary does everything that touches a work tree, an index or a remote,
// because only it honours the user's hooks, filters, signing and credentials.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// OldestVersion is the oldest git that has every option used here.
const OldestVersion = "2.31"

// wrongUsage is git's exit code for options that it does not know.
const wrongUsage = 129

// ErrNotInstalled is returned by whatever needs the git binary when there is none.
var ErrNotInstalled = errors.New("this needs the git program, which is not on PATH")

// Repo is a repository, addressed by its root.
// Paths given to and returned by its methods are slash-separated and relative to Dir.
type Repo struct {
	Dir string
	// bare names Dir to git outright, as the setting safe.bareRepository demands.
	bare bool
}

// command is one run of the git binary.
type command struct {
	Args   []string
	Env    []string // added to the process's own
	Stdin  io.Reader
	Stdout io.Writer // nil: returned by exec
	Stderr io.Writer // gets a copy of what git says
	// Detached takes the terminal away, so that neither git nor ssh can prompt.
	Detached bool
}

// Error is a run of git that failed.
type Error struct {
	Verb   string
	Code   int
	Stderr string
}

func (e *Error) Error() string {
	if e.Stderr == "" {
		return fmt.Sprintf("git %s exited with code %d", e.Verb, e.Code)
	}
	return fmt.Sprintf("git %s: %s", e.Verb, e.Stderr)
}

// exitCode returns the code with which git failed, or -1 for any other error.
func exitCode(err error) int {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Code
	}
	return -1
}

// Installed reports whether the git binary is on PATH.
func Installed() bool {
	_, err := exec.LookPath("git")
	return err == nil
}

// Run runs git in the repository and returns its output.
func (r Repo) Run(ctx context.Context, args ...string) ([]byte, error) {
	return r.exec(ctx, command{Args: args})
}

// Line runs git and returns its output without the final newline.
func (r Repo) Line(ctx context.Context, args ...string) (string, error) {
	out, err := r.Run(ctx, args...)
	return line(out), err
}

// exec runs a command. The output is returned even when git fails.
func (r Repo) exec(ctx context.Context, c command) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", c.Args...)
	cmd.Dir = r.Dir
	cmd.Env = append(environment(), c.Env...)
	if r.bare {
		cmd.Env = append(cmd.Env, "GIT_DIR="+r.Dir)
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.Stdin, &stdout, &stderr
	if c.Stdout != nil {
		cmd.Stdout = c.Stdout
	}
	if c.Stderr != nil {
		cmd.Stderr = io.MultiWriter(&stderr, c.Stderr)
	}
	// A credential cache or an ssh master may outlive git and keep its pipes open.
	cmd.WaitDelay = 2 * time.Second
	supervise(cmd, c.Detached)

	err := cmd.Run()
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		err = nil
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound):
		err = ErrNotInstalled
	case exited:
		said := complaint(stderr.String())
		if first, _, _ := strings.Cut(said, "\n"); exit.ExitCode() == wrongUsage && strings.HasPrefix(first, "unknown option") {
			said = first + "; install git " + OldestVersion + " or newer"
		}
		err = &Error{Verb: verb(c.Args), Code: exit.ExitCode(), Stderr: said}
	}
	return stdout.Bytes(), err
}

// environment drops the variables with which git ties a hook to the repository that runs it.
func environment() []string {
	tied := []string{
		"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR", "GIT_CONFIG",
		"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_LITERAL_PATHSPECS",
	}
	env := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(tied, name)
	})
	return append(env, "LANGUAGE=en") // failures are told apart by their words
}

func verb(args []string) string {
	for i := 0; i < len(args); i++ {
		if args[i] == "-c" {
			i++
		} else if !strings.HasPrefix(args[i], "-") {
			return args[i]
		}
	}
	return ""
}

// complaint is git's stderr without progress, hints and credentials.
func complaint(stderr string) string {
	var kept []string
	for text := range strings.Lines(stderr) {
		text = strings.TrimSpace(text)
		text = text[strings.LastIndexByte(text, '\r')+1:]
		if text != "" && !isAdvice(text) && !isProgress(text) {
			kept = append(kept, strings.TrimPrefix(strings.TrimPrefix(text, "fatal: "), "error: "))
		}
	}
	return Redact(strings.Join(kept, "\n"))
}

func isAdvice(text string) bool {
	return slices.ContainsFunc([]string{"hint:", "fatal: Could not read from remote", "Please make sure you have", "and the repository exists"},
		func(start string) bool { return strings.HasPrefix(text, start) })
}

func isProgress(text string) bool {
	text = strings.TrimPrefix(text, "remote: ")
	return strings.Contains(text, "% (") || strings.HasSuffix(text, ", done.") ||
		strings.HasPrefix(text, "Total ") || strings.HasPrefix(text, "Delta compression")
}

func line(out []byte) string { return strings.TrimRight(string(out), "\r\n") }

// fields splits the output of a command that was given -z.
func fields(out []byte) []string {
	if len(out) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
}

// withPaths appends paths so that git reads them as neither options nor patterns.
func withPaths(args, paths []string) []string {
	return append(append(args, "--"), Literal(paths...)...)
}

// Literal returns pathspecs that match exactly the given paths.
func Literal(paths ...string) []string {
	specs := make([]string, len(paths))
	for i, path := range paths {
		if specs[i] = ":(literal)" + path; path == "" || path == "." {
			specs[i] = "."
		}
	}
	return specs
}
