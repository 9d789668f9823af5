package cli

import (
	"cmp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) logCommand() *cobra.Command {
	var req manager.LogRequest
	cmd := &cobra.Command{
		Use:   "log [SKILL]",
		Short: "Show the history of a skill, or of the library",
		Example: `  skills-manager log
  skills-manager log code-reviewer --limit 5`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeSkills,
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, args []string) error {
			req.Skill = strings.Join(args, "")
			log, err := m.Log(cmd.Context(), req)
			if err != nil {
				return err
			}
			err = a.show(log, func(out *printer) { printLog(out, log) })
			if len(log.Commits) > 0 || a.project || log.Library == string(library.Bundled) {
				return err
			}
			return a.next(manager.Mode{}, err, "`skills-manager sync` commits changes; --team NAME shows a team's")
		}),
	}
	cmd.Flags().IntVarP(&req.Limit, "limit", "n", 20, "show the newest `N` commits; 0 shows all")
	cmd.Flags().StringVar(&req.Team, "team", "", "look in the team library `NAME`")
	return cmd
}

func printLog(out *printer, log manager.Log) {
	if len(log.Commits) == 0 {
		out.line("The %s library has no commits of %s.", log.Library, cmp.Or(log.Skill, "its own"))
	}
	var rows [][]styled
	for _, c := range log.Commits {
		row := []styled{yellow.of("%s", git.Short(c.ID))}
		if c.Removed {
			row = append(row, red.of("removed"))
		} else if log.Skill != "" {
			row = append(row, bold.of("%s", cmp.Or(c.Version, "-")))
		}
		rows = append(rows, append(row, dim.of("%s", c.Date.Format(time.DateOnly)), cell(c.Author), cell(c.Subject)))
	}
	out.table(rows)
}
