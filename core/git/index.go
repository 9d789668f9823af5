package git

import (
	"context"
	"os"
	"path/filepath"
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
	args := append([]string{"diff", "--cached", "--relative"}, rawDiff()...)
	out, err := r.Exec(ctx, Command{Args: withPaths(args, paths), Env: hookIndex()})
	return parseChanges(out), err
}

// Index lists every file of the next commit below the given paths, or everywhere.
// In a hook it reads the index that git is about to commit.
func (r Repo) Index(ctx context.Context, paths ...string) ([]Entry, error) {
	out, err := r.Exec(ctx, Command{Args: withPaths([]string{"ls-files", "--stage", "-z"}, paths), Env: hookIndex()})
	return parseEntries(out, 1), err
}

// Changes lists what differs between two revisions below the given paths, or everywhere.
func (r Repo) Changes(ctx context.Context, from, to string, paths ...string) ([]Change, error) {
	args := append(append([]string{"diff-tree", "-r", "--relative"}, rawDiff()...), "--end-of-options", from, to)
	out, err := r.Run(ctx, withPaths(args, paths)...)
	return parseChanges(out), err
}

func rawDiff() []string { return []string{"--raw", "-z", "--no-renames", "--no-abbrev"} }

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
