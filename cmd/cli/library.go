package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
)

func (a *app) libraryCommand() *cobra.Command {
	return parent(&cobra.Command{
		Use:     "library",
		Short:   "Add, list and remove team libraries",
		Example: "  skills-manager library add git@example.com:acme/skills.git",
	}, a.libraryAddCommand(), a.libraryListCommand(), a.libraryRemoveCommand())
}

func (a *app) libraryAddCommand() *cobra.Command {
	var req manager.AddLibraryRequest
	cmd := &cobra.Command{
		Use:   "add URL[#REF]",
		Short: "Stack a team library under your own, and apply it",
		Long: `Clones a team's library and applies its skills and profiles. Your personal
skills stay private, and win over the team's. Run it again to move a pin.`,
		Example: `  skills-manager library add git@example.com:acme/skills.git --name acme
  skills-manager library add acme/skills --pin v2.1.0`,
		Args: cobra.ExactArgs(1),
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, args []string) error {
			req.URL = args[0]
			result, err := m.AddLibrary(cmd.Context(), req)
			return a.finishSync(result, req.Mode, err)
		}),
	}
	cmd.Flags().StringVar(&req.Name, "name", "", "call it `NAME` (default: the URL's last word)")
	cmd.Flags().StringVar(&req.Pin, "pin", "", "stay on a tag or commit, `REF`")
	previewFlags(cmd, &req.Mode)
	a.networkFlag(cmd, &req.Network)
	return cmd
}

func (a *app) libraryListCommand() *cobra.Command {
	var fetch bool
	var network git.Network
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the libraries, lowest first",
		Example: "  skills-manager library list --fetch",
		Args:    cobra.NoArgs,
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, _ []string) error {
			infos, err := m.ListLibraries(cmd.Context(), map[bool]*git.Network{true: &network}[fetch])
			if err != nil {
				return err
			}
			err = a.show(map[string][]manager.LibraryInfo{"libraries": infos}, func(out *printer) {
				for _, l := range infos {
					printLibrary(out, l)
				}
			})
			for _, l := range infos {
				if l.Error != nil {
					a.log.problem("error", l.Error)
					err = cmp.Or(err, error(exit(exitFailed)))
				}
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&fetch, "fetch", false, "ask the remotes first")
	a.networkFlag(cmd, &network)
	return cmd
}

// printLibrary gives the folder and the remote a line each, since they are there to be copied.
func printLibrary(out *printer, l manager.LibraryInfo) {
	out.printf("%s: %s", bold.of("%s", l.Name), text.Count(l.Skills, "skill"))
	if state := libraryState(l); state.text != "" {
		out.printf(", %s", state)
	}
	out.line("")
	printFields(out, [][2]string{{"folder", l.Path}, {"remote", l.URL}})
}

func libraryState(l manager.LibraryInfo) styled {
	var parts []string
	for i, n := range []int{l.Ahead, l.Behind, l.Uncommitted} {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, []string{"ahead", "behind", "uncommitted"}[i]))
		}
	}
	switch {
	case l.Error != nil:
		return red.of("unknown")
	case parts != nil:
		return yellow.of("%s", strings.Join(parts, ", "))
	case l.Pin != "":
		return cell("pinned to " + l.Pin)
	case l.URL != "":
		return green.of("in step")
	}
	return cell("")
}

func (a *app) libraryRemoveCommand() *cobra.Command {
	var mode manager.Mode
	var force bool
	cmd := &cobra.Command{
		Use:               "remove NAME",
		Short:             "Take a team library, and its skills, off this machine",
		Example:           "  skills-manager library remove acme",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeLibraries,
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, args []string) error {
			outcome, err := m.RemoveLibrary(cmd.Context(), args[0], force, mode)
			return a.finish(outcome, outcome, mode, err)
		}),
	}
	cmd.Flags().BoolVar(&force, "force", false, "also if it holds unpublished work, which is backed up")
	previewFlags(cmd, &mode)
	return cmd
}

func (a *app) completeLibraries(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return a.complete(typed, func(m *manager.Manager) (items [][2]string) {
		libraries, _ := m.Libraries()
		for _, l := range libraries {
			if l.Root != "" {
				items = append(items, [2]string{l.Name, l.Root})
			}
		}
		return items
	})
}
