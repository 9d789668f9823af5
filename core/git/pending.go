package git

import (
	"context"
	"path/filepath"
	"strings"
)

// Differing lists the files that differ from a revision, in the index if staged
// and else in the work tree, where untracked files count and ignored ones do not.
func (r Repo) Differing(ctx context.Context, rev string, staged bool) ([]Change, error) {
	args := append([]string{"diff", "--relative"}, rawDiff()...)
	if staged {
		args = append(args, "--cached")
	}
	out, err := r.Exec(ctx, Command{Args: append(args, rev, "--", "."), Env: hookIndex()})
	changes := parseChanges(out)
	if err != nil || staged {
		return changes, err
	}
	out, err = r.Run(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	for _, name := range fields(out) {
		changes = append(changes, Change{Path: name, Old: Entry{Path: name, Mode: Absent}, New: Entry{Path: name, Mode: Regular}})
	}
	return changes, err
}

// StagedWith lists the files of the next commit below a path that hold any of some words.
func (r Repo) StagedWith(ctx context.Context, words []string, path string) ([]string, error) {
	out, err := r.Exec(ctx, Command{
		Args:  withPaths([]string{"grep", "--cached", "--no-color", "-l", "-z", "-F", "-f", "-"}, []string{path}),
		Env:   hookIndex(),
		Stdin: strings.NewReader(strings.Join(words, "\n") + "\n"),
	})
	if ExitCode(err) == 1 {
		return nil, nil
	}
	return fields(out), err
}

// CommonDir returns the git folder that all of a repository's worktrees share.
func (r Repo) CommonDir(ctx context.Context) (string, error) {
	if !Installed() {
		return filepath.Join(r.Dir, ".git"), nil
	}
	dir, err := r.Line(ctx, "rev-parse", "--git-common-dir")
	if err != nil || filepath.IsAbs(dir) {
		return filepath.FromSlash(dir), err
	}
	return filepath.Join(r.Dir, dir), nil
}
