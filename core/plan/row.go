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

// wanted is a slot and the tools that it serves.
type wanted struct {
	tool.Slot
	tools []string
}

func (r *rowPlanner) plan() {
	r.matched = make([]bool, len(r.recorded))
	r.Current = make([]*disk.Item, 0, len(r.recorded))
	if r.Entry != nil && r.Entry.Err != nil && (r.Frozen || slices.Contains(r.Roles, Want)) {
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
		for _, i := range r.Layout.unserved {
			if t := r.Targets[i]; r.inScope([]string{t.ID}) && t.Refusal != nil {
				r.fail(t.Refusal, t.ID)
			} else if r.inScope([]string{t.ID}) {
				r.note(Note{Kind: Shortfall, Tool: t.ID, Message: t.ID + " has no location in this scope, and gets nothing"})
			}
		}
		r.checkNames()
	}
	for i, it := range r.recorded {
		if !r.matched[i] {
			r.planRemoval(it)
		}
	}
}

// slots returns all that the skill needs, each place once.
func (r *rowPlanner) slots() []wanted {
	all := make([]wanted, 0, len(r.Layout.Destinations))
	add := func(d *tool.Destination) {
		for _, slot := range d.Renderer.Install(&r.Entry.Summary, d, slices.Contains(r.brief, d)) {
			if slot.Shared {
				r.shared = append(r.shared, slot)
			} else if i := slices.IndexFunc(all, func(w wanted) bool { return w.Key == slot.Key }); i >= 0 {
				all[i].tools = union(all[i].tools, d.Serves)
			} else {
				all = append(all, wanted{Slot: slot, tools: d.Serves})
			}
		}
	}
	for _, d := range r.Layout.Destinations {
		add(d)
	}
	for _, it := range r.recorded {
		if keepers := r.keepers(it); keepers != nil && (it.Kind == disk.Folder || it.Kind == disk.Link) && placeOf(it) != r.support {
			d := &tool.Destination{
				Location: tool.Location{Path: placeOf(it), Kind: tool.Skills, Pinned: it.Pinned}, Scope: r.Scope, Renderer: keepers[0],
				Serves: keepers.IDs(), Dialect: tool.DialectOf(keepers, r.Entry.Activation), Linkable: it.Kind == disk.Link,
			}
			add(d)
		}
	}
	return all
}

func union(a, b []string) []string {
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

// keepers returns the tools that keep an item although placement no longer knows
// its place: they are not detected now, or a variable that moved their folder differs in this shell.
func (r *rowPlanner) keepers(it *disk.Item) (keepers tool.Catalog) {
	for _, id := range it.Tools {
		i, known := r.targets[id]
		if !known || r.Entry == nil {
			continue
		}
		t, at := r.Targets[i], placeOf(it)
		pinned := it.Pinned || len(t.Locations) > 0 && t.Locations[0].Pinned
		elsewhere := !r.Scope.Project && !pinned && !tree.Within(r.support, it.Path) && t.Reads(at) == 0
		if r.Roles[i] == Lapsed || r.Roles[i] == Want && elsewhere {
			keepers = append(keepers, t.Tool)
		}
	}
	return keepers
}

func (r *rowPlanner) planSlot(w wanted) {
	var before *disk.Item
	if i := slices.IndexFunc(r.recorded, func(it *disk.Item) bool { return it.Key == w.Key }); i >= 0 {
		before, r.matched[i] = r.recorded[i], true
	}
	if before != nil && !r.inScope(w.tools) && !r.inScope(before.Tools) {
		r.Current = append(r.Current, before)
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
	r.Changes = append(r.Changes, change)
}

func (r *rowPlanner) planRemoval(it *disk.Item) {
	known := slices.ContainsFunc(it.Tools, func(id string) bool { _, ok := r.targets[id]; return ok })
	orphaned := !known && r.Entry != nil && !r.Released
	if orphaned {
		r.note(Note{Kind: Info, Tool: it.Tools[0], Message: "stays as it is in " + placeOf(it) + ", because no trusted adapter describes " + it.Tools[0]})
	}
	// Out of scope, a copy goes only when placement has moved it.
	outOfScope := r.Layout == nil && slices.ContainsFunc(it.Tools, func(id string) bool { return !r.inScope([]string{id}) })
	if r.NoPrune || outOfScope || r.keepers(it) != nil || r.strands(it) || orphaned {
		r.Current = append(r.Current, it)
		return
	}
	if _, isSource := r.sources[it.Path]; isSource {
		r.add(disk.Change{Action: disk.Note, Key: it.Key, Before: it})
		return
	}
	change, err := r.removal(it)
	if err != nil {
		r.fail(err, it.Tools...)
		r.Current = append(r.Current, it)
		return
	}
	r.add(change)
}

// strands reports whether removing an item would leave a tool that should see the skill without it.
func (r *rowPlanner) strands(it *disk.Item) bool {
	return slices.ContainsFunc(it.Tools, func(id string) bool {
		i, known := r.targets[id]
		if !known || r.Roles[i] != Want {
			return false
		}
		return r.Layout == nil || slices.Contains(r.Layout.unserved, i) ||
			slices.ContainsFunc(r.Problems, func(p Problem) bool { return slices.Contains(p.Tools, id) }) ||
			slices.ContainsFunc(r.Changes, func(c disk.Change) bool {
				return c.Action == disk.Conflict && c.After != nil && slices.Contains(c.After.Tools, id)
			})
	})
}

func (b *builder) removal(it *disk.Item) (disk.Change, error) {
	found, err := b.Inspector.Look(it, nil)
	if i, known := b.targets[it.Tools[0]]; known {
		return b.Targets[i].Remove(it, found), err
	}
	return disk.Compare(it, nil, found), err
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
