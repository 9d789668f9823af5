package cli

import (
	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
)

func (a *app) updateCommand() *cobra.Command {
	var req manager.UpdateRequest
	cmd := &cobra.Command{
		Use:   "update [SKILL...]",
		Short: "Merge upstream changes into added skills, keeping your patches",
		Long: `Fetches the source of each skill in skills.lock and merges three ways. On a
conflict the skill stays as it is, and both sides are shown.`,
		Example: `  skills-manager update --check
  skills-manager update pdf --preview
  skills-manager update`,
		ValidArgsFunction: a.completeSkills,
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, args []string) error {
			req.Skills = args
			result, err := m.Update(cmd.Context(), req)
			if !a.json && err == nil {
				printUpdates(a.out, result.Skills, req)
			}
			if req.Check && !a.json && err == nil {
				printNotes(a.log, result.Notes, req.AllDiffs)
				if a.printProblems(result.Problems, req.AllDiffs); result.Failed() {
					return exit(exitFailed)
				}
			} else if err := a.finish(result, result.Outcome, req.Mode, err); err != nil {
				return err
			}
			if req.Check && result.Available() {
				return exit(exitPending)
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&req.Check, "check", false, "change nothing; exit 3 if something is newer")
	cmd.Flags().StringVar(&req.Team, "team", "", "update the skills of the team library `NAME`")
	sideFlags(cmd, &req.Prefer, "upstream's")
	previewFlags(cmd, &req.Mode)
	a.networkFlag(cmd, &req.Network)
	return cmd
}

var updateStyles = map[manager.UpdateState]style{manager.WasUpdated: green, manager.Conflicting: red, manager.Unchecked: red, manager.Newer: yellow}

func printUpdates(out *printer, updates []manager.SkillUpdate, req manager.UpdateRequest) {
	var rows [][]styled
	current := 0
	for _, u := range updates {
		detail := u.From.URL
		if u.To.Commit != "" && u.From.Commit != "" {
			detail += " " + git.Short(u.From.Commit) + ".." + git.Short(u.To.Commit)
		}
		if u.Patched && len(u.Conflicts) == 0 && u.State != manager.Unchecked {
			detail += ", with your changes"
		}
		if u.State == manager.UpToDate {
			current++
		} else {
			rows = append(rows, []styled{cell(u.Name), {string(u.State), updateStyles[u.State]}, dim.of("%s", detail)})
		}
	}
	out.table(rows)
	for _, u := range updates {
		if u.State == manager.Conflicting && !req.Check {
			printConflicts(out, u.Name, u.Conflicts, req.AllDiffs)
		}
	}
	if len(updates) == 0 {
		out.line("No skill here came from a source; `skills-manager add` brings one.")
	} else if current > 0 {
		out.line("%s up to date with upstream.", text.Count(current, "skill"))
	}
}
