package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/text"
)

// listLimit is how many lines of one sort are printed before the rest are counted.
const listLimit = 20

// finish prints what a command changed and ends it: with failure if anything was left undone.
// result is what --json prints; it is the outcome, or embeds it.
func (a *app) finish(result any, o *manager.Outcome, mode manager.Mode, err error) error {
	if err := o.Absorb(err); err != nil {
		return err
	}
	if err := a.show(result, func(out *printer) { a.printOutcome(o, mode.AllDiffs) }); err != nil {
		return err
	}
	if o.Failed() {
		if a.json {
			a.printProblems(o.Problems, mode.AllDiffs)
		}
		return exit(exitFailed)
	}
	return nil
}

func (a *app) printOutcome(o *manager.Outcome, all bool) {
	printChanges(a.out, o.Changes, all)
	for _, d := range o.Diffs {
		if d.Text != "" {
			a.out.line("\n%s", dim.of("for %s:", text.List(d.Paths, 5)))
			a.out.diff(d.Text)
		}
	}
	if o.DiffsLeftOut > 0 {
		a.out.line("%s", dim.of("… %s cut or left out; add --diff for all", text.Count(o.DiffsLeftOut, "diff")))
	}
	if len(o.Diffs) > 0 {
		a.out.line("")
	}
	if o.Preview {
		// Here the notes are part of what was asked for.
		printNotes(a.out, o.Notes, all)
	} else {
		// Repairs and limits of a skill that did not change were told when it last did.
		printNotes(a.log, o.NotesOnChanges(plan.Leak, plan.Duplicate, plan.Info), all)
	}
	a.printProblems(o.Problems, all)
	a.out.line("%s", summary(o))
	printBudgetLine(a.out, o.Budgets)
}

var actionStyles = map[string]style{"install": green, "create": green, "restore": green, "update": yellow, "remove": red}

// spoken words an action for people: where only our record changes, their file is kept.
func spoken(action string) string {
	if action == "record" {
		return "keep"
	}
	return action
}

// done is spoken in the past.
func done(action string) string {
	if action == "record" {
		return "kept"
	}
	return strings.TrimSuffix(action, "e") + "ed"
}

// printChanges lists each place or, when there are many, each folder with a count.
func printChanges(out *printer, changes []manager.Change, all bool) {
	var rows [][]styled
	row := func(action, place string, tools []string) {
		rows = append(rows, []styled{{spoken(action), actionStyles[action]}, cell(place), dim.of("%s", text.List(tools, 4))})
	}
	if all || len(changes) <= listLimit {
		for _, c := range changes {
			if row(c.Action, c.Path, c.Tools); c.Kind.IsPart() && c.Skill != "" {
				rows[len(rows)-1][1].text += " (" + c.Skill + ")"
			}
		}
	} else {
		type group struct{ action, place string }
		var order []group
		members := map[group][]*manager.Change{}
		for i := range changes {
			c := &changes[i]
			key := group{c.Action, c.Path}
			if !c.Kind.IsPart() {
				key.place = c.Path[:strings.LastIndexByte(c.Path, filepath.Separator)+1]
			}
			if members[key] = append(members[key], c); len(members[key]) == 1 {
				order = append(order, key)
			}
		}
		for _, key := range order {
			if first := members[key][0]; len(members[key]) == 1 {
				row(key.action, first.Path, first.Tools)
			} else {
				row(key.action, fmt.Sprintf("%d in %s", len(members[key]), key.place), first.Tools)
			}
		}
	}
	out.table(rows)
	var backups []manager.Change
	for _, c := range changes {
		if c.Backup != "" {
			backups = append(backups, c)
		}
	}
	if len(backups) > 3 && !all {
		out.line("Backed up %s in %s", text.Count(len(backups), "item"), filepath.Dir(filepath.Dir(backups[0].Backup)))
		return
	}
	for _, c := range backups {
		out.line("Backed up %s as %s", c.Path, c.Backup)
	}
}

func printNotes(out *printer, notes []plan.Note, all bool) {
	groups := manager.GroupNotes(notes)
	for i, n := range groups {
		if i >= listLimit && !all && n.Kind != plan.Leak && n.Kind != plan.Duplicate {
			out.line("%s", dim.of("… and %d more notes; --json has all", len(groups)-i))
			break
		}
		message := n.Message
		if n.Skills != nil {
			message = text.List(n.Skills, 3) + ": " + message
		}
		out.wrapped(yellow.of("%s: ", n.Kind), message, 2)
	}
}

func (a *app) printProblems(problems []plan.Problem, all bool) {
	for i, problem := range problems {
		if i == listLimit && !all {
			a.log.line("… and %s; --json has all", text.Count(len(problems)-i, "more problem"))
			break
		}
		label := "error"
		if problem.Conflict {
			label = "conflict"
		}
		a.log.problem(label, problem.Error)
	}
}

func summary(o *manager.Outcome) string {
	var parts []string
	for _, c := range o.Tally() {
		if o.Preview {
			parts = append(parts, fmt.Sprintf("%d to %s", c.Count, spoken(c.Action)))
		} else {
			parts = append(parts, fmt.Sprintf("%d %s", c.Count, done(c.Action)))
		}
	}
	if len(parts) == 0 && !o.Failed() {
		parts = append(parts, "Nothing to change")
	}
	if o.Unchanged > 0 {
		parts = append(parts, fmt.Sprintf("%d up to date", o.Unchanged))
	}
	if o.Failed() {
		parts = append(parts, text.Count(len(o.Problems), "problem"))
	}
	if o.Preview && len(o.Changes) > 0 {
		return strings.Join(parts, ", ") + ". This is a preview; nothing was written."
	}
	return strings.Join(parts, ", ") + "."
}

// printBudgetLine names the tools that are over their budget, else the one that loads most.
func printBudgetLine(out *printer, budgets []manager.ToolBudget) {
	if len(budgets) == 0 {
		return
	}
	over := slices.DeleteFunc(slices.Clone(budgets), func(b manager.ToolBudget) bool { return !b.Over })
	if len(over) == 0 {
		if most := slices.MaxFunc(budgets, func(a, b manager.ToolBudget) int { return a.Tokens - b.Tokens }); most.Tokens > 0 {
			out.line("%s", dim.of("Budget: at most ~%d tokens always loaded (%s; an estimate).", most.Tokens, most.Tool))
		}
		return
	}
	var tools, largest []string
	for _, b := range over {
		tools = append(tools, fmt.Sprintf("%s (~%d of %d)", b.Tool, b.Counted(), b.Limit()))
	}
	for _, cost := range over[0].Largest {
		largest = append(largest, cost.Skill)
	}
	out.wrapped(yellow.of("Over budget: "), fmt.Sprintf("%s, in estimated tokens. Largest: %s. See `skills-manager budget`.", text.List(tools, 3), strings.Join(largest, ", ")), 2)
}

// next suggests a command after one that really changed something.
func (a *app) next(mode manager.Mode, err error, format string, args ...any) error {
	if err == nil && !mode.Preview && !a.json {
		a.log.hint("next: ", fmt.Sprintf(format, args...))
	}
	return err
}
