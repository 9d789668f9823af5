package disk

import (
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/tree"
)

// trail is all that one command did to one place.
type trail struct {
	key Key
	// first is the first swap that touched the disk there, and placed is what the last one left.
	first  *swap
	kind   Kind
	placed *Item
	// before and after are the record's.
	before, after *Item
	tracked       bool
	original      part
	// covered is true when the path leads through a file or link that the command also changed.
	covered bool
}

// Reversal returns the changes that undo a run, compared with the disk as it is now.
func (r *Run) Reversal() ([]Change, error) {
	trails, err := r.trails()
	if err != nil {
		return nil, err
	}
	now, backups := NewInspector(r.Scope.Hashing(), nil), NewInspector(r.Scope.Hashing(), nil)
	changes, errs := make([]Change, len(trails)), make([]error, len(trails))
	parallel.Each(len(trails), func(i int) { changes[i], errs[i] = trails[i].reverse(now, backups) })
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		return nil, errs[i]
	}
	Order(changes)
	return slices.DeleteFunc(changes, func(c Change) bool { return c.Action == Keep }), nil
}

func (r *Run) trails() ([]*trail, error) {
	journals, err := r.journals(doneSuffix)
	if err != nil {
		return nil, err
	}
	var trails []*trail
	byKey := map[Key]*trail{}
	for _, journal := range journals {
		swaps, err := readJournal(journal)
		if err != nil {
			return nil, err
		}
		for _, s := range swaps {
			for _, p := range s.Parts {
				key := Key{Path: s.Path, Part: p.Part}
				if byKey[key] == nil {
					byKey[key] = &trail{key: key}
					trails = append(trails, byKey[key])
				}
				byKey[key].follow(s, p)
			}
		}
	}
	for _, t := range trails {
		t.covered = covered(t.key.Path, byKey)
	}
	return trails, nil
}

func (t *trail) follow(s *swap, p part) {
	if s.Had || s.Puts {
		if t.first == nil {
			t.first = s
		}
		t.placed = p.placed()
	}
	t.kind = p.Kind
	if p.Before != nil || p.After != nil {
		if !t.tracked {
			t.before = p.Before.get()
		}
		t.after, t.tracked = p.After.get(), true
	}
	if t.original.Original == "" {
		t.original = p
	}
}

func (t *trail) reverse(now, backups *Inspector) (Change, error) {
	c := Change{Action: Note, Key: t.key, Before: t.after, After: t.before, raw: &raw{expect: t.placed, ledgerBackup: t.original.Original, partKind: t.kind}}
	switch {
	case t.original.Returned:
		c.raw.original = +1
	case t.original.Original != "":
		c.raw.original = -1
	}
	if t.first == nil {
		return c, nil
	}
	if dir := filepath.Dir(t.key.Path); !t.covered && tree.Real(dir) != dir {
		return c, fault.At(dir, 0, "has become a link since, so undo would change another place").Next("put the folder back, or make the change by hand")
	}
	hashing := now.hashing
	if !t.tracked {
		hashing = tree.Exact
	}
	if t.first.Had {
		if !tree.Exists(t.first.Backup) {
			return c, fault.At(t.first.Backup, 0, "this backup is gone, so %s cannot be put back", t.key.Path).Next("make the change by hand")
		}
		if err := c.restoreFrom(t.first.Backup, t.first.Carried, hashing, backups); err != nil {
			return c, err
		}
	}
	if c.Expected() == nil && c.Placed() == nil {
		if !t.tracked {
			c.Action = Keep
		}
		return c, nil
	}
	if t.covered {
		c.raw.late = true
		c.decide(State{})
		return c, nil
	}
	return c, c.decideAgainst(now, hashing)
}

// restoreFrom makes the change put back a backup. A part of a shared file is taken out of the file's backup.
func (c *Change) restoreFrom(backup string, skip []string, hashing tree.Hashing, backups *Inspector) (err error) {
	c.raw.from, c.raw.skip = backup, skip
	partKind := c.raw.partKind
	if !partKind.IsPart() {
		c.raw.put, err = describe(backup, c.Key, hashing, skip)
		if err == nil && c.raw.put.Kind == Folder && len(c.raw.put.Files) == 0 && len(skip) > 0 {
			// It held only the user's own files, which are still in place.
			c.raw.put = nil
		}
		return err
	}
	state, err := backups.Look(nil, &Item{Key: Key{Path: backup, Part: c.Part}, Kind: partKind})
	if state.Kind != Absent {
		c.raw.put = &Item{Key: c.Key, Kind: partKind, Content: NewContent(state.Files)}
	}
	return err
}

func (c *Change) decideAgainst(now *Inspector, hashing tree.Hashing) (err error) {
	var found State
	if c.Item().Kind.IsPart() {
		found, err = now.Look(c.Expected(), c.Placed())
	} else {
		found, err = look(c.Path, hashing, c.Expected(), c.Placed())
	}
	if err != nil {
		return err
	}
	c.decide(found)
	if c.Action == Keep && c.raw.original != 0 {
		c.Action = Note
	}
	// Taking the files out from under what the user has added to a library's skill would leave half a skill.
	earlier := namesOf(c.raw.skip)
	added := func(extra string) bool {
		return !earlier[extra] && !tree.InLitter(extra)
	}
	if c.Action == Remove && !c.Tracked() && slices.ContainsFunc(found.Extras, added) {
		c.Action, c.Reason = Conflict, "files were added since it was written"
	}
	return nil
}

// GiveBack returns the change that puts an original back in the place of the recorded item, which may be nil.
func GiveBack(original Original, recorded *Item, now *Inspector) (Change, error) {
	c := Change{Key: original.Key, Before: recorded, raw: &raw{expect: recorded, original: -1, ledgerBackup: original.Backup, partKind: original.Kind}}
	hashing := now.hashing
	if recorded == nil {
		hashing = tree.Exact
	}
	if _, err := tree.Lstat(original.Backup); isAbsent(err) {
		c.Action, c.Reason = Note, "its backup was deleted, so nothing is put back"
	} else if err := c.restoreFrom(original.Backup, nil, hashing, now); err != nil {
		return c, err
	}
	if c.Expected() == nil && c.Placed() == nil {
		c.Action = Note
		return c, nil
	}
	return c, c.decideAgainst(now, hashing)
}

// Undo carries out a run's reversal, and takes the run out of the history if all of it worked.
func (tx *Tx) Undo(run *Run, record *Record, reversal []Change) error {
	tx.run.Transient, tx.run.Scope = true, run.Scope
	if err := tx.Run(record, reversal); err != nil {
		return err
	}
	if slices.ContainsFunc(reversal, func(c Change) bool { return c.Err != nil || c.Action == Conflict }) {
		return nil
	}
	if err := discard(run.dir); err != nil {
		return err
	}
	// What these backups held is back in its place.
	_ = removeAll(run.backupDir(tx.stateDir))
	return nil
}
