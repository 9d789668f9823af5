package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/intake"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
)

func (a *app) importCommand() *cobra.Command {
	var req manager.ImportRequest
	var server manager.MCPImport
	var yes bool
	cmd := &cobra.Command{
		Use:   "import [PATH...]",
		Short: "Bring in the skills and rules that you already have",
		Long: `Without a path, searches your tools, shows what they hold and asks. Identical
copies become one skill, the originals are backed up, and each tool goes on
seeing what it had.

A path may be a skill, a tree of skills, a NAME.SKILL.md, a zip or .skill
archive, a rule file, an AGENTS.md or a workflow template. It is only read.`,
		Example: `  skills-manager import --preview
  skills-manager import --project --yes
  skills-manager import ~/Downloads/pdf.skill
  skills-manager import --mcp files -- npx -y some-mcp-server`,
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, args []string) error {
			switch isServer := cmd.Flags().Changed("mcp"); {
			case isServer && (cmd.ArgsLenAtDash() != 0 || len(args) == 0 || server.Name == ""):
				return fault.Usage("--mcp needs a name and the server's command").Next("skills-manager import --mcp NAME -- COMMAND...")
			case isServer:
				server.Mode, server.Command, server.Team = req.Mode, args, req.Team
				outcome, err := m.ImportMCP(cmd.Context(), server)
				return a.next(req.Mode, a.finish(outcome, outcome, req.Mode, err), "%s", m.Command("apply"))
			case server.Force:
				return fault.Usage("--force goes with --mcp; any other import replaces nothing")
			}
			// An import's diffs would only print every file that it copies.
			req.Paths, req.NoDiffs = args, !req.AllDiffs
			asks := len(args) == 0 && !yes && !req.Preview
			if asks {
				if agreed, err := a.askToImport(m, req); !agreed {
					return err
				}
			}
			result, err := m.Import(req)
			if asks && a.out.terminal { // The list is still on the screen.
				return a.finish(result, result.Outcome, req.Mode, err)
			}
			err = a.finishImport(result, req.Mode, err)
			if len(args) > 0 && len(result.Changes) > 0 {
				return a.next(req.Mode, err, "%s", m.Command("apply"))
			}
			return err
		}),
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	cmd.Flags().BoolVar(&req.Sections, "sections", false, "also make skills of the sections of AGENTS.md, CLAUDE.md and their like")
	cmd.Flags().StringVar(&req.Team, "team", "", "write to the team library `NAME`")
	cmd.Flags().StringVar(&server.Name, "mcp", "", "write the skill mcp-`NAME` from the tools of the MCP server whose command follows --")
	cmd.Flags().BoolVar(&server.Force, "force", false, "with --mcp, back up and replace the skill if it differs")
	previewFlags(cmd, &req.Mode)
	return cmd
}

// askToImport shows what the tools hold. If there is nothing to ask about, it ends the command.
func (a *app) askToImport(m *manager.Manager, req manager.ImportRequest) (bool, error) {
	req.Preview, req.NoDiffs = true, true
	result, err := m.Import(req)
	if err != nil || len(result.Changes) == 0 {
		// With nothing to change, the preview is all that the import would have done.
		result.Preview = len(result.Changes) > 0
		return false, a.finishImport(result, req.Mode, err)
	}
	printImported(a.log, result, true)
	a.printProblems(result.Problems, req.AllDiffs)
	question := fmt.Sprintf("Import %s, and back up and take over the originals?", text.Count(len(result.Skills), "skill"))
	if len(result.Skills) == 0 {
		question = "Finish the import that was cut short?"
	}
	agreed, err := a.confirm(question, "--yes")
	if err == nil && !agreed {
		err = fault.New("nothing was imported, as you asked")
	}
	return agreed, err
}

func (a *app) finishImport(result manager.Imported, mode manager.Mode, err error) error {
	if !a.json && (err == nil || len(result.Changes) > 0) {
		printImported(a.out, result, mode.AllDiffs)
	}
	return a.finish(result, result.Outcome, mode, err)
}

func printImported(out *printer, result manager.Imported, all bool) {
	fresh := slices.DeleteFunc(slices.Clone(result.Skills), func(s manager.ImportedSkill) bool { return !s.New })
	var rows [][]styled
	for _, s := range fresh {
		kind := string(s.Kind)
		if s.Kind == intake.Rule || s.Kind == intake.Section {
			kind += " (" + string(s.Activation) + ")"
		}
		if len(rows) < listLimit || all {
			rows = append(rows, []styled{bold.of("%s", s.Name), cell(kind), dim.of("%s", text.List(s.From, 2))})
		}
	}
	if out.table(rows); len(fresh) > len(rows) {
		out.line("%s", dim.of("… and %d more; --json has all", len(fresh)-len(rows)))
	}
	for i, left := range result.Skipped {
		if i == listLimit && !all {
			out.line("%s", dim.of("… and %d more left alone; --json has all", len(result.Skipped)-i))
			break
		}
		out.wrapped(yellow.of("left: "), left.Path+": "+left.Reason, 2)
	}
	switch known := len(result.Skills) - len(fresh); {
	case known > 0:
		out.line("Found %s; the library has %d already.", text.Count(len(result.Skills), "skill"), known)
	case len(fresh) > 0:
		out.line("Found %s.", text.Count(len(fresh), "skill"))
	case !result.Failed() && len(result.Changes) == 0:
		out.line("Found nothing to import.")
	}
}
