package cli

import (
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) configCommand() *cobra.Command {
	keys := cobra.FixedCompletions([]string{"mode", "library", "tools."}, cobra.ShellCompDirectiveDefault)
	get := &cobra.Command{
		Use:               "get [KEY]",
		Short:             "Print one setting, or all",
		Example:           "  skills-manager config get mode",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: keys,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, args []string) error {
			values, err := m.Config(append(args, "")[0])
			if err != nil {
				return err
			}
			return a.show(values, func(out *printer) {
				for _, key := range slices.Sorted(maps.Keys(values)) {
					if len(args) == 0 {
						out.printf("%s: ", key)
					}
					out.verbatim(values[key] + "\n")
				}
			})
		}),
	}
	var mode manager.Mode
	set := &cobra.Command{
		Use:               "set KEY VALUE",
		Short:             `Change a setting; "" unsets it`,
		Example:           "  skills-manager config set mode link\n  skills-manager config set tools.cursor.path ~/work/cursor-skills",
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: keys,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, args []string) error {
			outcome, err := m.SetConfig(args[0], args[1], mode)
			return a.next(mode, a.finish(outcome, outcome, mode, err), "skills-manager apply")
		}),
	}
	previewFlags(set, &mode)
	path := &cobra.Command{
		Use:     "path",
		Short:   "Print the path of the settings file",
		Example: "  skills-manager config path",
		Args:    cobra.NoArgs,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, _ []string) error {
			result := map[string]string{"path": m.Machine.SettingsPath(), "state": m.Machine.StateDir, "cache": m.Machine.CacheDir, "data": m.Machine.DataDir}
			return a.show(result, func(out *printer) { out.verbatim(result["path"]) })
		}),
	}
	return parent(&cobra.Command{
		Use:   "config",
		Short: "Read and change this machine's settings",
		Long: `The settings are:
  mode              copy (the default) or link; also SKILLS_MANAGER_MODE
  library           the personal library; also SKILLS_MANAGER_HOME or --library
  tools.TOOL.path   where a tool keeps its user-level skills`,
		Example: "  skills-manager config get",
	}, get, set, path)
}
