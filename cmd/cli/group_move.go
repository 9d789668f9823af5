package cli

import "github.com/spf13/cobra"

func (a *app) moveCommands() []*cobra.Command { return nil }
