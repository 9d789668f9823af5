package cli

import (
	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) undoCommand() *cobra.Command {
	var mode manager.Mode
	var force bool
	cmd := &cobra.Command{
		Use:   "undo",
		Short: "Reverse the last command that changed something",
		Long: `Reverses the last command that changed tools or a library; run it again to go
further back. It refuses to destroy edits made since, and never reverses
fetched or pushed commits. With --project it looks only at that project.`,
		Example: "  skills-manager undo --preview\n  skills-manager undo",
		Args:    cobra.NoArgs,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, _ []string) error {
			result, err := m.Undo(manager.UndoRequest{Mode: mode, Force: force})
			if result.Command != "" && !a.json {
				a.out.line("Undoing `%s`", result.Command)
			}
			return a.finish(result, result.Outcome, mode, err)
		}),
	}
	cmd.Flags().BoolVar(&force, "force", false, "back up edits made since, then undo")
	previewFlags(cmd, &mode)
	return cmd
}
