package git

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	gogit "github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/plumbing"
)

// DefaultBranch is the branch of a new repository.
const DefaultBranch = "main"

// Init makes dir a repository, unless it is one. It works without the git binary.
func Init(dir string) error { return InitLike(dir, "") }

// InitLike is Init with the hash function that made an object ID, since git fetches across no two.
// For "" it is git's default.
func InitLike(dir, id string) error {
	if IsRoot(dir) {
		return nil
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if Installed() {
		// The binary also probes the file system for modes, links and letter case.
		args := []string{"init", "--quiet", "--initial-branch=" + DefaultBranch}
		if format, known := map[int]string{40: "sha1", 64: "sha256"}[len(id)]; known {
			args = append(args, "--object-format="+format)
		}
		_, err := Repo{Dir: dir}.Run(context.Background(), args...)
		return err
	}
	_, err := gogit.PlainInitWithOptions(dir, &gogit.PlainInitOptions{
		InitOptions: gogit.InitOptions{DefaultBranch: plumbing.NewBranchReferenceName(DefaultBranch)},
	})
	if err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	return nil
}

// IsRoot reports whether dir is the top of a work tree.
func IsRoot(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, ".git"))
	return err == nil
}

// IsBare reports whether dir is a repository without a work tree.
func IsBare(dir string) bool {
	_, noHead := os.Stat(filepath.Join(dir, "HEAD"))
	_, noObjects := os.Stat(filepath.Join(dir, "objects"))
	return noHead == nil && noObjects == nil
}

// Find returns the repository that holds dir, and dir's path in it ("." for the root).
// It starts no process. Links are resolved, as git resolves them.
func Find(dir string) (repo Repo, prefix string, ok bool) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return Repo{}, "", false
	}
	root := dir
	for !IsRoot(root) {
		if filepath.Dir(root) == root {
			return Repo{}, "", false
		}
		root = filepath.Dir(root)
	}
	prefix, err = filepath.Rel(root, dir)
	return Repo{Dir: root}, filepath.ToSlash(prefix), err == nil
}

// HooksDir returns the folder from which git runs hooks, honouring core.hooksPath.
func (r Repo) HooksDir(ctx context.Context) (string, error) {
	return r.place(ctx, ".git/hooks", "--git-path", "hooks")
}

// CommonDir returns the git folder that all of a repository's worktrees share.
func (r Repo) CommonDir(ctx context.Context) (string, error) {
	return r.place(ctx, ".git", "--git-common-dir")
}

// place asks rev-parse for a path or, without the binary, takes the usual one.
func (r Repo) place(ctx context.Context, usual string, query ...string) (path string, err error) {
	if path = usual; Installed() {
		path, err = r.Line(ctx, append([]string{"rev-parse"}, query...)...)
	}
	if err != nil || filepath.IsAbs(path) {
		return filepath.FromSlash(path), err
	}
	return filepath.Join(r.Dir, path), nil
}

// Resolve returns the commit that rev names, or "" when it names none.
func (r Repo) Resolve(ctx context.Context, rev string) (string, error) {
	if strings.HasPrefix(rev, "-") {
		return "", nil
	}
	return r.optional(ctx, "rev-parse", "--quiet", "--verify", rev+"^{commit}")
}

// LastTag returns the nearest tag that HEAD descends from, or "" when there is none.
func (r Repo) LastTag(ctx context.Context) (string, error) {
	head, err := r.Resolve(ctx, "HEAD")
	if head == "" {
		return "", err
	}
	// With --always, a history without tags gives the commit in place of an error.
	tag, err := r.Line(ctx, "describe", "--tags", "--abbrev=0", "--always", head)
	if tag == head {
		return "", err
	}
	return tag, err
}

// optional runs a query that says "there is none" with exit code 1.
func (r Repo) optional(ctx context.Context, args ...string) (string, error) {
	answer, err := r.Line(ctx, args...)
	if exitCode(err) == 1 {
		return "", nil
	}
	return answer, err
}
