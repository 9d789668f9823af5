package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/skills-manager/skills-manager/core/tree"
)

// Every change to the file system goes through this file and its per-system
// siblings, and each calls step first, where the fault tests step in.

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

func rename(from, to string) error {
	return do("rename", to, func() error { return os.Rename(from, to) })
}

func symlink(target, path string) error {
	return do("symlink", path, func() error { return os.Symlink(target, path) })
}

// removeFile deletes a file or an empty folder, if there is one.
func removeFile(path string) error {
	if err := do("remove", path, func() error { return os.Remove(path) }); !isAbsent(err) {
		return err
	}
	return nil
}

// removeAll deletes something of our own, read-only folders included.
func removeAll(path string) error {
	return do("remove", path, func() error {
		if os.RemoveAll(path) == nil {
			return nil
		}
		_ = filepath.WalkDir(path, func(p string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = os.Chmod(p, 0o700)
			}
			return nil
		})
		return os.RemoveAll(path)
	})
}

// RemoveOwn deletes a file or folder of our own, such as a cache.
func RemoveOwn(path string) error { return removeAll(path) }

// Save writes a file of our own in one step, outside the undo history.
func Save(path string, data []byte) error {
	return saveWith(path, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
}

func saveWith(path string, fill func(io.Writer) error) error {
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

// clone copies a file, link or folder with its modes and times, apart from the paths in skip.
func clone(from, to string, skip map[string]bool) error {
	var walk func(rel string) error
	walk = func(rel string) error {
		source, target := filepath.Join(from, rel), filepath.Join(to, rel)
		info, err := tree.Lstat(source)
		if err != nil {
			return err
		}
		if !info.Mode.IsDir() {
			if skip[rel] {
				return nil
			}
			return cloneLeaf(source, target, info)
		}
		if err := mkdir(target, info.Mode.Perm()|0o700); err != nil {
			return err
		}
		entries, err := tree.ReadDir(source)
		for _, entry := range entries {
			if err := walk(strings.TrimPrefix(rel+"/"+entry.Name(), "/")); err != nil {
				return err
			}
		}
		if err == nil && skip[rel+"/"] {
			_ = os.Remove(target) // It stays if something that is not skipped lies in it.
		}
		return err
	}
	return walk("")
}

func cloneLeaf(source, target string, info tree.Info) error {
	if info.Mode&fs.ModeSymlink != 0 {
		link, err := os.Readlink(source)
		if err != nil {
			return err
		}
		return symlink(link, target)
	}
	if !info.Mode.IsRegular() {
		return do("link", target, func() error { return os.Link(source, target) })
	}
	in, err := os.Open(source)
	if err != nil {
		return err
	}
	defer in.Close()
	err = createWith(target, info.Mode.Perm(), false, func(out io.Writer) error {
		_, err := io.Copy(out, in)
		return err
	})
	if err != nil {
		return err
	}
	_ = os.Chmod(target, info.Mode.Perm()) // Some file systems have no modes.
	return os.Chtimes(target, time.Time{}, time.Unix(0, info.Modified))
}

// share gives a user's file a second name, so that writes through an open descriptor survive the swap.
func share(source, target string) error {
	info, err := tree.Lstat(source)
	if err != nil {
		return err
	}
	if info.Mode.IsRegular() && do("link", target, func() error { return os.Link(source, target) }) == nil {
		return nil
	}
	return cloneLeaf(source, target, info)
}

// keepCopy copies something to a backup's place, which shows it only once it is whole.
func keepCopy(from, to string) error {
	partial := to + tempSuffix
	if err := errors.Join(mkdirAll(filepath.Dir(to), 0o700), removeAll(partial)); err != nil {
		return err
	}
	if err := clone(from, partial, nil); err != nil {
		return err
	}
	return rename(partial, to)
}

// move puts something in a backup's place, on any file system. What stays behind is for the caller to delete.
func move(from, to string) error {
	if err := mkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	if rename(from, to) == nil {
		return nil
	}
	return keepCopy(from, to)
}
