package cli

import (
	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) listToolsCommand() *cobra.Command {
	var detected bool
	cmd := &cobra.Command{
		Use:   "list-tools",
		Short: "List the AI tools, and which are here",
		Long: `Lists every tool with its location. EVIDENCE says how its paths are known, best
first: measured, own-source, own-docs, peers-agree, one-peer, unverified.`,
		Example: "  skills-manager list-tools --detected",
		Args:    cobra.NoArgs,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, _ []string) error {
			list, err := m.ListTools(detected)
			if err != nil {
				return err
			}
			for _, path := range list.Untrusted {
				a.log.line("note: the adapter %s has no effect until you run `%s`", path, m.Command("trust"))
			}
			return a.show(list, func(out *printer) {
				rows := [][]styled{header("TOOL", "DETECTED", "EVIDENCE", "LOCATION")}
				for _, t := range append(list.Tools, list.Conventions...) {
					row := []styled{cell(t.ID), dim.of("no"), cell(t.Evidence), cell(t.Path)}
					if t.Detected {
						row[1] = green.of("yes")
					}
					if t.Path == "" {
						row[3] = dim.of("none in this scope")
					}
					rows = append(rows, row)
				}
				if len(rows) == 1 {
					a.log.line("No tool was detected.")
				} else {
					out.table(rows)
				}
			})
		}),
	}
	cmd.Flags().BoolVar(&detected, "detected", false, "only the tools that are installed")
	return cmd
}
