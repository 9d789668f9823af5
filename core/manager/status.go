package manager

import (
	"slices"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/source"
)

// Status is the plan, seen by tool.
type Status struct {
	Selection
	Tools    []ToolStatus   `json:"tools"`
	Problems []plan.Problem `json:"problems"`
	// Notes holds the leaks and duplicates.
	Notes []plan.Note `json:"notes"`
	// Plan is the whole plan, for faces that show more.
	Plan *plan.Plan `json:"-"`
	// Budgets is by tool, with the ten largest skills of each.
	Budgets []ToolBudget `json:"-"`
}

// ToolStatus lists one tool's skills by state.
type ToolStatus struct {
	ID        string   `json:"id"`
	Detected  bool     `json:"detected"`
	Current   []string `json:"current"`
	Pending   []string `json:"pending"`
	Edited    []string `json:"edited"`
	Conflict  []string `json:"conflict"`
	Failed    []string `json:"failed"`
	Leaked    []string `json:"leaked"`
	Unmanaged []string `json:"unmanaged"`
}

// Status says what is current, pending, edited, unmanaged or failed, for some tools or all that take part.
func (m *Manager) Status(tools []string) (*Status, error) {
	p, err := m.readOnlyPlanner(nil)
	if err != nil {
		return nil, err
	}
	only, err := p.toolIDs(tools)
	if err != nil {
		return nil, err
	}
	built := p.build(only...)
	p.saveCache()
	status := &Status{Selection: p.chosen, Tools: []ToolStatus{}, Notes: []plan.Note{}, Plan: built, Budgets: p.budgets(built, 10)}
	for i, t := range built.Targets {
		if only == nil || slices.Contains(only, t.ID) {
			status.Tools = append(status.Tools, toolStatus(built, i))
		}
	}
	outcome := newOutcome(true)
	p.report(outcome, built, built.Changes())
	for _, note := range outcome.Notes {
		if note.Kind == plan.Leak || note.Kind == plan.Duplicate {
			status.Notes = append(status.Notes, note)
		}
	}
	status.Problems = append(outcome.Problems, p.lockProblems()...)
	if disk.Interrupted(m.Machine.StateDir) {
		status.Notes = append(status.Notes, plan.Note{Kind: plan.Info, Message: "a command is running or was interrupted; the next `apply` finishes its work"})
	}
	return status, nil
}

func toolStatus(built *plan.Plan, target int) ToolStatus {
	t := built.Targets[target]
	names := map[plan.State][]string{}
	for _, row := range built.Rows {
		if state := built.State(row, target); state != plan.Excluded {
			names[state] = append(names[state], row.Name)
		}
	}
	list := func(state plan.State) []string { return append([]string{}, names[state]...) }
	status := ToolStatus{
		ID: t.ID, Detected: t.Detected != "", Current: list(plan.Current), Pending: list(plan.Pending), Edited: list(plan.Edited),
		Conflict: list(plan.Blocked), Failed: list(plan.Failed), Leaked: list(plan.Leaked), Unmanaged: []string{},
	}
	for _, e := range built.UnmanagedFor(target) {
		status.Unmanaged = append(status.Unmanaged, e.ID)
	}
	slices.Sort(status.Unmanaged)
	status.Unmanaged = slices.Compact(status.Unmanaged)
	return status
}

// lockProblems names the skills that a lock lists and its library lacks.
func (w *workspace) lockProblems() (problems []plan.Problem) {
	for _, l := range w.Stack.Libraries {
		if l.Root == "" {
			continue
		}
		lock, err := source.ReadLock(l.Root)
		if err != nil {
			problems = append(problems, plan.Problem{Error: fault.From(err)})
		}
		for _, id := range lock.IDs() {
			if l.Find(id) == nil {
				problem := fault.At(l.SkillPath(id), 0, "is missing, though %s lists it", source.LockFile).
					Next("fetch it again with `%s`, or drop it with `%s`", w.Command("update "+id), w.Command("remove "+id+" --purge"))
				problems = append(problems, plan.Problem{Skill: id, Error: problem})
			}
		}
	}
	return problems
}
