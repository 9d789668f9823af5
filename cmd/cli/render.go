package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) renderCommand() *cobra.Command {
	var settings []string
	cmd := &cobra.Command{
		Use:   "render SKILL",
		Short: "Print a skill's instructions with its parameters filled in",
		Long: `Fills each {{key}} of a declared parameter, after checking types and options and
adding defaults. Other braces are left as they are.`,
		Example:           "  skills-manager render unit-test-generator --set target_file=main.py --set coverage_threshold=90",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeSkills,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, args []string) error {
			values := map[string]string{}
			for _, setting := range settings {
				key, value, found := strings.Cut(setting, "=")
				if !found {
					return fault.Usage("--set %s has no value", setting).Next("write --set %s=VALUE", setting)
				}
				values[key] = value
			}
			rendered, err := m.Render(args[0], values)
			if err != nil {
				return err
			}
			return a.show(rendered, func(out *printer) { out.verbatim(rendered.Text) })
		}),
	}
	cmd.Flags().StringArrayVar(&settings, "set", nil, "give a parameter a value, as `KEY=VALUE`; repeat for more")
	return cmd
}
