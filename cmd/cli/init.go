package cli

import (
	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
)

func (a *app) initCommand() *cobra.Command {
	var req manager.InitRequest
	var remote string
	var yes bool
	var network git.Network
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Create your library, or a project's",
		Long: `Creates the personal library as a git repository and reports the tools that it
finds. With --project, creates the project's library and names its tools.
It writes into no tool, unless --remote brings skills to apply.`,
		Example: `  skills-manager init
  skills-manager init --remote git@example.com:me/skills.git
  skills-manager init --project --tools claude-code,codex`,
		Args: cobra.NoArgs,
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, _ []string) error {
			switch {
			case req.Tools != nil && !a.project:
				return fault.Usage("--tools names a project's tools, and needs --project")
			case remote != "" && a.project:
				return fault.Usage("--remote is for the personal library; a project's travels with the project")
			case remote != "":
				joined, err := m.InitRemote(cmd.Context(), remote, manager.SyncRequest{Mode: req.Mode, Network: network, Ask: a.asker(yes)})
				return a.finishSync(joined, req.Mode, err)
			}
			result, err := m.Init(cmd.Context(), req)
			if err != nil || req.Preview || a.json {
				return a.finish(result, result.Outcome, req.Mode, err)
			}
			return a.show(result, func(*printer) { a.printInit(m, result) })
		}),
	}
	cmd.Flags().StringVar(&remote, "remote", "", "tie the library to the git remote at `URL`")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "with --remote, publish the skills that are already here")
	a.toolsFlag(cmd, &req.Tools, "with --project, the project's tools")
	previewFlags(cmd, &req.Mode)
	a.networkFlag(cmd, &network)
	return cmd
}

func (a *app) printInit(m *manager.Manager, result manager.Initialized) {
	if result.Created {
		a.out.line("Created the library %s", result.Library)
	} else {
		a.out.line("The library %s is already set up", result.Library)
	}
	switch tools := text.List(result.Tools, 30); {
	case a.project:
		a.out.wrapped(cell("Tools: "), tools, 2)
	case len(result.Tools) == 0:
		a.out.line("Found no AI tools; name them with `apply --tools`")
	default:
		a.out.wrapped(plain.of("Found %s: ", text.Count(len(result.Tools), "tool")), tools, 2)
	}
	printNotes(a.log, result.Notes, false)
	switch {
	case result.Importable > 0:
		a.out.line("Your tools already hold skills or rules, which import brings in")
		a.log.hint("next: ", m.Command("import"))
	case a.project:
		a.log.hint("next: ", m.Command("new NAME"))
	default:
		a.log.hint("next: ", "skills-manager apply --profile default,starter")
	}
}
