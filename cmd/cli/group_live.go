package cli

import (
	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) liveCommands() []*cobra.Command { return nil }

// listDeclaredTools is `list-skills --tools`.
func (a *app) listDeclaredTools(_ *manager.Manager) error { return nil }
