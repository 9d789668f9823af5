package cli

import (
	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) rollbackCommand() *cobra.Command {
	var req manager.RollbackRequest
	cmd := &cobra.Command{
		Use:   "rollback SKILL --to REV|VERSION",
		Short: "Restore an earlier state of one skill, as a new change",
		Long: `Restores a skill as it was at a version, commit or tag, and applies it. It gets
a version above all that it has had, and the next sync shares it.`,
		Example: `  skills-manager rollback code-reviewer --to 1.2.0
  skills-manager rollback code-reviewer --to HEAD~3 --preview`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeSkills,
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, args []string) error {
			if req.Skill = args[0]; req.To == "" {
				return fault.Usage("rollback needs --to, with a version or a commit").Next("%s", m.Command("log "+req.Skill))
			}
			result, err := m.Rollback(cmd.Context(), req)
			changed := err == nil && len(result.Changes) > 0
			if changed && !a.json && result.Version != "" {
				a.out.line("%s as it was in %s, as version %s", result.Skill, git.Short(result.Commit), result.Version)
			}
			if err = a.finish(result, result.Outcome, req.Mode, err); !changed || a.project {
				return err
			}
			return a.next(req.Mode, err, "skills-manager sync")
		}),
	}
	cmd.Flags().StringVar(&req.To, "to", "", "a version of the skill, or a commit or tag")
	cmd.Flags().StringVar(&req.Team, "team", "", "restore it in the team library `NAME`")
	previewFlags(cmd, &req.Mode)
	return cmd
}
