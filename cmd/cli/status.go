package cli

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
)

func (a *app) statusCommand() *cobra.Command {
	var tools []string
	cmd := &cobra.Command{
		Use:     "status",
		Short:   "Show what each tool has, and what is pending",
		Example: "  skills-manager status\n  skills-manager status --tools codex --json",
		Args:    cobra.NoArgs,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, _ []string) error {
			status, err := m.Status(tools)
			if err != nil {
				return err
			}
			return a.show(status, func(*printer) { a.printStatus(m, status) })
		}),
	}
	a.toolsFlag(cmd, &tools, "only these tools")
	return cmd
}

func (a *app) printStatus(m *manager.Manager, status *manager.Status) {
	out := a.out
	out.line("Profile: %s", strings.Join(status.Profiles, ", "))
	if len(status.Tools) == 0 {
		out.line("No tool is detected or selected; name one with `%s`", m.Command("apply --tools TOOL"))
	}
	var rows [][]styled
	pending, unmanaged := false, false
	for _, t := range status.Tools {
		name := t.ID
		pending, unmanaged = pending || len(t.Pending) > 0, unmanaged || len(t.Unmanaged) > 0
		add := func(state styled, names []string) {
			if len(names) > 0 {
				rows, name = append(rows, []styled{bold.of("%s", name), cell(strconv.Itoa(len(names))), state, cell(text.List(names, 6))}), ""
			}
		}
		add(green.of("current"), t.Current)
		add(yellow.of("pending"), t.Pending)
		add(red.of("edited"), t.Edited)
		add(red.of("conflict"), t.Conflict)
		add(red.of("failed"), t.Failed)
		add(yellow.of("leaked"), t.Leaked)
		add(dim.of("unmanaged"), t.Unmanaged)
		if name != "" {
			rows = append(rows, []styled{bold.of("%s", name), cell("0"), dim.of("skills"), cell("")})
		}
	}
	out.table(rows)
	var overrides []string
	for _, o := range status.Overrides {
		words := strings.TrimSpace(o.Skill + " " + map[bool]string{true: "on", false: "off"}[o.On])
		if o.Skill == "" {
			words = o.Tool + " " + words
		} else if o.Tool != "" {
			words += " for " + o.Tool
		}
		overrides = append(overrides, words)
	}
	if overrides != nil {
		out.wrapped(cell("Overrides: "), text.List(overrides, listLimit), 2)
		a.log.hint("  to drop them: ", m.Command("profile use "+strings.Join(status.Profiles, " ")+" --reset"))
	}
	printNotes(out, status.Notes, false)
	for _, problem := range status.Problems[:min(len(status.Problems), listLimit)] {
		out.problem("problem", problem.Error)
	}
	if more := len(status.Problems) - listLimit; more > 0 {
		out.line("… and %s; --json has all", text.Count(more, "more problem"))
	}
	if pending {
		a.log.hint("next: ", m.Command("apply"))
	} else if unmanaged {
		a.log.hint("to manage the unmanaged: ", m.Command("import"))
	}
}
