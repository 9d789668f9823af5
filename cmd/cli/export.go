package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) exportCommand() *cobra.Command {
	var req manager.ExportRequest
	cmd := &cobra.Command{
		Use:   "export [SKILL...]",
		Short: "Write skills as an archive, a plugin or another format",
		Long: `Exports the named skills, or those of a profile.

  dir        a folder for each skill, as the library has it
  zip        an archive for chat apps; the same skills give the same bytes
  skill-md   one Markdown file for each skill
  plugin     a Claude Code marketplace, with a plugin for each profile
  functions  function-calling JSON
  catalog    the <available_skills> block for a prompt

Without -o, an export that is one text is printed.`,
		Example: `  skills-manager export code-reviewer --format zip
  skills-manager export --profile starter --format plugin -o my-plugins
  skills-manager export code-reviewer --tool cursor`,
		ValidArgsFunction: a.completeSkills,
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, args []string) error {
			switch req.Skills = args; {
			case len(args) > 0 && req.Profiles != nil:
				return fault.Usage("name skills or a --profile, not both")
			case req.Tool != "" && cmd.Flags().Changed("format"):
				return fault.Usage("--format and --tool exclude each other")
			case req.Tool != "":
				req.Format = ""
			}
			if req.Format == "zip" && req.Output == "-" && (a.out.terminal || a.json) {
				return fault.Usage("an archive cannot be printed").Next("name a file with -o")
			}
			req.NoDiffs = !req.AllDiffs
			result, err := m.Export(req)
			if err != nil || result.Output != "" {
				return a.finish(result, result.Outcome, req.Mode, err)
			}
			return a.show(result, func(out *printer) {
				printNotes(a.log, result.Notes, false)
				if out.terminal {
					out.verbatim(result.Text)
				} else {
					out.write(result.Text)
				}
			})
		}),
	}
	cmd.Flags().StringVarP(&req.Format, "format", "f", "dir", "one of: "+strings.Join(manager.ExportFormats, ", "))
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(manager.ExportFormats, cobra.ShellCompDirectiveNoFileComp))
	cmd.Flags().StringVar(&req.Tool, "tool", "", "write what the adapter of the tool `ID` would write into a project")
	_ = cmd.RegisterFlagCompletionFunc("tool", a.completeTools)
	cmd.Flags().StringVarP(&req.Output, "output", "o", "", "write to this file or folder `PATH`; - prints")
	cmd.Flags().BoolVar(&req.Force, "force", false, "back up files that differ, then replace them")
	a.profileFlag(cmd, &req.Profiles, "export the skills of these profiles (without skills or this, the active ones)")
	previewFlags(cmd, &req.Mode)
	return cmd
}
