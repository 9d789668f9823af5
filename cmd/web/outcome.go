package web

import (
	"slices"

	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/plan"
)

// listLimit is how many lines of one sort are shown before the rest are counted.
const listLimit = 100

// limited is the start of a list, and how many more there are.
type limited[T any] struct {
	Items []T
	More  int
}

func limit[T any](items []T, most int) limited[T] {
	return limited[T]{items[:min(len(items), most)], max(len(items)-most, 0)}
}

func (l limited[T]) Total() int { return len(l.Items) + l.More }

// planView is a previewed plan, and the version of the stage that it was made from.
type planView struct {
	*manager.Outcome
	Version int
	// Again is true when the plan takes the place of one that went out of date.
	Again bool
}

func (v planView) SomeChanges() limited[manager.Change] { return limit(v.Changes, listLimit) }

// Withheld reports whether a diff is that of a conflict, which apply does not carry out.
func (v planView) Withheld(d manager.Diff) bool {
	return slices.ContainsFunc(v.Problems, func(p plan.Problem) bool { return p.Conflict && slices.Contains(d.Paths, p.Path) })
}

// ChangedNotes says each thing once about the skills that change, with leaks first.
func (v planView) ChangedNotes() limited[manager.NoteGroup] {
	return limit(manager.GroupNotes(v.NotesOnChanges()), 12)
}

// Leaks reports whether a skill that changes would still be seen by a tool that should not see it.
func (v planView) Leaks() bool {
	notes := v.ChangedNotes().Items
	return len(notes) > 0 && notes[0].Kind == plan.Leak
}
