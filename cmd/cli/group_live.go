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

// untilStopped prepares a server, which runs until a signal and collects garbage as usual.
func untilStopped(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	debug.SetGCPercent(100)
	debug.SetMemoryLimit(math.MaxInt64)
	return untilSignal(cmd)
}

// untilSignal returns a context that the first signal ends. A second one ends the process.
func untilSignal(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
