package disk

import (
	"path/filepath"
	"slices"
	"strconv"

	"github.com/skills-manager/skills-manager/core/tree"
)

// A folder of skills that does not exist yet is staged whole and appears in one
// rename, because the system makes renames between folders one at a time.

// stageAsWhole prepares that for a folder, if all that goes there is new skill folders.
func (b *batch) stageAsWhole(dir string, jobs []*job) (stage, bool) {
	run, parent := b.tx.run, filepath.Dir(dir)
	if len(jobs) < 2 || tree.Exists(dir) || slices.ContainsFunc(jobs, func(j *job) bool {
		return j.changes[0].Action != Create || j.changes[0].Placed().kind() != Folder
	}) {
		return stage{}, false
	}
	if err := ensureFolder(parent, 0o755); err != nil {
		return stage{err: err}, true
	}
	if !canRename(run.dir, parent) {
		return stage{}, false
	}
	whole := filepath.Join(run.stageDir(), "whole-"+strconv.Itoa(b.tx.batches)+"-"+strconv.Itoa(len(b.stages)))
	return stage{dir: whole, whole: jobs, err: mkdirAll(whole, 0o755)}, true
}

// publishWhole moves such a folder into place. If it is incomplete or cannot move, its jobs are published one by one.
func (s stage) publishWhole(dir string) {
	if s.err != nil || s.whole == nil {
		return
	}
	if !slices.ContainsFunc(s.whole, func(j *job) bool { return j.err != nil }) && renameNew(s.dir, dir) == nil {
		for _, j := range s.whole {
			j.made = true
		}
		return
	}
	if err := mkdirAll(dir, 0o755); err != nil {
		for _, j := range s.whole {
			j.err = err
		}
	}
}
