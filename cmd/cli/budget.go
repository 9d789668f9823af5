package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
)

func (a *app) budgetCommand() *cobra.Command {
	var tools, profiles []string
	var check bool
	cmd := &cobra.Command{
		Use:   "budget",
		Short: "Estimate what skills add to each tool's prompts",
		Long: `Estimates the tokens that each tool always loads, unmanaged skills included,
against the tool's own known limit and the profile's budget.`,
		Example: "  skills-manager budget\n  skills-manager budget --project --check",
		Args:    cobra.NoArgs,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, _ []string) error {
			budgets, err := m.Budget(profiles, tools, 5)
			if err != nil {
				return err
			}
			result := struct {
				Tools []manager.ToolBudget `json:"tools"`
			}{budgets}
			err = a.show(result, func(out *printer) { printBudgets(out, m, budgets) })
			if err == nil && check && slices.ContainsFunc(budgets, func(b manager.ToolBudget) bool { return b.Over }) {
				return exit(exitPending)
			}
			return err
		}),
	}
	a.toolsFlag(cmd, &tools, "only these tools, detected or not")
	a.profileFlag(cmd, &profiles, "estimate for these profiles instead")
	cmd.Flags().BoolVar(&check, "check", false, "exit 3 if a tool is over budget")
	return cmd
}

func printBudgets(out *printer, m *manager.Manager, budgets []manager.ToolBudget) {
	if len(budgets) == 0 {
		out.line("No tool is detected or selected; name one with --tools")
		return
	}
	const barCells = 20
	most := slices.MaxFunc(budgets, func(a, b manager.ToolBudget) int { return a.Tokens - b.Tokens })
	rows := [][]styled{header("TOOL", "SKILLS", "ESTIMATED TOKENS", "", "LIMIT")}
	for _, b := range budgets {
		bar, limit := cell(""), dim.of("none known")
		if scale := b.Limit(); scale > 0 {
			filled := min((b.Counted()*barCells+scale-1)/scale, barCells)
			bar, limit = green.of("%s", strings.Repeat("█", filled)+strings.Repeat("░", barCells-filled)), plain.of("%d", scale)
		}
		if b.Counted() != b.Tokens {
			limit.text += fmt.Sprintf(" for the listing (~%d)", b.Counted())
		}
		if b.Over {
			bar.style, limit = red, red.of("%s, over", limit.text)
		}
		rows = append(rows, []styled{cell(b.Tool), plain.of("%d", b.Skills), bar, plain.of("~%d", b.Tokens), limit})
	}
	out.table(rows)
	for _, b := range budgets {
		if len(b.Largest) == 0 || !b.Over && b.Tool != most.Tool {
			continue
		}
		var largest []string
		for _, cost := range b.Largest {
			if largest = append(largest, fmt.Sprintf("%s ~%d", cost.Skill, cost.Tokens)); cost.Unmanaged {
				largest[len(largest)-1] += " (unmanaged)"
			}
		}
		out.wrapped(plain.of("\nLargest in %s: ", b.Tool), strings.Join(largest, ", "), 2)
		if b.Over {
			printWayToFit(out, m, b)
		}
	}
}

func printWayToFit(out *printer, m *manager.Manager, b manager.ToolBudget) {
	out.wrapped(cell("  To fit, "), "cut the largest "+text.Count(b.Cut, "skill")+": shorten a description, set `activation: manual`, or run", 2)
	// Remove takes only what is managed.
	if b.Largest[0].Unmanaged {
		out.line("  %s", m.Command("import"))
	}
	out.line("  %s", m.Command("remove "+b.Largest[0].Skill+" --tools "+b.Tool))
	if b.ListingBinds() && b.LimitBasis != "" {
		out.wrapped(dim.of("  The tool's limit: "), b.LimitBasis, 2)
	}
}
