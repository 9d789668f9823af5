package manager

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/profiles"
)

// explainer words one skill's part of a plan, tool by tool.
type explainer struct {
	*planner
	built   *plan.Plan
	row     *plan.Row
	entry   *library.Entry
	budgets []ToolBudget
}

func (w explainer) tool(target int) ToolExplanation {
	t := w.built.Targets[target]
	x := ToolExplanation{Tool: t.ID, State: w.built.State(w.row, target)}
	verdict := w.verdicts[target][w.indexOf(w.entry.ID)]
	w.selection(&x, t, verdict)
	switch {
	case w.Project:
	case t.Detected != "":
		x.say("tool", "detected by %s", t.Detected)
	default:
		x.say("tool", "not detected on this machine")
	}
	w.state(&x, t)
	if w.row.Layout != nil {
		w.sightings(&x, target)
	}
	if verdict.Selected() {
		w.conditions(&x, t)
	}
	return x
}

func (w explainer) selection(x *ToolExplanation, t *plan.Target, v profiles.Verdict) {
	id := w.entry.ID
	turnOn := w.Command("apply " + id + " --tools " + t.ID)
	where := ""
	if v.Profile != nil {
		if where = "the profile " + v.Profile.Name; v.Line > 0 {
			where += fmt.Sprintf(" (%s:%d)", v.Profile.File, v.Line)
		}
	}
	switch v.Reason {
	case profiles.Everything:
		x.say("selection", "selected by %s, which takes every skill outside the bundled library", where)
	case profiles.Listed:
		x.say("selection", "selected by %q in %s", v.Pattern, where)
	case profiles.TurnedOn:
		x.say("selection", "selected by an override in %s", w.selectionPath())
	case profiles.Dependency:
		x.say("selection", "selected as a dependency of %s", v.NeededBy)
	case profiles.TurnedOff:
		x.fault("selection", turnOn, "removed by an override in %s", w.selectionPath())
	case profiles.Excluded:
		x.fault("selection", turnOn, "excluded by %q in %s", v.Pattern, where)
	case profiles.ToolTurnedOff:
		x.fault("selection", w.Command("apply --tools "+t.ID), "an override in %s turns %s off", w.selectionPath(), t.ID)
	case profiles.ToolNotListed:
		x.fault("selection", turnOn, "%s is not among the tools of %s", t.ID, where)
	case profiles.ToolNotDetected:
		x.fault("selection", turnOn, "%s does not name %s, and it is not detected", where, t.ID)
	case profiles.NotListed:
		reason := "no active profile (" + strings.Join(w.chosen.Profiles, ", ") + ") lists it"
		if w.entry.Library.Layer == library.Bundled {
			reason += ", and bundled skills are opt-in"
		}
		x.fault("selection", turnOn, "%s", reason)
	default:
		problem := refusal(w.entry, t.ID, v)
		x.fault("selection", problem.Hint, "%s", problem.Cause)
	}
}

func (w explainer) state(x *ToolExplanation, t *plan.Target) {
	for _, problem := range slices.Concat(w.row.Problems, w.built.Common.Problems) {
		if problem.Tools == nil || slices.Contains(problem.Tools, t.ID) {
			x.fault("state", cmp.Or(problem.Hint, w.Command("edit "+w.entry.ID)), "failed: %s", problem.Error.Error())
		}
	}
	for _, c := range w.row.Changes {
		switch {
		case !slices.Contains(c.Item().Tools, t.ID):
		case c.Action == disk.Conflict && c.Before != nil:
			x.fault("state", w.Command("collect "+w.entry.ID), "%s was %s", c.Path, c.Reason)
		case c.Action == disk.Conflict:
			x.fault("state", w.Command("import"), "at %s, %s", c.Path, c.Reason)
		default:
			x.fault("state", w.Command("apply"), "pending: apply would %s %s", c.Action, c.Path)
		}
	}
	if x.State == plan.Current {
		x.say("state", "installed and up to date")
	}
}

func (w explainer) sightings(x *ToolExplanation, target int) {
	t := w.built.Targets[target]
	for _, d := range w.row.Layout.Sees[target] {
		if slices.Contains(d.Serves, t.ID) {
			x.say("folder", "gets it through %s", d.Path)
		} else {
			x.say("folder", "also reads %s, where it is for %s", d.Path, text.List(d.Serves, 4))
		}
	}
	for _, note := range w.row.AllNotes() {
		switch {
		case note.Tool == "" && w.row.Roles[target] == plan.Want:
			x.say(string(note.Kind), "%s", note.Message)
		case note.Tool != t.ID:
		case note.Unmanaged:
			x.fault(string(note.Kind), w.Command("import"), "%s", note.Message)
		case note.Kind == plan.Leak:
			x.Fix = ""
			x.fault("leak", w.Command("remove "+w.entry.ID+" --tools "+strings.Join(w.leakers(target), ",")), "%s", note.Message)
		case note.Kind == plan.Duplicate:
			x.fault("duplicate", "", "%s", note.Message)
		default:
			x.say("activation", "%s", note.Message)
		}
	}
}

// leakers returns the tools whose copy a target also sees.
func (w explainer) leakers(target int) []string {
	if sees := w.row.Layout.Sees[target]; len(sees) > 0 {
		return sees[0].Serves
	}
	var kept []string
	for i, t := range w.built.Targets {
		if w.row.Roles[i] == plan.Lapsed && w.has(w.entry.ID, t.ID) {
			kept = append(kept, t.ID)
		}
	}
	return kept
}

// conditions is what else decides whether an installed skill gets used.
func (w explainer) conditions(x *ToolExplanation, t *plan.Target) {
	if other := w.otherScopeCopy(t.Tool); other != "" {
		winner := map[string]string{
			"project": "the project's copy wins", "global": "the user-level copy wins", "both": "both are listed", "": "which one wins is not known",
		}[t.NameClash]
		loses := t.NameClash == "both" || t.NameClash != "" && (t.NameClash == "project") != w.Project
		x.Steps = append(x.Steps, Step{Topic: "clash", Text: fmt.Sprintf("%s has the same name; in %s %s", other, t.ID, winner), Problem: loses})
	}
	if w.entry.Activation == skill.Manual {
		x.say("activation", "it is manual-only, so it is used only when you ask for it by name")
	}
	if t.Enable != "" && (w.Project || !strings.Contains(t.Enable, "project")) {
		x.say("enable", "%s", t.Enable)
	}
	for _, b := range w.budgets {
		if b.Tool == t.ID && b.Over {
			x.fault("budget", w.Command("budget"), "about %d tokens of skills are over the limit of %d, so its description may not be shown", b.Counted(), b.Limit())
		} else if b.Tool == t.ID && b.Limit() > 0 {
			x.say("budget", "about %d of %d tokens are used (an estimate)", b.Counted(), b.Limit())
		}
	}
}

// otherScopeCopy finds a skill of the same name that the tool also sees: in the home folder for a project, else in the project that we are in.
func (w explainer) otherScopeCopy(t *tool.Tool) string {
	other := &tool.Scope{Machine: w.Machine, Root: w.Machine.Home, Paths: w.places.Paths}
	if !w.Project {
		if other.Root = w.projectRoot(); other.Root == w.Machine.Home {
			return ""
		}
		other.Project = true
	}
	for _, l := range other.Locations(t) {
		if path := filepath.Join(l.Path, w.entry.ID); l.Kind == tool.Skills && tree.Exists(filepath.Join(path, skill.MainFile)) {
			return path
		}
	}
	return ""
}
