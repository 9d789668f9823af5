package git

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
)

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
	_, err := r.talk(ctx, nil, r.fetchArgs(options, refspecs)...)
	return err
}

// fetchBlobs completes a partial clone with the given blobs, in one request.
func (r Remote) fetchBlobs(ctx context.Context, ids []string) error {
	args := r.fetchArgs([]string{"--stdin", "--no-tags", "--filter=blob:none"}, nil)
	args = append([]string{"-c", "fetch.negotiationAlgorithm=noop"}, args...)
	_, err := r.talk(ctx, strings.NewReader(strings.Join(ids, "\n")+"\n"), args...)
	return err
}

func (r Remote) fetchArgs(options, refspecs []string) []string {
	// Unpacking into loose objects is silent without a terminal, and silence counts as a timeout.
	args := []string{"-c", "fetch.unpackLimit=1", "fetch", "--progress", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc"}
	args = append(args, "--update-shallow") // else git skips a shallow remote's branches, and succeeds
	return append(append(append(args, options...), "--", r.Name), refspecs...)
}

// Push moves a branch of the remote forward to HEAD. It never forces.
func (r Remote) Push(ctx context.Context, branch string) error {
	_, err := r.talk(ctx, nil, "push", "--progress", "--", r.Name, "HEAD:refs/heads/"+branch)
	return err
}

// Refs lists the remote's branches and tags by full name, and the branch that its HEAD names.
func (r Remote) Refs(ctx context.Context) (refs map[string]string, head string, err error) {
	out, err := r.talk(ctx, nil, "ls-remote", "--symref", "--", r.Name, "HEAD", "refs/heads/*", "refs/tags/*")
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

// ListRemote is Refs for a URL. No repository around the working folder has a say in it.
func ListRemote(ctx context.Context, url string, network Network) (refs map[string]string, head string, err error) {
	empty, err := os.MkdirTemp("", "skills-manager-remote-")
	if err != nil {
		return nil, "", err
	}
	defer os.Remove(empty)
	return Remote{Repo: Repo{Dir: empty, bare: true}, Name: Redact(url), URL: url, Network: network}.Refs(ctx)
}

func (r Remote) talk(ctx context.Context, stdin io.Reader, args ...string) ([]byte, error) {
	ctx, alive, stop := r.Network.watch(ctx)
	defer stop()
	if hasPassword(r.URL) {
		// git would have its helpers store the password or, if it is wrong, erase theirs.
		args = append([]string{"-c", "credential.helper="}, args...)
	}
	out, err := r.Repo.exec(ctx, command{Args: args, Env: r.environment(), Stdin: stdin, Stderr: alive, Detached: !r.Network.Interactive})
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, &RemoteError{URL: Redact(r.URL), Cause: TimedOut, Detail: "no answer for " + r.Network.limit().String()}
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

// MainBranch picks a remote's main branch from what Refs returned, or "" if it has no branch.
func MainBranch(refs map[string]string, head string) string {
	names := append([]string{"refs/heads/" + head, "refs/heads/" + DefaultBranch, "refs/heads/master"}, slices.Sorted(maps.Keys(refs))...)
	for _, name := range names {
		if branch, ok := strings.CutPrefix(name, "refs/heads/"); ok && refs[name] != "" {
			return branch
		}
	}
	return ""
}
