package disk

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/tree"
)

// One command can put aside a file or link and then make a folder of that name.
// Reversing that, either way, takes two batches.

// Order makes a file or link come back after the changes in the folder that has its
// place. That folder is no conflict if those changes leave nothing in it.
func Order(changes []Change) {
	restores := map[string]*Change{}
	for i := range changes {
		if c := &changes[i]; c.Restores() && c.Expected() == nil && (c.Action == Conflict || c.Force) && (c.Placed().Kind == File || c.Placed().Kind == Link) {
			restores[c.Path] = c
		}
	}
	if len(restores) == 0 {
		return
	}
	leaving := map[string]bool{}
	for i := range changes {
		if c := &changes[i]; c.Action == Remove && !c.Item().Kind.IsPart() {
			for _, f := range c.Expected().files() {
				leaving[filepath.Join(c.Path, f.Path)] = true
			}
		}
	}
	for path, c := range restores {
		if c.raw.late = isFolder(path); c.raw.late && holdsOnly(path, leaving) {
			c.Action, c.Force, c.Reason = Create, false, ""
		}
	}
}

func isFolder(path string) bool {
	info, err := tree.Lstat(path)
	return err == nil && info.Mode.IsDir()
}

func holdsOnly(dir string, files map[string]bool) bool {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !files[path] {
			return fs.ErrExist
		}
		return err
	}) == nil
}

// removeEmpty deletes a folder if it holds nothing but folders.
func removeEmpty(dir string) {
	if !isFolder(dir) {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		removeEmpty(filepath.Join(dir, entry.Name()))
	}
	_ = removeFolder(dir) // What stays is reported by the change that needs its place.
}

// covered reports whether one of some places is above a path, and is now a file or link.
func covered(path string, places map[Key]*trail) bool {
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if places[Key{Path: dir}] != nil && tree.Exists(dir) && !isFolder(dir) {
			return true
		}
	}
	return false
}

func (c *Change) late() bool { return c.raw != nil && c.raw.late }

// runLate carries out the changes that need the others done first.
func (tx *Tx) runLate(record *Record, changes []Change) error {
	if !slices.ContainsFunc(changes, func(c Change) bool { return c.late() }) {
		return tx.broken
	}
	ready := !slices.ContainsFunc(changes, func(c Change) bool { return c.Err != nil })
	for i := range changes {
		switch c := &changes[i]; {
		case !c.late() || c.Action == Conflict:
		case !ready:
			c.Err = fault.At(c.Path, 0, "left as it is, because a change that must come first failed").Next("run the command again")
		case c.Action == Create:
			removeEmpty(c.Path)
		}
	}
	b := newBatch(tx, record, changes, true)
	if !ready || len(b.jobs) == 0 {
		return tx.broken
	}
	// The ledger must forget the folders that are gone before their names mean the user's things again.
	tx.broken = cmp.Or(tx.broken, pruneCreated(tx.stateDir))
	return tx.runBatch(b)
}
