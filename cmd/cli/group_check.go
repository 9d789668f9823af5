package cli

import (
	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/hooks"
)

func (a *app) checkCommands() []*cobra.Command {
	return []*cobra.Command{a.validateCommand(), a.hookCommand()}
}

func (a *app) hooks() manager.Hooks { return hooks.Git{} }
