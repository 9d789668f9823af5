package cli

import (
	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) removeCommand() *cobra.Command {
	var req manager.RemoveRequest
	cmd := &cobra.Command{
		Use:   "remove SKILL... | --all",
		Short: "Take skills out of your tools",
		Long: `Takes skills out of the tools and keeps them out of the next apply. They stay
in the library unless --purge is given. --all removes everything that
skills-manager wrote, and puts back whatever was there before.`,
		Example: `  skills-manager remove deploy --tools codex
  skills-manager remove old-notes --purge
  skills-manager remove --all`,
		ValidArgsFunction: a.completeSkills,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, args []string) error {
			switch req.Skills = args; {
			case req.All == (len(args) > 0):
				return fault.Usage("name the skills to remove, or give --all alone")
			case req.Purge && (req.All || req.Tools != nil):
				return fault.Usage("--purge deletes named skills everywhere, so it takes neither --all nor --tools")
			}
			outcome, err := m.Remove(req)
			return a.finish(outcome, outcome, req.Mode, err)
		}),
	}
	a.toolsFlag(cmd, &req.Tools, "only from these tools")
	cmd.Flags().BoolVar(&req.All, "all", false, "remove every skill, and restore what was there before")
	cmd.Flags().BoolVar(&req.Purge, "purge", false, "also delete the skills from the library")
	cmd.Flags().BoolVar(&req.Force, "force", false, "back up edited copies, then remove them")
	previewFlags(cmd, &req.Mode)
	return cmd
}
