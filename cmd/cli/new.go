package cli

import (
	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) newCommand() *cobra.Command {
	var req manager.NewRequest
	cmd := &cobra.Command{
		Use:     "new NAME",
		Short:   "Start a skill",
		Example: `  skills-manager new release-notes -d "Writes release notes. Use when tagging."`,
		Args:    cobra.ExactArgs(1),
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, args []string) error {
			req.Name = args[0]
			result, err := m.New(req)
			if err != nil || req.Preview || a.json {
				return a.finish(result, result.Outcome, req.Mode, err)
			}
			a.out.line("Created %s", result.File)
			printNotes(a.log, result.Notes, false)
			return a.next(req.Mode, nil, "%s, then %s", m.Command("edit "+req.Name), afterChanging(m, result.File))
		}),
	}
	cmd.Flags().StringVarP(&req.Description, "description", "d", "", "what it does, and when to use it")
	cmd.Flags().StringVar(&req.Team, "team", "", "write it in the team library `NAME`")
	previewFlags(cmd, &req.Mode)
	return cmd
}
