package cli

import (
	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) checkCommands() []*cobra.Command { return nil }

func (a *app) hooks() manager.Hooks { return nil }
