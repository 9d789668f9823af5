package invoke

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// The limits on one run.
const (
	DefaultTimeout = 30 * time.Second
	// maxOutputBytes bounds the result and the log, each.
	maxOutputBytes = 1 << 20
)

// Setting is where and for how long a handler runs.
type Setting struct {
	// Dir is the handler's working folder.
	Dir string
	// Scratch is a private folder in which the skill's files are copied for the run.
	Scratch string
	Timeout time.Duration
}

// Result is what a handler left.
type Result struct {
	// Output is the JSON that it returned, or nil.
	Output json.RawMessage
	// Log is what else it printed.
	Log string
}

var errFlood = errors.New("too much output")

// Run executes the handler. The skill's files must have been loaded with tree.Exact: the handler
// runs from a copy that has exactly their digests, so an edit made after they were approved never runs.
// The result is meaningful also with an error.
func (c *Call) Run(ctx context.Context, setting Setting) (Result, error) {
	scratch, err := scratchIn(setting.Scratch)
	if err != nil {
		return Result{}, fault.From(err)
	}
	defer os.RemoveAll(scratch)
	skillDir, resultFile := filepath.Join(scratch, "skill"), filepath.Join(scratch, "result.json")
	for _, file := range c.skill.Files {
		if err := copyExactly(file, filepath.Join(skillDir, file.Path)); err != nil {
			return Result{}, fault.From(err)
		}
	}

	timeout := cmp.Or(setting.Timeout, DefaultTimeout)
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	output, log := &capped{overflow: stop}, &capped{overflow: stop}
	cmd := exec.CommandContext(ctx, filepath.Join(skillDir, c.Handler))
	cmd.Stdin, cmd.Stdout = strings.NewReader(string(c.Input)+"\n"), output
	if isModule(c.Handler) {
		hostFile := filepath.Join(scratch, "host.cjs")
		if err := os.WriteFile(hostFile, nodeHost, 0o600); err != nil {
			return Result{}, fault.From(err)
		}
		cmd = c.nodeCommand(ctx, setting.Dir, skillDir, hostFile, resultFile)
		cmd.Stdout = log
	}
	cmd.Dir, cmd.Env, cmd.Stderr = setting.Dir, c.environment(skillDir), log
	err = runGroup(cmd)
	if err == nil && isModule(c.Handler) {
		err = readResult(resultFile, output)
	}

	result := Result{Log: text.Decode(log.data)}
	if returned := strings.TrimSpace(text.Decode(output.data)); json.Valid([]byte(returned)) {
		result.Output = json.RawMessage(returned)
	}
	failed := func(format string, args ...any) (Result, error) {
		return result, fault.New("the handler of %s "+format, append([]any{c.Skill}, args...)...)
	}
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, errFlood):
		result = Result{Log: text.Cut(result.Log, 2000)}
		return failed("wrote more than the limit of %d MiB and was stopped", maxOutputBytes>>20)
	case err != nil && errors.Is(cause, context.DeadlineExceeded):
		return result, fault.New("the handler of %s timed out after %v and was stopped", c.Skill, timeout).Next("allow more time with --timeout")
	case err != nil && cause != nil:
		return failed("was stopped: %w", cause)
	case err != nil:
		return failed("failed: %v", err)
	case result.Output == nil:
		return failed("did not return JSON, but %q", text.Cut(text.Decode(output.data), 100))
	}
	if keys := as[object](result.Output); string(keys["success"]) == "false" {
		return failed("reported a failure: %s", text.Cut(cmp.Or(plain(keys["error"]), plain(keys["message"]), "success is false"), 500))
	}
	return result, nil
}

func scratchIn(dir string) (string, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(dir, "")
}

func copyExactly(file tree.File, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	in, err := file.Open()
	if err != nil {
		return err
	}
	defer in.Close()
	defer holdForks()()
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, file.Mode)
	if err != nil {
		return err
	}
	digest, err := tree.Exact.Stream(io.TeeReader(in, out))
	if err = errors.Join(err, out.Close()); err == nil && digest != file.Digest {
		return fault.At(file.Source, 0, "changed while the run was being prepared").Next("run it again")
	}
	return err
}

// runGroup runs a command, and leaves nothing running that it started.
func runGroup(cmd *exec.Cmd) error {
	isolate(cmd)
	cmd.Cancel = func() error { return killGroup(cmd.Process) }
	// A child of the handler may hold the pipes open.
	cmd.WaitDelay = 500 * time.Millisecond
	if err := cmd.Start(); err != nil {
		return err
	}
	defer killStragglers(cmd.Process)
	if err := cmd.Wait(); !errors.Is(err, exec.ErrWaitDelay) {
		return err
	}
	return nil
}

// capped keeps output up to the limit, and ends the run past it.
type capped struct {
	data     []byte
	overflow context.CancelCauseFunc
}

func (c *capped) Write(p []byte) (int, error) {
	if len(c.data)+len(p) > maxOutputBytes {
		c.overflow(errFlood)
		return 0, errFlood
	}
	c.data = append(c.data, p...)
	return len(p), nil
}
