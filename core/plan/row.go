package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
)

// rowPlanner plans one skill.
type rowPlanner struct {
	*builder
	*Row
	// skill, loaded and outputs are filled in only when something must be rendered.
	skill   *skill.Skill
	loaded  map[string]tree.File
	outputs map[string]*disk.Content
	// matched marks the recorded items that are still wanted.
	matched []bool
}

func (r *rowPlanner) plan() {
	r.matched = make([]bool, len(r.recorded))
	r.Current = make([]*disk.Item, 0, len(r.recorded))
	if r.Entry != nil && r.Entry.Err != nil && (r.Frozen || r.wantedInScope()) {
		r.fail(r.Entry.Err)
		r.Frozen = true
	}
	if r.Frozen {
		r.Current = r.recorded
		return
	}
	if r.Layout != nil {
		for _, w := range r.slots() {
			r.planSlot(w)
		}
		r.reportUnserved()
		r.checkNames()
	}
	for i, it := range r.recorded {
		if !r.matched[i] {
			r.planRemoval(it)
		}
	}
}

func (r *rowPlanner) wantedInScope() bool {
	for i, t := range r.Targets {
		if r.Roles[i] == Want && r.inScope([]string{t.ID}) {
			return true
		}
	}
	return false
}

func (r *rowPlanner) reportUnserved() {
	for _, i := range r.Layout.unserved {
		switch t := r.Targets[i]; {
		case !r.inScope([]string{t.ID}):
		case t.Refusal != nil:
			r.fail(t.Refusal, t.ID)
		default:
			r.note(Note{Kind: Shortfall, Tool: t.ID, Message: t.ID + " has no location in this scope, and gets nothing"})
		}
	}
}

func (r *rowPlanner) planSlot(w wanted) {
	var before *disk.Item
	if i := slices.IndexFunc(r.recorded, func(it *disk.Item) bool { return it.Key == w.Key }); i >= 0 {
		before, r.matched[i] = r.recorded[i], true
	}
	if before != nil && !r.inScope(w.tools) && !r.inScope(before.Tools) && !r.displaced(before, w.Slot) {
		r.leave(before, w.tools)
		return
	}
	want := disk.Item{Key: w.Key, Kind: w.Kind, Skill: r.Name, Library: r.Entry.Library.Origin(), Tools: w.tools, Pinned: w.At.Pinned}
	link := r.Link && w.Kind == disk.Folder && !w.Support && w.At.Linkable && !r.Entry.HasLinks()
	if before != nil && before.SameLabels(&want) && r.unchanged(before, w.Slot, link) && r.Inspector.Intact(before) {
		r.Current = append(r.Current, before)
		return
	}
	change, err := r.compare(before, want, w.Slot, link)
	switch {
	case err != nil:
		r.fail(err, w.tools...)
		if before != nil {
			r.Current = append(r.Current, before)
		}
	case change.Action == disk.Keep:
		r.Current = append(r.Current, cmp.Or(before, change.After))
	default:
		r.add(change)
	}
}

func (r *rowPlanner) compare(before *disk.Item, want disk.Item, slot tool.Slot, link bool) (disk.Change, error) {
	if owner, isSource := r.sources[want.Path]; isSource {
		if owner != r.Name {
			return disk.Change{}, fault.At(want.Path, 0, "holds the source of another skill, which is linked into the library").Next("move that folder into the library")
		}
		want.Content = disk.NewContent(nil)
		r.note(Note{Kind: Info, Message: "is read from its source in " + slot.At.Path + ", which is left alone"})
		if before != nil {
			return disk.Change{Action: disk.Note, Key: want.Key, Before: before}, nil
		}
		return disk.Change{Action: disk.Keep, After: &want}, nil
	}
	var err error
	if want.Kind, want.Content, err = r.content(slot, link); err != nil {
		return disk.Change{}, err
	}
	var found disk.State
	if before != nil || !r.knownAbsent(slot, r.Name) {
		if found, err = r.Inspector.Look(before, &want); err != nil {
			return disk.Change{}, err
		}
	}
	change := disk.Compare(before, &want, found)
	switch {
	case change.Action != disk.Conflict:
	case want.Kind == disk.Link && found.Kind == disk.Folder:
		// A link has no room for what the user added. A plain copy is adopted by backing it up.
		asCopy, err := r.compare(before, want, slot, false)
		if err == nil && asCopy.Action == disk.Adopt && !found.HoldsMoreThan(asCopy.After) {
			return change.Forced(), nil
		}
		if err != nil || asCopy.Action != disk.Conflict {
			return asCopy, err
		}
	case found.Kind == disk.Link && want.Kind != disk.Link && !r.Force:
		if through, err := r.Inspector.LookThrough(&want); err == nil && through.Holds(&want) {
			r.note(Note{Kind: Info, Message: "is already there through a link of yours in " + slot.At.Path})
			if before != nil {
				return disk.Change{Action: disk.Note, Key: want.Key, Before: before}, nil
			}
			change.Action = disk.Keep
		}
	}
	return change, nil
}

func (r *rowPlanner) add(change disk.Change) {
	if change.Action == disk.Conflict && r.Force {
		change = change.Forced()
	}
	if r.Changes == nil && r.Layout != nil {
		// What changes in one place mostly changes in all.
		r.Changes = make([]disk.Change, 0, len(r.Layout.Destinations))
	}
	r.Changes = append(r.Changes, change)
}

func (r *rowPlanner) checkNames() {
	for i, t := range r.Targets {
		if r.Roles[i] == Want && slices.Contains(t.Limits.ReservedNames, r.Name) {
			r.note(Note{Kind: Shortfall, Tool: t.ID, Message: fmt.Sprintf("%s reserves this name and does not load the skill", t.ID)})
		}
		if r.Roles[i] == Want && slices.Contains(t.Limits.BuiltinSkills, r.Name) {
			r.note(Note{Kind: Duplicate, Tool: t.ID, Message: t.ID + " sees it more than once, because it has a built-in skill of this name"})
		}
	}
}
