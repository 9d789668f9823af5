package cli

import (
	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
)

func (a *app) collectCommand() *cobra.Command {
	var req manager.CollectRequest
	cmd := &cobra.Command{
		Use:   "collect [SKILL...]",
		Short: "Bring edits made in a tool's folder back into the library",
		Long: `Merges what was edited or added in an installed copy with what changed in the
library meanwhile, then updates the other copies. An edit that clashes stays
where it is, and so does the library's text, until you choose a side.`,
		Example: `  skills-manager collect --preview
  skills-manager collect code-reviewer
  skills-manager collect code-reviewer --theirs`,
		ValidArgsFunction: a.completeSkills,
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, args []string) error {
			req.Skills = args
			result, err := m.Collect(cmd.Context(), req)
			for _, edit := range result.Edits {
				switch {
				case a.json:
				case edit.Merged:
					a.out.line("%s %s from %s  %s", green.of("merge"), edit.Name, edit.Path, dim.of("%s", text.List(edit.Files, 5)))
				default:
					printConflicts(a.log, edit.Name, edit.Conflicts, req.AllDiffs)
				}
			}
			return a.finish(result, result.Outcome, req.Mode, err)
		}),
	}
	sideFlags(cmd, &req.Prefer, "the tool's")
	previewFlags(cmd, &req.Mode)
	return cmd
}
