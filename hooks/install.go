package hooks

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/tree"
)

// keptSuffix names a hook that could not take a block and was moved aside.
const keptSuffix = ".before-skills-manager"

// frame is the pre-commit file that we write where there is no shell script to join.
const frame = `#!/bin/sh
# Written by skills-manager. It goes when its last block is uninstalled.
if [ -x "$0` + keptSuffix + `" ]; then
	# The earlier hook may go by its own name and its neighbours, so it runs from a mirror of this folder.
	hooks=$(cd "$(dirname "$0")" && pwd)
	mirror="$hooks.$$"
	mkdir "$mirror" 2>/dev/null || exec "$0` + keptSuffix + `" "$@"
	trap 'rm -rf "$mirror"' EXIT
	ln -s "$hooks"/* "$mirror" && mv -f "$mirror/pre-commit` + keptSuffix + `" "$mirror/pre-commit" && "$mirror/pre-commit" "$@"
fi
`

// hook is git's pre-commit hook, as it concerns one library.
type hook struct {
	// path is the file that git runs.
	path  string
	block block
}

// hookFor returns the hook of the repository that holds a library.
func hookFor(ctx context.Context, libraryDir string) (hook, error) {
	repo, prefix, ok := git.Find(libraryDir)
	if !ok {
		return hook{}, fault.At(libraryDir, 0, "not in a git repository").Next("run `skills-manager init`, or `git init` there")
	}
	dir, err := repo.HooksDir(ctx)
	if err != nil {
		return hook{}, err
	}
	gitDir, err := repo.CommonDir(ctx)
	if err != nil {
		return hook{}, err
	}
	dir, gitDir = tree.Real(dir), tree.Real(gitDir)
	h := hook{path: filepath.Join(dir, "pre-commit"), block: block{library: prefix}}
	private := tree.Within(gitDir, dir)
	if !private && tree.Within(repo.Dir, dir) {
		return h, nil // The file may be committed, so it names nothing of this machine.
	}
	if !private {
		h.block.gitDir = gitDir
	}
	h.block.program, _ = os.Executable() // Without it there is still PATH.
	return h, nil
}

// read returns the hook if it is a shell script that git runs, and whether anything else is in its place.
func (h hook) read() (script string, foreign bool, err error) {
	info, err := os.Lstat(h.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", false, nil
	case err != nil:
		return "", false, fault.From(err)
	case !info.Mode().IsRegular():
		return "", true, nil
	}
	data, err := os.ReadFile(h.path)
	if err != nil {
		return "", false, fault.From(err)
	}
	_, _, ours := h.block.cut(string(data))
	if ours || isShell(string(data)) && h.executable() {
		return string(data), false, nil
	}
	return "", true, nil
}

func (h hook) executable() bool {
	info, err := os.Stat(h.path)
	return err == nil && (info.Mode()&0o100 != 0 || runtime.GOOS == "windows")
}

// install makes git check the library before each commit, and keeps any other hook working.
// It reports whether that changes anything.
func (h hook) install(preview bool) (changed bool, err error) {
	old, foreign, err := h.read()
	if err != nil {
		return false, err
	}
	before, after, _ := h.block.cut(cmp.Or(old, frame))
	script := before + h.block.String() + after
	if script == old && h.executable() {
		return false, nil
	}
	kept := h.path + keptSuffix
	if _, err := os.Lstat(kept); err == nil && foreign {
		return false, fault.At(kept, 0, "an earlier hook is already kept here").Next("merge it into %s or delete it, then install again", h.path)
	}
	if preview {
		return true, nil
	}
	if foreign {
		if err := os.Rename(h.path, kept); err != nil {
			return false, fault.From(err)
		}
	}
	if err = h.write(script); err != nil && foreign {
		err = errors.Join(err, os.Rename(kept, h.path))
	}
	return err == nil, err
}

// uninstall reverses install, and reports whether that changes anything.
func (h hook) uninstall(preview bool) (changed bool, err error) {
	old, _, err := h.read()
	before, after, found := h.block.cut(old)
	switch {
	case !found || preview:
		return found, err
	case before+after != frame:
		err = h.write(before + after)
	default:
		if err = os.Rename(h.path+keptSuffix, h.path); errors.Is(err, fs.ErrNotExist) {
			err = os.Remove(h.path)
		}
	}
	return err == nil, err
}

// write replaces the file in one step, so that a full disk cannot cut a user's hook short.
func (h hook) write(script string) error {
	mode := fs.FileMode(0o755)
	if info, err := os.Stat(h.path); err == nil {
		mode = info.Mode().Perm() | 0o100
	}
	if err := os.MkdirAll(filepath.Dir(h.path), 0o755); err != nil {
		return fault.From(err)
	}
	draft, err := os.CreateTemp(filepath.Dir(h.path), ".pre-commit-")
	if err != nil {
		return fault.From(err)
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(script)
	if err = errors.Join(err, draft.Close(), os.Chmod(draft.Name(), mode)); err == nil {
		err = os.Rename(draft.Name(), h.path)
	}
	if err != nil {
		return fault.At(h.path, 0, "%s", fault.From(err).Cause)
	}
	return nil
}
