package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) validateCommand() *cobra.Command {
	var req manager.FixRequest
	var look reportStyle
	formats := []string{formatText, formatJSON, formatSARIF, formatGitHub}
	cmd := &cobra.Command{
		Use:   "validate [PATH|NAME...]",
		Short: "Check skills for faults and for unsafe content",
		Long: `Checks a library or a skill, by path or by name, or any folder of skills.
Without an argument it takes the library that holds this folder, else the
personal one. Errors exit 1; warnings do so only under --strict.`,
		Example: `  skills-manager validate
  skills-manager validate release-notes
  skills-manager validate --fix --preview
  skills-manager validate --strict --format github skills`,
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, args []string) (err error) {
			changes := req.Repair || len(req.Waive) > 0
			switch look.format = strings.ToLower(look.format); {
			case !slices.Contains(formats, look.format):
				return fault.Usage("unknown format %q; use one of %s", look.format, strings.Join(formats, ", "))
			case a.json && look.format != formatText && look.format != formatJSON:
				return fault.Usage("--json and --format %s exclude each other", look.format)
			case req.Staged && changes:
				return fault.Usage("--fix and --waive change the working copy, which --staged does not read").Next("run it without --staged, then git add")
			case req.Reason != "" && len(req.Waive) == 0:
				return fault.Usage("--reason goes with --waive")
			}
			a.json = a.json || look.format == formatJSON
			if req.Paths, err = a.checkedPaths(m, args); err != nil {
				return err
			}
			look.strict, look.mode, look.paths = req.Strict, req.Mode, req.Paths
			var result manager.Fixed
			if changes {
				result, err = m.Fix(cmd.Context(), req)
			} else {
				result.Report, err = m.Validate(cmd.Context(), req.ValidateOptions)
			}
			if err != nil {
				return a.finish(result, result.Outcome, req.Mode, err)
			}
			return a.conclude(m, result, look)
		}),
	}
	flags := cmd.Flags()
	flags.BoolVar(&req.Strict, "strict", false, "hold skills to the Agent Skills specification, and fail on warnings")
	flags.BoolVar(&req.Staged, "staged", false, "check what the next git commit changes, as it is staged")
	flags.BoolVar(&req.Repair, "fix", false, "make the mechanical repairs in the source")
	flags.StringSliceVar(&req.Waive, "waive", nil, "accept the finding with this `ID` for as long as its content stays")
	flags.StringVar(&req.Reason, "reason", "", "with --waive, why the finding is acceptable")
	flags.StringVar(&look.format, "format", formatText, "text, json, sarif or github")
	flags.BoolVar(&look.all, "all", false, "list every finding, however many a rule has")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	previewFlags(cmd, &req.Mode)
	return cmd
}

// checkedPaths takes names for paths, and lets --library win over the library that holds the working folder.
func (a *app) checkedPaths(m *manager.Manager, args []string) ([]string, error) {
	if len(args) > 0 || !a.flags.Changed("library") {
		return m.PathsOf(args)
	}
	root, err := m.LibraryRoot()
	return []string{root}, err
}
