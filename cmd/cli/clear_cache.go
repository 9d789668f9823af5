package cli

import (
	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) clearCacheCommand() *cobra.Command {
	var preview bool
	cmd := &cobra.Command{
		Use:     "clear-cache",
		Short:   "Delete the caches, which changes only speed",
		Example: "  skills-manager clear-cache",
		Args:    cobra.NoArgs,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, _ []string) error {
			dir, err := m.ClearCache(preview)
			if err != nil {
				return err
			}
			result := struct {
				Path    string `json:"path"`
				Preview bool   `json:"preview"`
			}{dir, preview}
			return a.show(result, func(out *printer) {
				if preview {
					out.line("Would delete %s", dir)
				} else {
					out.line("Deleted %s", dir)
				}
			})
		}),
	}
	cmd.Flags().BoolVar(&preview, "preview", false, "show what would be deleted (also --dry-run)")
	return cmd
}
