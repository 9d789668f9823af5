package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/skills-manager/skills-manager/core/tree"
)

// names is a set of paths in a folder. Folders end in a slash.
type names map[string]bool

func namesOf(lists ...[]string) names {
	set := names{}
	for _, list := range lists {
		for _, name := range list {
			set[name] = true
		}
	}
	return set
}

// clone copies a file, link or folder with its modes and times, apart from the paths in skip.
func clone(from, to string, skip names) error {
	var walk func(rel string) error
	walk = func(rel string) error {
		if skip[rel] {
			return nil
		}
		source, target := filepath.Join(from, rel), filepath.Join(to, rel)
		info, err := tree.Lstat(source)
		if err != nil {
			return err
		}
		if !info.Mode.IsDir() {
			return cloneLeaf(source, target, info)
		}
		if err := mkdirLike(target, info.Mode); err != nil {
			return err
		}
		entries, err := os.ReadDir(source)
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
		// A pipe or a socket holds no bytes, and cannot be taken to another file system.
		if err := hardLink(source, target); !errors.Is(err, syscall.EXDEV) {
			return err
		}
		return nil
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
	setMode(target, info.Mode)
	return os.Chtimes(target, time.Time{}, time.Unix(0, info.Modified))
}

// share gives a user's file a second name, so that writes through an open descriptor survive the swap.
func share(source, target string) error {
	info, err := tree.Lstat(source)
	if err != nil {
		return err
	}
	if info.Mode.IsRegular() && hardLink(source, target) == nil {
		return nil
	}
	return cloneLeaf(source, target, info)
}

// keepCopy copies something to a backup's place, which shows it only once it is whole.
func keepCopy(from, to string, skip names) error {
	partial := to + tempSuffix
	if err := errors.Join(mkdirAll(filepath.Dir(to), 0o700), removeAll(partial)); err != nil {
		return err
	}
	if err := clone(from, partial, skip); err != nil {
		return err
	}
	return rename(partial, to)
}

// move puts something in a backup's place, on any file system. A copy leaves out
// what is in spare. What stays behind is for the caller to delete.
func move(from, to string, spare []string) error {
	if err := mkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	if rename(from, to) == nil {
		return nil
	}
	return keepCopy(from, to, namesOf(spare))
}

// carry gives what a user added to a folder a place in its staged successor.
func carry(from, to string, extras []string) error {
	for _, extra := range extras {
		source, target := filepath.Join(from, extra), filepath.Join(to, extra)
		info, err := tree.Lstat(source)
		if err == nil {
			err = mkdirAll(filepath.Dir(target), 0o755)
		}
		switch {
		case err != nil:
		case !info.Mode.IsDir():
			err = share(source, target)
		case !tree.Exists(target):
			err = mkdirLike(target, info.Mode)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// stillCarried reports whether a carried file is as new as the one that it was taken from. Editors save by replacing a file.
func stillCarried(source, target string) bool {
	from, errFrom := tree.Lstat(source)
	to, errTo := tree.Lstat(target)
	switch {
	case errFrom != nil || errTo != nil || from.Mode.Type() != to.Mode.Type():
		return false
	case from.Mode&fs.ModeSymlink != 0:
		a, _ := os.Readlink(source)
		b, _ := os.Readlink(target)
		return a == b
	}
	return from.Mode.IsDir() || from.Inode != 0 && from.Inode == to.Inode || from.Size == to.Size && from.Modified == to.Modified
}
