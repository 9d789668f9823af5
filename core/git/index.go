package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Change is a file that differs between two states. A rename is a removal and an addition.
type Change struct {
	Path     string
	Old, New Entry // with Mode Absent on the side that lacks the file
}

// Staged lists what the next commit changes below the given paths, or everywhere.
// In a hook it reads the index that git is about to commit.
func (r Repo) Staged(ctx context.Context, paths ...string) ([]Change, error) {
	return r.diff(ctx, []string{"--cached"}, paths)
}

// Index lists every file of the next commit below the given paths, or everywhere.
// In a hook it reads the index that git is about to commit.
func (r Repo) Index(ctx context.Context, paths ...string) ([]Entry, error) {
	out, err := r.exec(ctx, command{Args: withPaths([]string{"ls-files", "--stage", "-z"}, paths), Env: hookIndex()})
	entries := parseEntries(out, 1)
	if err != nil || !slices.ContainsFunc(entries, isEmptyFile) {
		return entries, err
	}
	// `git add -N` enters an empty file that no commit takes. Only such a file is new to the work tree's diff.
	intended, err := r.diff(ctx, []string{"--diff-filter=A"}, paths)
	left := map[string]bool{}
	for _, change := range intended {
		left[change.Path] = true
	}
	return slices.DeleteFunc(entries, func(e Entry) bool { return left[e.Path] }), err
}

// isEmptyFile knows the empty blob by its SHA-1 or SHA-256 name.
func isEmptyFile(e Entry) bool {
	return e.ID == "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391" || e.ID == "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813"
}

// Differing lists the files that differ from a revision, in the index if staged
// and else in the work tree, where untracked files count and ignored ones do not.
func (r Repo) Differing(ctx context.Context, rev string, staged bool) ([]Change, error) {
	if staged {
		return r.diff(ctx, []string{"--cached", rev}, []string{"."})
	}
	changes, err := r.diff(ctx, []string{rev}, []string{"."})
	if err != nil {
		return nil, err
	}
	out, err := r.Run(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	for _, name := range fields(out) {
		changes = append(changes, Change{Path: name, Old: Entry{Path: name, Mode: Absent}, New: Entry{Path: name, Mode: Regular}})
	}
	return changes, err
}

// StagedWith lists the files of the next commit below a path that hold any of some words.
func (r Repo) StagedWith(ctx context.Context, words []string, path string) ([]string, error) {
	out, err := r.exec(ctx, command{
		Args:  withPaths([]string{"grep", "--cached", "--no-color", "-l", "-z", "-F", "-f", "-"}, []string{path}),
		Env:   hookIndex(),
		Stdin: strings.NewReader(strings.Join(words, "\n") + "\n"),
	})
	if exitCode(err) == 1 {
		return nil, nil
	}
	return fields(out), err
}

func (r Repo) diff(ctx context.Context, options, paths []string) ([]Change, error) {
	args := append([]string{"diff", "--relative", "--raw", "-z", "--no-renames", "--no-abbrev"}, options...)
	out, err := r.exec(ctx, command{Args: withPaths(args, paths), Env: hookIndex()})
	return parseChanges(out), err
}

// hookIndex passes on the temporary index of `git commit -a` and `git commit PATH`.
func hookIndex() []string {
	index := os.Getenv("GIT_INDEX_FILE")
	if index == "" {
		return nil
	}
	if absolute, err := filepath.Abs(index); err == nil {
		if _, err := os.Stat(absolute); err == nil {
			index = absolute
		}
	}
	return []string{"GIT_INDEX_FILE=" + index}
}

// parseChanges reads pairs of ":OLDMODE NEWMODE OLDID NEWID STATUS" and PATH.
func parseChanges(out []byte) []Change {
	var changes []Change
	for records := fields(out); len(records) >= 2; records = records[2:] {
		columns, path := strings.Fields(strings.TrimPrefix(records[0], ":")), records[1]
		if len(columns) == 5 {
			changes = append(changes, Change{
				Path: path,
				Old:  Entry{Path: path, Mode: Mode(columns[0]), ID: columns[2]},
				New:  Entry{Path: path, Mode: Mode(columns[1]), ID: columns[3]},
			})
		}
	}
	return changes
}
