package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// Status is the state of a work tree.
type Status struct {
	Head   string // "" before the first commit
	Branch string // "" when HEAD is detached
	// Changed holds staged, unstaged and untracked files. A repository inside this one ends in a slash.
	Changed  []string
	Unmerged []string // those of Changed that a merge left in conflict
}

// Status reads the state of the work tree below the given paths, or everywhere.
func (r Repo) Status(ctx context.Context, paths ...string) (Status, error) {
	args := []string{"status", "--porcelain=v2", "--branch", "--no-ahead-behind", "-z", "--no-renames", "--untracked-files=all"}
	out, err := r.Run(ctx, withPaths(args, paths)...)
	var status Status
	for _, record := range fields(out) {
		switch kind, rest, _ := strings.Cut(record, " "); kind {
		case "#":
			status.readHeader(rest)
		case "?":
			status.Changed = append(status.Changed, rest)
		case "1":
			status.Changed = append(status.Changed, lastColumn(rest, 8))
		case "u":
			status.Changed = append(status.Changed, lastColumn(rest, 10))
			status.Unmerged = append(status.Unmerged, lastColumn(rest, 10))
		}
	}
	return status, err
}

func (s *Status) readHeader(header string) {
	switch key, value, _ := strings.Cut(header, " "); {
	case key == "branch.oid" && value != "(initial)":
		s.Head = value
	case key == "branch.head" && value != "(detached)":
		s.Branch = value
	}
}

func lastColumn(record string, columns int) string {
	parts := strings.SplitN(record, " ", columns)
	return parts[len(parts)-1]
}

// Ignored lists the untracked files below a path that an ignore rule hides. A whole folder ends in a slash.
func (r Repo) Ignored(ctx context.Context, path string) ([]string, error) {
	out, err := r.Run(ctx, withPaths([]string{"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"}, []string{path})...)
	return fields(out), err
}

// Unfinished names the git command that stopped half-way in this work tree, or returns "".
func (r Repo) Unfinished(ctx context.Context) (string, error) {
	dir, err := r.gitDir(ctx)
	if err != nil {
		return "", err
	}
	for _, sign := range [][2]string{
		{"rebase-merge", "rebase"}, {"rebase-apply", "rebase"}, {"MERGE_HEAD", "merge"},
		{"CHERRY_PICK_HEAD", "cherry-pick"}, {"REVERT_HEAD", "revert"},
	} {
		if _, err := os.Stat(filepath.Join(dir, sign[0])); err == nil {
			return sign[1], nil
		}
	}
	return "", nil
}

func (r Repo) gitDir(ctx context.Context) (string, error) {
	dir := filepath.Join(r.Dir, ".git")
	if info, err := os.Stat(dir); err == nil && info.IsDir() {
		return dir, nil
	}
	return r.Line(ctx, "rev-parse", "--absolute-git-dir")
}

// Settings returns the configuration whose keys match a regular expression.
func (r Repo) Settings(ctx context.Context, pattern string) (map[string]string, error) {
	out, err := r.optional(ctx, "config", "-z", "--get-regexp", pattern)
	settings := map[string]string{}
	for _, record := range fields([]byte(out)) {
		key, value, _ := strings.Cut(record, "\n")
		settings[key] = value
	}
	return settings, err
}

// FastForward moves the branch and the work tree to a descendant of HEAD.
// It changes nothing if that would overwrite an edited, untracked or ignored file.
func (r Repo) FastForward(ctx context.Context, commit string) error {
	_, err := r.Run(ctx, "-c", "merge.autoStash=false", "merge", "--quiet", "--ff-only", "--no-overwrite-ignore", commit)
	return err
}
