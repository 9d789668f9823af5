package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the set-up, and say how to fix it",
		Long: `Checks the settings, libraries, profiles and tools' folders, and shows each
tool's last result. It exits 1 if something keeps a skill from a tool.`,
		Example: "  skills-manager doctor",
		Args:    cobra.NoArgs,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, _ []string) error {
			d := m.Doctor()
			if err := a.show(d, func(out *printer) { printDiagnosis(out, d) }); err != nil || !d.Serious() {
				return err
			}
			return exit(exitFailed)
		}),
	}
}

func printDiagnosis(out *printer, d *manager.Diagnosis) {
	var rows [][]styled
	for _, t := range d.Tools {
		result := dim.of("nothing applied yet")
		if t.Last != nil {
			when := t.Last.Time.Local().Format(time.DateTime)
			if result = green.of("ok, %s at %s", text.Count(t.Last.Changes, "change"), when); t.Last.Problems > 0 {
				result = red.of("failed at %s: %s", when, t.Last.Problem)
			}
		}
		rows = append(rows, []styled{cell(t.ID), result})
	}
	if rows != nil {
		out.table(append([][]styled{header("TOOL", "LAST RESULT")}, rows...))
	}
	shown := map[string]int{}
	for _, f := range d.Findings {
		label := "warning"
		if f.Serious {
			label = "problem"
		}
		if shown[f.Check]++; shown[f.Check] <= listLimit {
			out.problem(label, f.Error)
		} else if shown[f.Check] == listLimit+1 {
			out.line("… more of this kind; --json has all")
		}
	}
	if len(d.Findings) == 0 {
		out.line("No problems found.")
	}
}
