package manager

import (
	"slices"

	"github.com/skills-manager/skills-manager/core/plan"
)

// AddFailure makes an error, if there is one, a problem of the outcome.
func (o *Outcome) AddFailure(err error) {
	if err != nil {
		o.fail("", err)
	}
}

// Absorb is AddFailure for a command that has changed something, so that its error does not hide the changes.
// For any other it returns the error. The outcome may be nil.
func (o *Outcome) Absorb(err error) error {
	if o == nil || len(o.Changes) == 0 {
		return err
	}
	o.AddFailure(err)
	return nil
}

// ActionCount is how many changes do one thing.
type ActionCount struct {
	Action string
	Count  int
}

// Tally counts the changes by what they do.
func (o *Outcome) Tally() (counts []ActionCount) {
	totals := map[string]int{}
	for _, c := range o.Changes {
		totals[c.Action]++
	}
	for _, action := range []string{"create", "install", "update", "remove", "restore", "adopt", "record"} {
		if totals[action] > 0 {
			counts = append(counts, ActionCount{action, totals[action]})
		}
	}
	return counts
}

// NotesOnChanges returns the notes on the skills that change or on no skill, and all of the kinds that are named.
func (o *Outcome) NotesOnChanges(always ...plan.NoteKind) []plan.Note {
	changed := map[string]bool{"": true}
	for _, c := range o.Changes {
		changed[c.Skill] = true
	}
	return slices.DeleteFunc(slices.Clone(o.Notes), func(n plan.Note) bool { return !changed[n.Skill] && !slices.Contains(always, n.Kind) })
}

// NoteGroup is one message, and the skills that it holds for.
type NoteGroup struct {
	Kind    plan.NoteKind
	Message string
	Skills  []string
}

// GroupNotes says each thing once. Leaks and then duplicates come first, so that a list that is cut keeps them.
func GroupNotes(notes []plan.Note) (groups []NoteGroup) {
	positions := map[string]int{}
	for _, n := range notes {
		at, seen := positions[n.Message]
		if !seen {
			at, positions[n.Message] = len(groups), len(groups)
			groups = append(groups, NoteGroup{Kind: n.Kind, Message: n.Message})
		}
		if n.Skill != "" {
			groups[at].Skills = append(groups[at].Skills, n.Skill)
		}
	}
	urgency := func(g NoteGroup) int { return slices.Index([]plan.NoteKind{plan.Duplicate, plan.Leak}, g.Kind) }
	slices.SortStableFunc(groups, func(a, b NoteGroup) int { return urgency(b) - urgency(a) })
	return groups
}
