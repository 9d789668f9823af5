package cli

import (
	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) whyCommand() *cobra.Command {
	var tools []string
	cmd := &cobra.Command{
		Use:               "why SKILL",
		Short:             "Explain why a tool does or does not see a skill",
		Example:           "  skills-manager why code-reviewer\n  skills-manager why deploy --tools codex",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeSkills,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, args []string) error {
			x, err := m.Why(args[0], tools)
			if err != nil {
				return err
			}
			return a.show(x, func(out *printer) { printExplanation(out, m, x) })
		}),
	}
	a.toolsFlag(cmd, &tools, "only these tools")
	return cmd
}

func printExplanation(out *printer, m *manager.Manager, x *manager.Explanation) {
	steps := func(steps []manager.Step) {
		for _, step := range steps {
			label := dim.of("  %-11s", step.Topic)
			if step.Problem {
				label = yellow.of("! %-11s", step.Topic)
			}
			out.wrapped(label, step.Text, 13)
		}
	}
	out.line("%s", bold.of("%s", x.Skill))
	steps(x.Steps)
	for _, rival := range x.Rivals {
		steps([]manager.Step{{Topic: "rival", Text: plain.of("%s has a similar description (%.0f%%)", rival.Skill, 100*rival.Similarity).text}})
	}
	for _, t := range x.Tools {
		out.line("\n%s: %s", bold.of("%s", t.Tool), t.State)
		if steps(t.Steps); t.Fix != "" {
			out.line("%s%s", cyan.of("  %-11s", "fix"), t.Fix)
		}
	}
	if len(x.Tools) == 0 {
		out.line("\nNo tool is detected or selected; name one with `%s`", m.Command("apply "+x.Skill+" --tools TOOL"))
	}
}
