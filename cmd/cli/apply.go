package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/plan"
)

func (a *app) applyCommand() *cobra.Command {
	var req manager.ApplyRequest
	var check bool
	cmd := &cobra.Command{
		Use:   "apply [SKILL...]",
		Short: "Install and update skills in your tools",
		Long: `Brings each tool in line with the libraries and the active profiles. Naming
skills or tools touches only those, and keeps them selected from then on.
Files that skills-manager did not write, or that were edited, are left alone.`,
		Example: `  skills-manager apply --preview
  skills-manager apply code-reviewer --tools claude-code,codex
  skills-manager apply --project --check`,
		ValidArgsFunction: a.completeSkills,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, args []string) error {
			req.Skills, req.NoDiffs = args, check && !req.Preview && !req.AllDiffs
			req.Preview = req.Preview || check
			outcome, err := m.Apply(req)
			if reported := a.finish(outcome, outcome, req.Mode, err); !check || err != nil {
				return reported
			}
			switch {
			case slices.ContainsFunc(outcome.Problems, func(p plan.Problem) bool { return !p.Conflict }):
				return exit(exitFailed)
			case outcome.Failed() || outcome.Pending():
				return exit(exitPending)
			}
			return nil
		}),
	}
	a.toolsFlag(cmd, &req.Tools, "only these tools, detected or not")
	a.profileFlag(cmd, &req.Profiles, "make these profiles the active ones")
	previewFlags(cmd, &req.Mode)
	cmd.Flags().BoolVar(&check, "check", false, "change nothing; exit 3 if anything is pending or has drifted")
	cmd.Flags().BoolVar(&req.Force, "force", false, "back up what is in the way, then replace it")
	cmd.Flags().BoolVar(&req.Link, "link", false, "link skill folders, where a tool follows links")
	return cmd
}
