// Package watch waits for changes under a set of paths, without polling.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/skills-manager/skills-manager/core/tree"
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
	system  *fsnotify.Watcher
	backlog *backlog
	follow  func(link, target string) bool
	// roots holds the paths that were asked for, as true, and the links found below them.
	roots map[string]bool
	// folders holds every watched folder: true when all its entries matter, false when it is
	// only on the way to a root.
	folders map[string]bool
	// approaches holds the roots and all their ancestors, whose appearance or loss matters.
	approaches map[string]bool
}

// New returns a Watcher. Below a root it disregards litter such as .git, and watches the targets of the links that follow accepts.
func New(follow func(link, target string) bool) (*Watcher, error) {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, explain("start watching", err)
	}
	return &Watcher{system: system, backlog: newBacklog(system), follow: follow, roots: map[string]bool{}, folders: map[string]bool{}, approaches: map[string]bool{}}, nil
}

// Close releases the watches.
func (w *Watcher) Close() error { return w.system.Close() }

// Watch adds absolute paths to what is watched. A root may be a file, a folder or a link, and need not exist yet.
func (w *Watcher) Watch(roots ...string) error {
	for _, root := range roots {
		if err := w.attach(filepath.Clean(root), true); err != nil {
			return err
		}
	}
	return nil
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
		case event, open := <-w.backlog.events:
			if !open {
				return fsnotify.ErrClosed
			}
			changed, err = w.handle(event)
		case <-w.backlog.lost:
			w.forget("")
			changed, err = true, w.reattach()
		case err = <-w.backlog.failed:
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
	inTree := w.folders[filepath.Dir(path)] && !tree.IsLitter(filepath.Base(path))
	if !inTree && !w.approaches[path] {
		return false, nil
	}
	if _, watched := w.folders[path]; watched && event.Has(fsnotify.Remove|fsnotify.Rename) {
		w.forget(path)
	}
	if event.Op == fsnotify.Write {
		return true, nil
	}
	// After any other event a folder may be new, back already, or opened by new permissions.
	if w.approaches[path] {
		if err := w.reattach(); err != nil {
			return true, err
		}
	}
	if inTree {
		return true, w.addTree(path)
	}
	return true, nil
}

// attach watches a root as it is now, and the folder in which it would appear or be replaced.
// A link that was only found is not followed to a folder above itself.
func (w *Watcher) attach(root string, asked bool) error {
	target := tree.Real(root)
	if w.roots[root] = w.roots[root] || asked; !w.roots[root] && (target != root && tree.Within(target, root) || !w.follow(root, target)) {
		return nil
	}
	if err := errors.Join(w.approach(root), w.approach(target)); err != nil {
		return err
	}
	if info, err := tree.Lstat(target); err == nil && info.Mode.IsDir() {
		return w.addTree(target)
	}
	return nil
}

func (w *Watcher) reattach() error {
	for _, root := range slices.Collect(maps.Keys(w.roots)) {
		if err := w.attach(root, false); err != nil {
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
			return nil //nolint:nilerr // It is still missing, and its arrival will be seen.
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
		case err != nil:
			return nil //nolint:nilerr // Whoever reads the tree reports what is unreadable.
		case entry.Type()&fs.ModeSymlink != 0 && !tree.IsLitter(entry.Name()):
			return w.attach(path, false)
		case !entry.IsDir():
			return nil
		case w.folders[path] || path != root && tree.IsLitter(entry.Name()):
			return filepath.SkipDir
		}
		return w.add(path, true)
	})
}

func (w *Watcher) add(folder string, whole bool) error {
	err := w.system.Add(folder)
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
			_ = w.system.Remove(folder) // the system has usually dropped it already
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
