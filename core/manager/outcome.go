package manager

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/diff"
	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Outcome is what a command changed or, in a preview, would change.
type Outcome struct {
	Preview bool     `json:"preview"`
	Changes []Change `json:"changes"`
	// Unchanged counts the copies that were already as they should be.
	Unchanged int `json:"unchanged"`
	// Problems is what was asked for and not done. Any makes the command fail.
	Problems []plan.Problem `json:"problems"`
	Notes    []plan.Note    `json:"notes"`
	Diffs    []Diff         `json:"diffs,omitempty"`
	// DiffsLeftOut counts the diffs that would have made the preview too long.
	DiffsLeftOut int `json:"diffs_left_out,omitempty"`
	// Budgets has the tools that the plan gives skills to.
	Budgets []ToolBudget `json:"budgets,omitempty"`
	// Plan identifies a preview's changes to tools. See ApplyRequest.Expect.
	Plan string `json:"plan,omitempty"`

	diffLines int
}

// Change is one thing done at one place.
type Change struct {
	// Action is install, update, remove, adopt, restore or record. A file outside the tools is created, not installed.
	Action string    `json:"action"`
	Skill  string    `json:"skill,omitempty"`
	Tools  []string  `json:"tools,omitempty"`
	Path   string    `json:"path"`
	Kind   disk.Kind `json:"kind"`
	Reason string    `json:"reason,omitempty"`
	// Backup keeps what was forced aside.
	Backup string `json:"backup,omitempty"`
}

// Diff is one distinct change of content, and the places that it happens at.
type Diff struct {
	Skill string   `json:"skill,omitempty"`
	Paths []string `json:"paths"`
	Text  string   `json:"diff"`
}

func newOutcome(preview bool) *Outcome {
	return &Outcome{Preview: preview, Changes: []Change{}, Problems: []plan.Problem{}, Notes: []plan.Note{}}
}

// Failed reports whether something that was asked for was not done.
func (o *Outcome) Failed() bool { return len(o.Problems) > 0 }

func (o *Outcome) fail(skill string, err error) {
	o.Problems = append(o.Problems, plan.Problem{Skill: skill, Error: fault.From(err)})
}

func (o *Outcome) note(skill, format string, args ...any) {
	o.Notes = append(o.Notes, plan.Note{Kind: plan.Info, Skill: skill, Message: fmt.Sprintf(format, args...)})
}

func (o *Outcome) addChange(c *disk.Change) {
	it := c.Item()
	action := string(c.Action)
	switch {
	case c.Action == disk.Keep || c.Action == disk.Note || c.Action == disk.Adopt || c.Action == disk.Remove:
	case c.Restores():
		action = "restore"
	case c.After != nil && (c.Action == disk.Create || c.Before == nil):
		action = "install"
	}
	o.Changes = append(o.Changes, Change{Action: action, Skill: it.Skill, Tools: it.Tools, Path: c.Path, Kind: it.Kind, Reason: c.Reason, Backup: c.Backup})
}

// addResults sorts changes that were run, or previewed, into changes and problems.
func (o *Outcome) addResults(changes []disk.Change, wayOut func(*disk.Change) string) {
	o.Changes = slices.Grow(o.Changes, len(changes))
	for i := range changes {
		switch c, it := &changes[i], changes[i].Item(); {
		case c.Err != nil:
			o.Problems = append(o.Problems, plan.Problem{Skill: it.Skill, Tools: it.Tools, Error: fault.From(c.Err)})
		case c.Action == disk.Conflict:
			problem := fault.At(c.Path, 0, "%s", c.Reason).Next("%s", wayOut(c))
			o.Problems = append(o.Problems, plan.Problem{Skill: it.Skill, Tools: it.Tools, Conflict: true, Error: problem})
		default:
			o.addChange(c)
		}
	}
}

// previewLines is how much diff a preview shows unasked.
const previewLines = 400

// addDiffs shows each distinct change of content once.
func (o *Outcome) addDiffs(mode Mode, hashing tree.Hashing, changes []disk.Change) {
	if mode.NoDiffs {
		return
	}
	type transition struct {
		skill    string
		from, to tree.Digest
	}
	shown := map[transition]int{}
	inspector := disk.NewInspector(hashing, nil)
	for i := range changes {
		c := &changes[i]
		before, after := c.Expected(), c.Placed()
		if after == nil || after.Kind == disk.Link || after.Kind == disk.Entry || c.Action == disk.Note || c.Action == disk.Adopt {
			continue
		}
		key := transition{skill: cmp.Or(after.Skill, c.Path), to: after.Sum}
		if c.Force || c.Action == disk.Conflict {
			key.skill = c.Path + c.Part
		} else if before != nil && c.Action != disk.Create {
			key.from = before.Sum
		}
		switch at, seen := shown[key]; {
		case seen && at >= 0:
			o.Diffs[at].Paths = append(o.Diffs[at].Paths, c.Path)
		case seen:
		case o.diffLines >= previewLines && !mode.AllDiffs:
			shown[key] = -1
			o.DiffsLeftOut++
		default:
			shown[key] = len(o.Diffs)
			o.Diffs = append(o.Diffs, Diff{Skill: after.Skill, Paths: []string{c.Path}, Text: o.clip(mode, diffOf(inspector, c))})
		}
	}
}

// clip ends a diff where the preview's room does.
func (o *Outcome) clip(mode Mode, text string) string {
	lines := strings.SplitAfter(text, "\n")
	room := max(previewLines-o.diffLines, 40)
	if o.diffLines += len(lines); mode.AllDiffs || len(lines) <= room {
		return text
	}
	o.DiffsLeftOut++
	return strings.Join(lines[:room], "")
}

func diffOf(inspector *disk.Inspector, c *disk.Change) string {
	after := c.Placed()
	found, err := inspector.Look(c.Expected(), after)
	if found.Kind != after.Kind {
		found.Files = nil
	}
	name := filepath.Base(c.Path)
	if after.Kind == disk.Folder {
		name += "/"
	}
	text := ""
	if err == nil {
		text, err = diff.Trees(name, found.Files, after.Files)
	}
	if err != nil {
		return fmt.Sprintf("no diff: %v\n", err)
	}
	return text
}

// planID is the same for two plans only if they make the same changes.
func planID(changes []disk.Change) string {
	sum := sha256.New()
	for i := range changes {
		c := &changes[i]
		fmt.Fprintln(sum, c.Action, c.Path, c.Part, c.Force, c.Item().Sum)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:12])
}

// Pending reports whether any file would change. Taking over a copy that is already right changes none.
func (o *Outcome) Pending() bool {
	return slices.ContainsFunc(o.Changes, func(c Change) bool { return c.Action != string(disk.Adopt) && c.Action != string(disk.Note) })
}
