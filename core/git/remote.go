package git

import (
	"context"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
	"time"
)

// DefaultTimeout is how long a remote may stay silent.
const DefaultTimeout = 2 * time.Minute

// Network says how to talk to remotes.
type Network struct {
	Interactive bool              // git and ssh may ask for a login on the terminal
	Progress    func(text string) // gets git's progress, a line at a time
	Timeout     time.Duration     // of silence; 0 is DefaultTimeout
}

// Remote is one of a repository's remotes.
type Remote struct {
	Repo Repo
	Name string
	// URL names the remote in errors. Credentials in it are used, and never stored.
	URL     string
	Network Network
}

// Fetch runs git fetch with the given options and refspecs.
func (r Remote) Fetch(ctx context.Context, options []string, refspecs ...string) error {
	_, err := r.exec(ctx, nil, r.fetchArgs(options, refspecs)...)
	return err
}

// FetchBlobs completes a partial clone with the given blobs, in one request.
func (r Remote) FetchBlobs(ctx context.Context, ids []string) error {
	args := r.fetchArgs([]string{"--stdin", "--no-tags", "--filter=blob:none"}, nil)
	args = append([]string{"-c", "fetch.negotiationAlgorithm=noop"}, args...)
	_, err := r.exec(ctx, strings.NewReader(strings.Join(ids, "\n")+"\n"), args...)
	return err
}

func (r Remote) fetchArgs(options, refspecs []string) []string {
	args := []string{"fetch", "--progress", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc"}
	return append(append(append(args, options...), "--", r.Name), refspecs...)
}

// Push moves a branch of the remote forward to HEAD. It never forces.
func (r Remote) Push(ctx context.Context, branch string) error {
	_, err := r.exec(ctx, nil, "push", "--progress", "--", r.Name, "HEAD:refs/heads/"+branch)
	return err
}

// Refs lists the remote's branches and tags by full name, and the branch that its HEAD names.
func (r Remote) Refs(ctx context.Context) (refs map[string]string, head string, err error) {
	out, err := r.exec(ctx, nil, "ls-remote", "--symref", "--", r.Name, "HEAD", "refs/heads/*", "refs/tags/*")
	refs = map[string]string{}
	for record := range strings.Lines(string(out)) {
		value, name, _ := strings.Cut(strings.TrimSpace(record), "\t")
		if branch, ok := strings.CutPrefix(value, "ref: refs/heads/"); ok {
			if name == "HEAD" {
				head = branch
			}
		} else {
			refs[strings.TrimSuffix(name, "^{}")] = value // a tag's commit follows the tag
		}
	}
	return refs, head, err
}

func (r Remote) exec(ctx context.Context, stdin io.Reader, args ...string) ([]byte, error) {
	limit := r.Network.Timeout
	if limit <= 0 {
		limit = DefaultTimeout
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(limit, func() { cancel(context.DeadlineExceeded) })
	defer silence.Stop()

	out, err := r.Repo.Exec(ctx, Command{
		Args: args, Env: r.environment(), Stdin: stdin, Detached: !r.Network.Interactive,
		Stderr: writerFunc(func(said []byte) {
			silence.Reset(limit)
			r.report(string(said))
		}),
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, &RemoteError{URL: Redact(r.URL), Cause: TimedOut, Detail: "no answer for " + limit.String()}
	}
	if failure, ok := errors.AsType[*Error](err); ok {
		return nil, &RemoteError{URL: Redact(r.URL), Cause: causeOf(failure.Stderr), Detail: failure.Stderr}
	}
	return out, err
}

func (r Remote) environment() []string {
	var env []string
	if !r.Network.Interactive {
		env = append(env, "GIT_TERMINAL_PROMPT=0", "GCM_INTERACTIVE=never", "SSH_ASKPASS_REQUIRE=never")
	}
	if stored := Redact(r.URL); stored != r.URL {
		n, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT")) // unset counts as none
		env = append(env, "GIT_CONFIG_COUNT="+strconv.Itoa(n+1),
			"GIT_CONFIG_KEY_"+strconv.Itoa(n)+"=url."+r.URL+".insteadOf",
			"GIT_CONFIG_VALUE_"+strconv.Itoa(n)+"="+stored)
	}
	return env
}

func (r Remote) report(said string) {
	if r.Network.Progress == nil {
		return
	}
	for _, text := range strings.FieldsFunc(said, func(c rune) bool { return c == '\r' || c == '\n' }) {
		if strings.Contains(text, "% (") {
			r.Network.Progress(strings.TrimSpace(strings.TrimPrefix(text, "remote: ")))
		}
	}
}

type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) {
	f(p)
	return len(p), nil
}
