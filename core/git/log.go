package git

import (
	"context"
	"strconv"
	"strings"
	"time"
)

// Commit is one step of a history.
type Commit struct {
	ID      string    `json:"commit"`
	Author  string    `json:"author"`
	Date    time.Time `json:"date"`
	Subject string    `json:"message"`
}

// Log lists the commits of rev that changed what the git pathspecs match, newest first.
// It includes both sides of every merge. A limit of 0 is none.
func (r Repo) Log(ctx context.Context, rev string, limit int, pathspecs ...string) ([]Commit, error) {
	args := []string{"log", "-z", "--no-show-signature", "--date-order", "--format=%H%x00%aN%x00%aI%x00%s"}
	if len(pathspecs) > 0 {
		args = append([]string{"-c", "log.follow=false"}, append(args, "--full-history", "--simplify-merges")...)
	}
	if limit > 0 {
		args = append(args, "--max-count="+strconv.Itoa(limit))
	}
	out, err := r.Run(ctx, append(append(args, "--end-of-options", rev, "--"), pathspecs...)...)
	var commits []Commit
	for records := fields(out); len(records) >= 4; records = records[4:] {
		date, _ := time.Parse(time.RFC3339, records[2]) // git prints nothing for a broken date
		commits = append(commits, Commit{ID: records[0], Author: records[1], Date: date, Subject: records[3]})
	}
	return commits, err
}

// Count returns how many commits of one history another lacks. "" is the empty history.
func (r Repo) Count(ctx context.Context, commit, other string) (int, error) {
	if commit == "" || commit == other {
		return 0, nil
	}
	args := []string{"rev-list", "--count", commit}
	if other != "" {
		args = append(args, "^"+other)
	}
	count, err := r.Line(ctx, append(args, "--")...)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(count)
}

// MergeBases returns the best common ancestors of two commits: none if they are unrelated.
func (r Repo) MergeBases(ctx context.Context, a, b string) ([]string, error) {
	out, err := r.optional(ctx, "merge-base", "--all", a, b)
	return strings.Fields(out), err
}

// Lineage is a commit and its parents.
type Lineage struct {
	ID      string
	Parents []string
}

// Unpushed lists the commits of a history that no branch of a remote has, oldest first.
func (r Repo) Unpushed(ctx context.Context, commit, remote string) ([]Lineage, error) {
	out, err := r.Run(ctx, "rev-list", "--parents", "--reverse", commit, "--not", "--remotes="+remote, "--")
	var commits []Lineage
	for record := range strings.Lines(string(out)) {
		ids := strings.Fields(record)
		commits = append(commits, Lineage{ids[0], ids[1:]})
	}
	return commits, err
}

// ForkPoint returns the newest commit of a history that a ref has ever held, or "".
func (r Repo) ForkPoint(ctx context.Context, ref, commit string) (string, error) {
	return r.optional(ctx, "merge-base", "--fork-point", ref, commit)
}

// PathsEver returns every path in the history of rev that the git pathspecs match.
func (r Repo) PathsEver(ctx context.Context, rev string, pathspecs ...string) ([]string, error) {
	args := []string{"-c", "log.follow=false", "log", "-z", "--no-show-signature", "--format=", "--name-only", "--relative",
		"--no-renames", "--full-history", "--root", "--diff-filter=A", "--end-of-options", rev, "--"}
	out, err := r.Run(ctx, append(args, pathspecs...)...)
	return fields(out), err
}

// Short abbreviates a commit for people.
func Short(commit string) string { return commit[:min(len(commit), 8)] }
