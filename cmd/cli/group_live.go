package cli

import (
	"context"
	"math"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

func (a *app) liveCommands() []*cobra.Command {
	return []*cobra.Command{a.searchCommand(), a.watchCommand(), a.reloadCommand(), a.mcpCommand(), a.renderCommand(), a.runCommand()}
}

// untilStopped prepares a command that runs until it is told to stop. The first signal ends the
// context, a second one the process. Garbage is collected as usual again.
func untilStopped(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	debug.SetGCPercent(100)
	debug.SetMemoryLimit(math.MaxInt64)
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
