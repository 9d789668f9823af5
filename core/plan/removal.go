package plan

import (
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
)

// planRemoval plans for a recorded item that placement does not want.
func (r *rowPlanner) planRemoval(it *disk.Item) {
	if r.stays(it) {
		r.Current = append(r.Current, it)
		return
	}
	if _, isSource := r.sources[it.Path]; isSource {
		r.add(disk.Change{Action: disk.Note, Key: it.Key, Before: it})
		return
	}
	change, found, err := r.removal(it)
	if err != nil {
		r.fail(err, it.Tools...)
		r.Current = append(r.Current, it)
		return
	}
	if change.Action == disk.Remove && r.Layout != nil && len(r.Layout.Destinations) > 0 && found.HoldsMoreThan(it) {
		r.note(Note{Kind: Info, Message: "leaves the files that were added to it in " + it.Path + "; move any that it needs into the library"})
	}
	r.add(change)
}

// stays reports whether an unwanted item must be left, and says why where that would surprise.
func (r *rowPlanner) stays(it *disk.Item) bool {
	known := slices.ContainsFunc(it.Tools, func(id string) bool { _, ok := r.targets[id]; return ok })
	if !known && r.Entry != nil && !r.Released {
		r.note(Note{Kind: Info, Tool: it.Tools[0], Message: "stays as it is in " + placeOf(it) + ", because no trusted adapter describes " + it.Tools[0]})
		return true
	}
	// Without a layout, the tools that the command does not name cannot be given a copy elsewhere.
	if r.Layout == nil && slices.ContainsFunc(it.Tools, func(id string) bool { return !r.inScope([]string{id}) }) {
		if r.Released && r.inScope(it.Tools) {
			problem := fault.At(it.Path, 0, "is one copy for %s, and cannot be moved while its source is missing or unreadable", strings.Join(it.Tools, ", "))
			r.fail(problem.Next("restore the skill, or remove it from all of these tools"), it.Tools...)
		}
		return true
	}
	return r.NoPrune || r.keepers(it) != nil || r.strands(it)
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

func (b *builder) removal(it *disk.Item) (disk.Change, disk.State, error) {
	found, err := b.Inspector.Look(it, nil)
	if i, known := b.targets[it.Tools[0]]; known {
		return b.Targets[i].Remove(it, found), found, err
	}
	return disk.Compare(it, nil, found), found, err
}
