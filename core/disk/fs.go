package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/skills-manager/skills-manager/core/tree"
)

// do makes one change to the file system, after giving the fault tests their turn.
func do(op, path string, call func() error) error {
	if err := step(op, path); err != nil {
		return err
	}
	return call()
}

func mkdir(path string, mode fs.FileMode) error {
	return do("mkdir", path, func() error { return os.Mkdir(path, mode) })
}

func mkdirAll(path string, mode fs.FileMode) error {
	return do("mkdir", path, func() error { return os.MkdirAll(path, mode) })
}

// ensureFolder makes a folder and its parents, unless something is there.
func ensureFolder(path string, mode fs.FileMode) error {
	if tree.Exists(path) {
		return nil
	}
	return mkdirAll(path, mode)
}

// mkdirLike makes a folder with another's mode, whatever the umask, but writable by its owner.
func mkdirLike(path string, mode fs.FileMode) error {
	err := mkdir(path, mode.Perm()|0o700)
	if err == nil {
		setMode(path, mode|0o700)
	}
	return err
}

// setMode cannot fail, because some file systems have no modes.
func setMode(path string, mode fs.FileMode) { _ = os.Chmod(path, mode.Perm()) }

func rename(from, to string) error {
	return do("rename", to, func() error { return os.Rename(from, to) })
}

func symlink(target, path string) error {
	return do("symlink", path, func() error { return os.Symlink(target, path) })
}

func hardLink(source, path string) error {
	return do("link", path, func() error { return os.Link(source, path) })
}

// removeFile deletes a file or an empty folder, if there is one.
func removeFile(path string) error {
	if err := do("remove", path, func() error { return os.Remove(path) }); !isAbsent(err) {
		return err
	}
	return nil
}

// removeFolder fails unless there is an empty folder.
func removeFolder(path string) error {
	return do("remove", path, func() error { return syscall.Rmdir(path) })
}

// removeAll deletes something of our own, read-only folders included.
func removeAll(path string) error {
	return do("remove", path, func() error {
		if os.RemoveAll(path) == nil {
			return nil
		}
		return removeUnlocking(path)
	})
}

func removeUnlocking(path string) error {
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		setMode(path, 0o700)
		entries, _ := os.ReadDir(path) // What stays makes the removal below fail.
		for _, entry := range entries {
			if err := removeUnlocking(filepath.Join(path, entry.Name())); err != nil {
				return err
			}
		}
	}
	if err := os.Remove(path); !isAbsent(err) {
		return err
	}
	return nil
}

// RemoveOwn deletes a file or folder of our own, such as a cache.
func RemoveOwn(path string) error { return removeAll(path) }

// Save writes a file of our own in one step, outside the undo history.
func Save(path string, fill func(io.Writer) error) error {
	if err := mkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// Readers save caches without the lock, so each process has a name of its own.
	temporary := path + tempSuffix + strconv.Itoa(os.Getpid())
	_ = os.Remove(temporary)
	err := createWith(temporary, 0o644, false, fill)
	if err == nil {
		err = rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}

const tempSuffix = ".tmp"

// sweepTemporaries deletes what a killed Save left beside a file.
func sweepTemporaries(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), filepath.Base(path)+tempSuffix) {
			_ = removeFile(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}

// writeDurably stages the successor of a file that the user also edits.
func writeDurably(path string, data []byte, mode fs.FileMode) error {
	return createWith(path, mode, true, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
}

// createWith makes a new file. A durable one gets exactly its mode, and reaches the disk before this returns.
func createWith(path string, mode fs.FileMode, durable bool, fill func(io.Writer) error) error {
	return do("write", path, func() error {
		out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return err
		}
		if err = fill(out); err == nil && durable {
			_ = out.Chmod(mode) // Some file systems have no modes.
			err = out.Sync()
		}
		return errors.Join(err, out.Close())
	})
}
