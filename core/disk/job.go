package disk

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/tree"
)

// job is the changes to one path, and how far they got.
type job struct {
	swap
	number int
	// folder holds Path.
	folder  string
	changes []*Change
	// found is what was at the path when the new content was staged.
	found *State
	// precious is true when what is replaced is not ours, so that its backup never expires.
	precious bool
	// stuck is true when a swap took out an edit, and could not be taken back.
	stuck bool
	// stamp is that of the staged files.
	stamp tree.Stamp
	made  bool
	err   error
}

func (j *job) touchesDisk() bool {
	return slices.ContainsFunc(j.changes, func(c *Change) bool { return c.Action != Note && c.Action != Adopt })
}

func (j *job) removes() bool {
	return !slices.ContainsFunc(j.changes, func(c *Change) bool { return c.Placed() != nil })
}

func changedMeanwhile(path string) error {
	return fault.At(path, 0, "changed while skills-manager was working, and was left alone").Next("run the command again")
}

// publish makes the swap, and takes it back if what came out is not what was checked.
func (j *job) publish(hashing tree.Hashing) error {
	c := j.changes[0]
	var err error
	old := j.Slot
	switch {
	case !j.Had && !j.Puts:
		return nil
	case !j.Had:
		if j.Slot == "" {
			err = symlink(string(c.Placed().Files[0].Data), j.Path)
		} else {
			err = renameNew(j.Slot, j.Path)
		}
		if errors.Is(err, fs.ErrExist) {
			return changedMeanwhile(j.Path)
		}
		return err
	case j.Puts:
		old, err = exchange(j.Slot, j.Path)
	default:
		err = rename(j.Path, j.Slot)
	}
	if err != nil || j.undisturbed(old, hashing) {
		return err
	}
	if j.Puts {
		err = unexchange(j.Slot, j.Path, old)
	} else {
		err = renameNew(j.Slot, j.Path)
	}
	j.stuck = err != nil
	return changedMeanwhile(j.Path)
}

// undisturbed reports whether what a swap took out is what was there when its successor was staged.
func (j *job) undisturbed(old string, hashing tree.Hashing) bool {
	for _, extra := range j.Carried {
		if !stillCarried(filepath.Join(old, extra), filepath.Join(j.Path, extra)) {
			return false
		}
	}
	if j.found == nil {
		return true
	}
	taken, err := look(old, hashing, j.changes[0].Expected(), j.changes[0].Placed())
	return err == nil && taken.Kind == j.found.Kind && taken.Files.Same(j.found.Files) && slices.Equal(taken.Extras, j.found.Extras)
}

// report tells the changes how they went. An error names the destination, not the staging folder.
func (j *job) report() {
	for _, c := range j.changes {
		if j.err != nil {
			problem := fault.From(j.err)
			if _, ours := errors.AsType[*fault.Error](j.err); !ours {
				problem.Path = j.Path
				problem = problem.Next("fix that and run the command again; nothing there was lost")
			}
			c.Err = problem
		} else if j.precious && c.Force {
			c.Backup = j.Backup
		}
	}
}
