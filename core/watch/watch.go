// Package watch waits for changes under a set of paths, without polling.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quiet is how long nothing must happen before a change counts as finished. It spans the
	// steps of an editor's save.
	quiet = 40 * time.Millisecond
	// patience bounds the wait when writes never stop.
	patience = 2 * time.Second
)

// Watcher watches files and whole folder trees. It is not safe for concurrent use.
type Watcher struct {
	events *fsnotify.Watcher
	ignore func(name string) bool
	roots  []string
	// folders holds every watched folder: true when all its entries matter, false when it is
	// only on the way to a root.
	folders map[string]bool
	// approaches holds the roots and all their ancestors, whose appearance or loss matters.
	approaches map[string]bool
}

// New returns a Watcher that disregards files and folders below a root whose name ignore accepts.
func New(ignore func(name string) bool) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, explain("start watching", err)
	}
	return &Watcher{events: events, ignore: ignore, folders: map[string]bool{}}, nil
}

// Close releases the watches.
func (w *Watcher) Close() error { return w.events.Close() }

// Watch adds absolute paths to what is watched. A root may be a file, a folder or a link, and
// need not exist yet. Links below a root are not followed. It reports whether any root is new.
func (w *Watcher) Watch(roots ...string) (added bool, err error) {
	known := make(map[string]bool, len(w.roots))
	for _, root := range w.roots {
		known[root] = true
	}
	for _, root := range roots {
		if root = filepath.Clean(root); !known[root] {
			w.roots, known[root], added = append(w.roots, root), true, true
		}
	}
	if !added {
		return false, nil
	}
	return true, w.attach()
}

// Wait blocks until something has changed and settled. Changes made between two calls are not lost.
func (w *Watcher) Wait(ctx context.Context) error {
	var settled, overdue <-chan time.Time
	for {
		changed := false
		var err error
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-settled:
			return nil
		case <-overdue:
			return nil
		case event, open := <-w.events.Events:
			if !open {
				return fsnotify.ErrClosed
			}
			changed, err = w.handle(event)
		case err = <-w.events.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				w.forget("")
				changed, err = true, w.attach()
			}
		}
		if err != nil && !harmless(err) {
			return err
		}
		if changed {
			settled = time.After(quiet)
			if overdue == nil {
				overdue = time.After(patience)
			}
		}
	}
}

// handle keeps the watches in step with one event and reports whether it matters.
func (w *Watcher) handle(event fsnotify.Event) (bool, error) {
	path := filepath.Clean(event.Name)
	inTree := w.folders[filepath.Dir(path)] && !w.ignore(filepath.Base(path))
	if !inTree && !w.approaches[path] {
		return false, nil
	}
	if _, watched := w.folders[path]; watched && event.Has(fsnotify.Remove|fsnotify.Rename) {
		w.forget(path)
	}
	// A folder may be back already, and new permissions may have opened one.
	if event.Op == fsnotify.Write {
		return true, nil
	}
	if w.approaches[path] {
		if err := w.attach(); err != nil {
			return true, err
		}
	}
	if info, err := os.Lstat(path); inTree && err == nil && info.IsDir() {
		return true, w.addTree(path)
	}
	return true, nil
}

// attach watches every root as it is now, and the folder in which it would appear or be replaced.
func (w *Watcher) attach() error {
	w.approaches = map[string]bool{}
	for _, root := range w.roots {
		if err := w.approach(root); err != nil {
			return err
		}
		target, err := filepath.EvalSymlinks(root)
		if err != nil {
			continue
		}
		if err := errors.Join(w.approach(target), w.addTree(target)); err != nil {
			return err
		}
	}
	return nil
}

// approach watches the nearest existing folder above path. Folders are watched by their real
// path, because a folder has one watch however many links lead to it.
func (w *Watcher) approach(path string) error {
	parent := filepath.Dir(path)
	if parent == path {
		return nil
	}
	folder, err := filepath.EvalSymlinks(parent)
	if err != nil {
		if err := w.approach(parent); err != nil {
			return err
		}
		// It may have appeared before its parent was watched.
		if folder, err = filepath.EvalSymlinks(parent); err != nil {
			return nil
		}
	}
	w.approaches[filepath.Join(folder, filepath.Base(path))], w.approaches[folder] = true, true
	if _, watched := w.folders[folder]; watched {
		return nil
	}
	return w.add(folder, false)
}

// addTree watches a folder before it reads it, so that no new subfolder is missed.
func (w *Watcher) addTree(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return nil // whoever reads the tree reports what is unreadable
		case w.folders[path] || path != root && w.ignore(entry.Name()):
			return filepath.SkipDir
		}
		return w.add(path, true)
	})
}

func (w *Watcher) add(folder string, whole bool) error {
	err := w.events.Add(folder)
	if err == nil {
		w.folders[folder] = whole
	}
	if err == nil || harmless(err) {
		return nil
	}
	return explain("watch "+folder, err)
}

// forget drops the watches on path and below it; "" drops all.
func (w *Watcher) forget(path string) {
	prefix := path + string(filepath.Separator)
	for folder := range w.folders {
		if path == "" || folder == path || strings.HasPrefix(folder, prefix) {
			_ = w.events.Remove(folder) // the system has usually dropped it already
			delete(w.folders, folder)
		}
	}
}

// harmless reports whether err only says that a folder is gone or closed to us.
func harmless(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENOTDIR)
}

func explain(action string, err error) error {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE) {
		return fmt.Errorf("cannot %s: the system's limit on watches is reached; on Linux raise fs.inotify.max_user_watches and max_user_instances with sysctl, elsewhere `ulimit -n`: %w", action, err)
	}
	return fmt.Errorf("cannot %s: %w", action, err)
}
