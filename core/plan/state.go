package plan

import (
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/library"
)

// State is how one skill stands with one tool.
type State string

// The states.
const (
	Current State = "current"
	// Pending: apply would install, update or remove it.
	Pending State = "pending"
	// Edited: a copy of ours was changed in the tool's folder.
	Edited State = "edited"
	// Blocked: something that we did not write is in its place.
	Blocked State = "conflict"
	Failed  State = "failed"
	// Excluded: it is not selected for the tool, which does not see it.
	Excluded State = "excluded"
	// Leaked: it is not selected for the tool, which sees it all the same.
	Leaked State = "leaked"
)

// State says how a row stands with the target at an index.
func (p *Plan) State(row *Row, target int) State {
	id, role := p.Targets[target].ID, row.Roles[target]
	serves := func(it *disk.Item) bool { return it != nil && slices.Contains(it.Tools, id) }
	installed := slices.ContainsFunc(row.Current, serves)
	concerns := func(problem Problem) bool {
		return slices.Contains(problem.Tools, id) || problem.Tools == nil && (role == Want || installed)
	}
	if slices.ContainsFunc(row.Problems, concerns) || role == Want && slices.ContainsFunc(p.Common.Problems, func(c Problem) bool { return slices.Contains(c.Tools, id) }) {
		return Failed
	}
	state := Excluded
	for _, c := range row.Changes {
		switch {
		case !serves(c.Before) && !serves(c.After):
		case c.Err != nil:
			return Failed
		case c.Action == disk.Conflict && c.Before != nil:
			return Edited
		case c.Action == disk.Conflict:
			return Blocked
		default:
			state = Pending
		}
	}
	switch {
	case state == Pending:
		return Pending
	case installed:
		return Current
	case row.Layout != nil && len(row.Layout.Sees[target]) > 0 && role == Shun,
		slices.ContainsFunc(row.Notes, func(n Note) bool { return n.Kind == Leak && n.Tool == id && !n.Unmanaged }):
		return Leaked
	}
	return Excluded
}

// UnmanagedFor returns the skills that the target at an index sees and that are not ours.
func (p *Plan) UnmanagedFor(target int) []*library.Entry {
	var entries []*library.Entry
	var seen []string
	for _, l := range p.Targets[target].Locations {
		if !slices.Contains(seen, l.Path) {
			seen, entries = append(seen, l.Path), append(entries, p.Unmanaged[l.Path]...)
		}
	}
	return entries
}

// dropClaimed takes out of Unmanaged the skills that the plan adopts or accepts in place of a copy.
func (p *Plan) dropClaimed() {
	for folder, entries := range p.Unmanaged {
		p.Unmanaged[folder] = slices.DeleteFunc(entries, func(e *library.Entry) bool {
			row := p.Row(e.ID)
			return row != nil && (slices.ContainsFunc(row.Current, func(it *disk.Item) bool { return it.Path == e.Path }) ||
				slices.ContainsFunc(row.Changes, func(c disk.Change) bool { return c.Path == e.Path && c.Action != disk.Conflict }))
		})
	}
}

// Row returns a skill's row, or nil.
func (p *Plan) Row(name string) *Row {
	if i, found := slices.BinarySearchFunc(p.Rows, name, func(row *Row, name string) int { return strings.Compare(row.Name, name) }); found {
		return p.Rows[i]
	}
	return nil
}
