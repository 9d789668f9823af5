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

type actionCount struct {
	Action string
	Count  int
}

// Actions counts the changes by what they do.
func (v planView) Actions() (counts []actionCount) {
	totals := map[string]int{}
	for _, c := range v.Changes {
		totals[c.Action]++
	}
	for _, action := range []string{"create", "install", "update", "remove", "restore", "adopt", "record"} {
		if totals[action] > 0 {
			counts = append(counts, actionCount{action, totals[action]})
		}
	}
	return counts
}

func (v planView) SomeChanges() limited[manager.Change] { return limit(v.Changes, listLimit) }

// Withheld reports whether a diff is that of a conflict, which apply does not carry out.
func (v planView) Withheld(d manager.Diff) bool {
	return slices.ContainsFunc(v.Problems, func(p plan.Problem) bool { return p.Conflict && slices.Contains(d.Paths, p.Path) })
}

// noteGroup is one message, and the skills that it holds for.
type noteGroup struct {
	Kind    plan.NoteKind
	Message string
	Skills  []string
}

// ChangedNotes says each thing once about the skills that change, with leaks first.
func (v planView) ChangedNotes() limited[*noteGroup] {
	changed := map[string]bool{"": true}
	for _, c := range v.Changes {
		changed[c.Skill] = true
	}
	var groups []*noteGroup
	byMessage := map[string]*noteGroup{}
	for _, note := range v.Notes {
		if !changed[note.Skill] {
			continue
		}
		if byMessage[note.Message] == nil {
			byMessage[note.Message] = &noteGroup{Kind: note.Kind, Message: note.Message}
			groups = append(groups, byMessage[note.Message])
		}
		if group := byMessage[note.Message]; note.Skill != "" {
			group.Skills = append(group.Skills, note.Skill)
		}
	}
	rank := func(g *noteGroup) int { return slices.Index([]plan.NoteKind{plan.Duplicate, plan.Leak}, g.Kind) }
	slices.SortStableFunc(groups, func(a, b *noteGroup) int { return rank(b) - rank(a) })
	return limit(groups, 12)
}

// Leaks reports whether a skill that changes would still be seen by a tool that should not see it.
func (v planView) Leaks() bool {
	notes := v.ChangedNotes().Items
	return len(notes) > 0 && notes[0].Kind == plan.Leak
}
