package cli

import (
	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) shareCommands() []*cobra.Command { return nil }

// initRemote is `init --remote URL`.
func (a *app) initRemote(_ *cobra.Command, _ *manager.Manager, _ string, _ manager.Mode, _ bool) error {
	return nil
}
