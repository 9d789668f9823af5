package plan

import (
	"slices"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
)

// wanted is a slot and the tools that it serves.
type wanted struct {
	tool.Slot
	tools []string
}

// slots returns all that the skill needs, each place once.
func (r *rowPlanner) slots() []wanted {
	all := make([]wanted, 0, len(r.Layout.Destinations))
	for _, d := range r.Layout.Destinations {
		all = r.addSlots(all, d)
	}
	for _, it := range r.recorded {
		keepers := r.keepers(it)
		if keepers == nil || placeOf(it) == r.support {
			continue
		}
		r.noteKept(placeOf(it))
		if it.Kind == disk.Folder || it.Kind == disk.Link {
			all = r.addSlots(all, &tool.Destination{
				Location: tool.Location{Path: placeOf(it), Kind: tool.Skills, Pinned: it.Pinned}, Scope: r.Scope, Renderer: keepers[0],
				Serves: keepers.IDs(), Dialect: tool.DialectOf(keepers, r.Entry.Activation), Linkable: it.Kind == disk.Link,
			})
		}
	}
	return all
}

func (r *rowPlanner) addSlots(all []wanted, d *tool.Destination) []wanted {
	for _, slot := range d.Renderer.Install(&r.Entry.Summary, d, slices.Contains(r.brief, d)) {
		if slot.Shared {
			r.shared = append(r.shared, slot)
		} else if i := slices.IndexFunc(all, func(w wanted) bool { return w.Key == slot.Key }); i >= 0 {
			all[i].tools = union(all[i].tools, d.Serves)
		} else {
			all = append(all, wanted{Slot: slot, tools: d.Serves})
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

// noteKept names the leaks and duplicates that come of a kept copy, of which the layout knows nothing.
func (r *rowPlanner) noteKept(place string) {
	if slices.ContainsFunc(r.Layout.Destinations, func(d *tool.Destination) bool { return d.Path == place }) {
		return
	}
	for i, t := range r.Targets {
		switch sees := r.Layout.Sees[i]; {
		case t.Reads(place) == 0:
		case r.Roles[i] == Shun:
			r.note(sighting(Leak, t.ID, []string{place}))
		case r.Roles[i] == Want && len(sees) > 0:
			r.note(sighting(Duplicate, t.ID, []string{sees[0].Nominal, place}))
		}
	}
}
