// Package plan decides where each skill goes, and compares the wanted files with
// those last written and those on disk. It writes nothing.
package plan

import (
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/tool"
)

// Input is all that a plan is made from.
type Input struct {
	Scope   *tool.Scope
	Targets []*Target
	// Rows has one row for each skill that is in a library or in the record, sorted by name.
	Rows      []*Row
	Stack     *library.Stack
	Cache     *library.Cache
	Record    *disk.Record
	Inspector *disk.Inspector
	// Only limits the plan to some tools, by id. Nil means all.
	Only        []string
	Force, Link bool
	// Rebalance lets skipped skills follow a change in their share of an always-on budget.
	Rebalance bool
}

// Row is one skill's part of a plan.
type Row struct {
	Name string
	// Entry is nil for a skill that is no longer in any library.
	Entry *library.Entry
	// Roles has a role for each target.
	Roles []Role
	// Skip leaves the skill out of this run.
	Skip bool
	// Frozen keeps what is installed as it is, and NoPrune only forbids taking it away.
	Frozen, NoPrune bool
	// Released is true when the user asked for the skill to go.
	Released bool

	// The rest is filled in by Build.

	Layout *Layout
	// Current lists the items that need nothing, and Changes the others.
	Current  []*disk.Item
	Changes  []disk.Change
	Notes    []Note
	Problems []Problem

	recorded []*disk.Item
	brief    []*tool.Destination
	// shared holds the slots that this skill needs along with others.
	shared []tool.Slot
}

// NoteKind says what a note is about.
type NoteKind string

// The kinds of note.
const (
	Repair    NoteKind = "repair"
	Leak      NoteKind = "leak"
	Duplicate NoteKind = "duplicate"
	// Shortfall is something that a tool cannot express.
	Shortfall NoteKind = "limit"
	Info      NoteKind = "note"
)

// Note is something worth knowing that stops nothing.
type Note struct {
	Kind    NoteKind `json:"kind"`
	Skill   string   `json:"skill,omitempty"`
	Tool    string   `json:"tool,omitempty"`
	Paths   []string `json:"paths,omitempty"`
	Message string   `json:"message"`
	// Unmanaged is true when a copy that is not ours is the cause.
	Unmanaged bool `json:"unmanaged,omitempty"`
}

// Problem is something that was asked for and is not done.
type Problem struct {
	Skill string   `json:"skill,omitempty"`
	Tools []string `json:"tools,omitempty"`
	// Conflict is true when something of the user's stands in the way.
	Conflict bool `json:"conflict,omitempty"`
	*fault.Error
}

func (r *Row) note(n Note) {
	n.Skill = r.Name
	if !slices.ContainsFunc(r.Notes, func(old Note) bool { return old.Message == n.Message }) {
		r.Notes = append(r.Notes, n)
	}
}

func (r *Row) fail(err error, tools ...string) {
	problem := Problem{Skill: r.Name, Tools: tools, Error: fault.From(err)}
	if !slices.ContainsFunc(r.Problems, func(old Problem) bool { return old.Error.Error() == problem.Error.Error() }) {
		r.Problems = append(r.Problems, problem)
	}
}

// AllNotes returns the skill's own notes and those that come with its layout.
func (r *Row) AllNotes() []Note {
	if r.Layout == nil || len(r.Layout.notes) == 0 {
		return r.Notes
	}
	notes := slices.Concat(r.Layout.notes, r.Notes)
	for i := range notes {
		notes[i].Skill = r.Name
	}
	return notes
}

// Plan is wanted files against last-written files against files on disk.
type Plan struct {
	Targets []*Target
	Rows    []*Row
	// Common is the row of the items that serve all skills of a tool.
	Common *Row
	// Unmanaged holds, by real folder, the skills there that are not ours.
	Unmanaged map[string][]*library.Entry
}

// Changes returns every change and conflict, by skill.
func (p *Plan) Changes() []disk.Change {
	count := len(p.Common.Changes)
	for _, row := range p.Rows {
		count += len(row.Changes)
	}
	changes := make([]disk.Change, 0, count)
	for _, row := range append(slices.Clip(p.Rows), p.Common) {
		start := len(changes)
		changes = append(changes, row.Changes...)
		// The row goes on seeing how its changes went.
		row.Changes = changes[start:len(changes):len(changes)]
	}
	return changes
}

type builder struct {
	Input
	support   string
	layouts   map[string]*Layout
	keyBuffer []byte
	targets   map[string]int
	// names holds the entries of each folder that skills go to.
	names map[string]map[string]bool
	// sources maps the real folder of each linked-in skill, and the folders above it, to its name.
	sources map[string]string
}

// Build makes the plan.
func Build(in Input) *Plan {
	b := &builder{
		Input: in, support: in.Scope.Real(in.Scope.SupportDir()),
		layouts: map[string]*Layout{}, targets: map[string]int{}, sources: map[string]string{},
	}
	for i, t := range in.Targets {
		b.targets[t.ID] = i
	}
	for _, row := range in.Rows {
		row.recorded = in.Record.Skills[row.Name]
		if row.Entry != nil && row.Entry.Target != "" {
			b.noteSource(row.Entry.Target, row.Name)
		}
		if row.Entry != nil && row.Entry.Err == nil && !row.Frozen {
			row.Layout = b.layoutFor(row)
		}
	}
	ration(in.Rows)
	p := &Plan{Targets: in.Targets, Rows: in.Rows}
	p.Unmanaged = b.survey()
	parallel.Each(len(in.Rows), func(i int) {
		switch r := (rowPlanner{builder: b, Row: in.Rows[i]}); {
		case !r.Skip:
			r.plan()
			r.noteStrangers(p.Unmanaged)
		case in.Rebalance:
			r.rebalance()
		}
	})
	p.Common = b.planCommon()
	p.dropClaimed()
	return p
}

func (b *builder) noteSource(dir, name string) {
	b.sources[dir] = name
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		b.sources[filepath.Dir(dir)] = ""
	}
}

// inScope reports whether the run concerns any of some tools.
func (b *builder) inScope(tools []string) bool {
	return b.Only == nil || slices.ContainsFunc(tools, func(id string) bool { return slices.Contains(b.Only, id) })
}
