package disk

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// State is what is at a place now.
type State struct {
	Kind Kind
	// Files are the files that the record or the plan knows of, with their digests.
	Files tree.Tree
	// Extras is everything else in a folder, parents first. Folders end in a slash.
	Extras []string

	stamp tree.Stamp
	mode  fs.FileMode
}

// Holds reports whether every file of an item is there as it should be.
func (s State) Holds(it *Item) bool {
	return s.Kind == it.Kind && s.Files.Same(it.Files)
}

// HoldsMoreThan reports whether a folder has files or folders that an item lacks.
func (s State) HoldsMoreThan(it *Item) bool {
	return slices.ContainsFunc(s.Extras, func(extra string) bool {
		_, found := it.Files.Find(extra)
		return !found && !it.Files.HasFolder(strings.TrimSuffix(extra, "/"))
	})
}

// Compare is the three-way comparison: last written, wanted and on disk.
func Compare(before, want *Item, found State) Change {
	c := Change{Key: cmp.Or(want, before).Key, Before: before, After: want}
	c.decide(found)
	return c
}

func (c *Change) decide(found State) {
	expect, want := c.Expected(), c.Placed()
	gone := found.Kind == Absent || want == nil && found.Kind == Folder && expect.kind() == Folder && len(found.Files) == 0
	switch {
	case gone && want == nil:
		c.Action = Note
	case gone:
		c.Action = Create
		if expect != nil {
			c.Reason = "missing"
		}
	case want != nil && found.Holds(want):
		c.Action = c.settled()
	default:
		if reason := obstacle(found, expect, want); reason != "" {
			c.Action, c.Reason = Conflict, reason
		} else if want == nil {
			c.Action = Remove
		} else {
			c.Action = Update
		}
	}
}

// settled is the action for a place that already holds what is wanted.
func (c *Change) settled() Action {
	switch {
	case c.Before == nil && c.After == nil:
		return Keep
	case c.Before == nil && c.raw == nil:
		return Adopt
	case c.Before != nil && c.After != nil && c.Before.Kind == c.After.Kind && c.Before.Files.Same(c.After.Files) && c.Before.SameLabels(c.After):
		return Keep
	}
	return Note
}

// obstacle says what would be lost by putting want where found is, or "".
func obstacle(found State, expect, want *Item) string {
	if found.Kind == Absent {
		return ""
	}
	if found.Kind != expect.kind() && (found.Kind != Folder || want.kind() != Folder) {
		if want != nil && found.Holds(want) {
			return ""
		}
		return "a " + strings.Replace(string(found.Kind), string(Special), "special file", 1) + " that skills-manager did not write is in the way"
	}
	if found.Kind != expect.kind() && !found.Holds(want) && found.isSkill() {
		return "a skill that skills-manager did not write is in the way"
	}
	var edited, inTheWay []string
	for _, f := range found.Files {
		written, wasWritten := expect.files().Find(f.Path)
		wanted, isWanted := want.files().Find(f.Path)
		switch {
		case wasWritten && f.Same(written), isWanted && f.Same(wanted):
		case wasWritten:
			edited = append(edited, f.Path)
		default:
			inTheWay = append(inTheWay, f.Path)
		}
	}
	for _, extra := range found.Extras {
		if collides(extra, want) {
			inTheWay = append(inTheWay, extra)
		}
	}
	switch {
	case len(edited) > 0:
		return strings.TrimSuffix("edited since it was written: "+text.List(edited, 3), ": ")
	case len(inTheWay) > 0:
		return "holds files that skills-manager did not write: " + text.List(inTheWay, 3)
	}
	return ""
}

func (s State) isSkill() bool {
	isMain := func(name string) bool { return strings.EqualFold(name, "SKILL.md") }
	return slices.ContainsFunc(s.Extras, isMain) || slices.ContainsFunc(s.Files, func(f tree.File) bool { return isMain(f.Path) })
}

// collides reports whether something that a user added has no room beside a wanted item.
func collides(extra string, want *Item) bool {
	if want == nil {
		return false
	}
	if want.Kind != Folder || want.Files.HasFolder(extra) {
		return true
	}
	for p := strings.TrimSuffix(extra, "/"); p != "."; p = path.Dir(p) {
		if _, taken := want.Files.Find(p); taken {
			return true
		}
	}
	return false
}
