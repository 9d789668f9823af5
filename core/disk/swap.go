package disk

import (
	"io/fs"
	"os"

	"github.com/skills-manager/skills-manager/core/tree"
)

// asideSuffix names where the old content waits on systems that cannot exchange two names.
const asideSuffix = ".old"

// renameNew renames, but never over something.
func renameNew(from, to string) error {
	return do("rename", to, func() error {
		err := renameNewCall(from, to)
		switch {
		case err == nil:
			return nil
		case !unsupported(err):
			return &fs.PathError{Op: "rename", Path: to, Err: err}
		case tree.Exists(to):
			return &fs.PathError{Op: "rename", Path: to, Err: fs.ErrExist}
		}
		return os.Rename(from, to)
	})
}

// exchange puts what is staged at path, in one step where the system can, and says where the old content went.
func exchange(staged, path string) (old string, err error) {
	err = do("exchange", path, func() error { return exchangeCall(staged, path) })
	if err == nil {
		return staged, nil
	}
	if !unsupported(err) {
		return "", &fs.PathError{Op: "replace", Path: path, Err: err}
	}
	// One rename over a file would do, but would destroy a save that came just before it.
	old = staged + asideSuffix
	if err := rename(path, old); err != nil {
		return "", err
	}
	// If this fails, settling the journal puts the old content back.
	return old, renameNew(staged, path)
}

// unexchange reverses an exchange.
func unexchange(staged, path, old string) error {
	if old == staged {
		return do("exchange", path, func() error { return exchangeCall(staged, path) })
	}
	if err := rename(path, staged); err != nil {
		return err
	}
	return renameNew(old, path)
}

// canRename reports whether a rename from one folder to the other can work.
func canRename(from, to string) bool {
	a, errA := tree.Stat(from)
	b, errB := tree.Stat(to)
	return errA == nil && errB == nil && a.Device == b.Device && !crossesMounts(from, to)
}
