package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/invoke"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
)

func (a *app) showCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "show SKILL",
		Short:             "Show a skill's details and instructions",
		Example:           "  skills-manager show code-reviewer",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeSkills,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, args []string) error {
			s, err := m.Show(args[0])
			if err != nil {
				return err
			}
			return a.show(s, func(out *printer) {
				list := func(items []string) string { return text.List(items, listLimit) }
				out.line("%s", bold.of("%s", s.ID))
				printFields(out, [][2]string{
					{"name", s.DisplayName}, {"description", text.OneLine(s.Description)}, {"version", s.Version}, {"author", s.Author},
					{"tags", list(s.Tags)}, {"layer", layerOf(s.Origin)}, {"path", s.Path},
					{"activation", strings.TrimSpace(string(s.Activation) + " " + list(s.Globs))}, {"only for", list(append(s.Applicable, s.OS...))},
					{"depends on", list(s.Dependencies)}, {"related", list(s.Related)}, {"handler", s.Handler},
					{"missing", list(s.Unmet)}, {"files", list(s.FileNames)},
				})
				for _, p := range invoke.Fields(s.Skill) {
					printFields(out, [][2]string{{"parameter", describeParameter(p)}})
				}
				out.verbatim("\n" + strings.Trim(s.Instructions, "\r\n"))
			})
		}),
	}
}

func describeParameter(p invoke.Field) string {
	terms := cmp.Or(strings.Join(p.Options, " or "), p.Type, "any")
	if p.Default != nil {
		terms += ", default " + string(p.Default)
	} else if p.Needed {
		terms += ", required"
	}
	return text.OneLine(p.Name + " (" + terms + ") " + p.Description)
}

// printFields prints the labelled values that are not empty.
func printFields(out *printer, fields [][2]string) {
	for _, field := range fields {
		if field[1] != "" {
			out.wrapped(dim.of("  %-13s", field[0]), field[1], 15)
		}
	}
}
