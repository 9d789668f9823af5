package cli

import "github.com/spf13/cobra"

func (a *app) moveCommands() []*cobra.Command {
	return []*cobra.Command{a.importCommand(), a.collectCommand(), a.exportCommand()}
}
