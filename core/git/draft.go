package git

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"strings"
)

// Draft is a private index. Trees and commits are put together in it,
// so that the user's own index and work tree stay as they are.
type Draft struct {
	repo Repo
	dir  string
}

// NewDraft starts from a revision's files, or from none if rev is "". Close it after use.
func (r Repo) NewDraft(ctx context.Context, rev string) (*Draft, error) {
	dir, err := os.MkdirTemp("", "skills-manager-index-")
	if err != nil {
		return nil, err
	}
	draft := &Draft{repo: r, dir: dir}
	if rev != "" {
		draft.borrowIndex(ctx)
		if _, err := draft.run(ctx, "", "read-tree", "--reset", "-i", rev); err != nil {
			draft.Close()
			return nil, err
		}
	}
	return draft, nil
}

// borrowIndex starts from a copy of the user's index, whose file times save git from reading
// every file again. Without the copy the result is the same.
func (d *Draft) borrowIndex(ctx context.Context) {
	dir, _ := d.repo.gitDir(ctx)
	original, borrowed := filepath.Join(dir, "index"), filepath.Join(d.dir, "index")
	info, statErr := os.Stat(original)
	data, readErr := os.ReadFile(original)
	if statErr != nil || readErr != nil {
		return
	}
	// git tells from the index's own time which file times it can trust.
	if os.WriteFile(borrowed, data, 0o600) != nil || os.Chtimes(borrowed, info.ModTime(), info.ModTime()) != nil {
		_ = os.Remove(borrowed)
	}
}

// Close discards the draft. Trees and commits made from it stay.
func (d *Draft) Close() { _ = os.RemoveAll(d.dir) }

// Add takes files as they are in the work tree; those that are gone are removed.
func (d *Draft) Add(ctx context.Context, paths []string) error {
	_, err := d.run(ctx, nulTerminated(paths), addFromStdin()...)
	return err
}

// Set puts entries in.
func (d *Draft) Set(ctx context.Context, entries []Entry) error {
	records := make([]string, len(entries))
	for i, entry := range entries {
		records[i] = fmt.Sprintf("%s %s\t%s", entry.Mode, entry.ID, entry.Path)
	}
	_, err := d.run(ctx, nulTerminated(records), "update-index", "-z", "--index-info")
	return err
}

// Tree stores the draft and returns the tree's ID.
func (d *Draft) Tree(ctx context.Context) (string, error) { return d.run(ctx, "", "write-tree") }

// Commit commits the draft on the current branch, with the user's hooks, identity and signing.
// The user's own index knows nothing of it until Stage.
func (d *Draft) Commit(ctx context.Context, message string, env ...string) error {
	_, err := d.repo.exec(ctx, command{
		Args:  []string{"-c", "maintenance.auto=false", "commit", "--quiet", "--cleanup=whitespace", "--file=-"},
		Env:   append(append(d.repo.identity(ctx), env...), d.variable()),
		Stdin: strings.NewReader(message),
	})
	if err == nil {
		// Started by the commit, this would take the draft for the index, and prune what the user has staged.
		_, _ = d.repo.Run(ctx, "gc", "--auto", "--quiet")
	}
	return err
}

// Stage puts files into the user's index as they are in the work tree.
func (r Repo) Stage(ctx context.Context, paths []string) error {
	_, err := r.exec(ctx, command{Args: addFromStdin(), Stdin: strings.NewReader(nulTerminated(paths))})
	return err
}

func addFromStdin() []string {
	return []string{"update-index", "--add", "--remove", "--replace", "-z", "--stdin"}
}

func (d *Draft) variable() string { return "GIT_INDEX_FILE=" + filepath.Join(d.dir, "index") }

func (d *Draft) run(ctx context.Context, stdin string, args ...string) (string, error) {
	out, err := d.repo.exec(ctx, command{Args: args, Env: []string{d.variable()}, Stdin: strings.NewReader(stdin)})
	return line(out), err
}

func nulTerminated(records []string) string {
	if len(records) == 0 {
		return ""
	}
	return strings.Join(records, "\x00") + "\x00"
}

// Store writes a blob and returns its ID.
func (r Repo) Store(ctx context.Context, content []byte) (string, error) {
	out, err := r.exec(ctx, command{Args: []string{"hash-object", "-w", "--stdin"}, Stdin: bytes.NewReader(content)})
	return line(out), err
}

// CommitTree makes a commit that no branch points to yet, signed if the user signs commits.
func (r Repo) CommitTree(ctx context.Context, tree, message string, parents ...string) (string, error) {
	args := []string{"commit-tree"}
	// Unlike commit, commit-tree does not read this setting.
	if sign, _ := r.optional(ctx, "config", "--type=bool", "--get", "commit.gpgSign"); sign == "true" {
		args = append(args, "--gpg-sign")
	}
	return r.commitTree(ctx, args, tree, message, parents)
}

// Sketch is CommitTree for a commit that is only reckoned with, and so is never signed.
func (r Repo) Sketch(ctx context.Context, tree, message string, parents ...string) (string, error) {
	return r.commitTree(ctx, []string{"commit-tree"}, tree, message, parents)
}

func (r Repo) commitTree(ctx context.Context, args []string, tree, message string, parents []string) (string, error) {
	for _, parent := range parents {
		if parent != "" {
			args = append(args, "-p", parent)
		}
	}
	out, err := r.exec(ctx, command{Args: append(args, tree), Env: r.identity(ctx), Stdin: strings.NewReader(message)})
	return line(out), err
}

// identity stands in for a user who has not told git their name, so that a new machine can commit.
func (r Repo) identity(ctx context.Context) []string {
	var env []string
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		if _, err := r.Run(ctx, "var", "GIT_"+role+"_IDENT"); err == nil {
			continue
		}
		name := "skills-manager"
		if account, err := user.Current(); err == nil && account.Username != "" {
			name = account.Username
		}
		given, _ := r.optional(ctx, "config", "--get", "user.name") // only the address may be missing
		env = append(env, "GIT_"+role+"_NAME="+cmp.Or(given, name), "GIT_"+role+"_EMAIL="+name+"@localhost")
	}
	return env
}
