package cli

import (
	"encoding/json"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) watchCommand() *cobra.Command {
	var mode manager.Mode
	cmd := &cobra.Command{
		Use:   "watch",
		Short: "Apply whenever a skill, profile or adapter changes",
		Long: `Applies now and after every change to a library or the settings, until it is
stopped. A skill that does not read keeps its last good install. With --json,
each run is one line.`,
		Example: "  skills-manager watch\n  skills-manager watch --project",
		Args:    cobra.NoArgs,
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, _ []string) error {
			ctx, stop := untilSignal(cmd)
			defer stop()
			// A run that changes nothing is silent, unless it is the one that confirms a fix.
			first, troubled := true, false
			return m.Watch(ctx, mode, func(o *manager.Outcome, err error) {
				o.AddFailure(err)
				if first || troubled || o.Failed() || len(o.Changes) > 0 {
					a.printRun(o, mode)
				}
				if first {
					a.log.line("Watching for changes. Press Ctrl-C to stop.")
				}
				first, troubled = false, o.Failed()
				// Collecting between runs keeps the runs quick and the idle process small.
				debug.FreeOSMemory()
			})
		}),
	}
	previewFlags(cmd, &mode)
	return cmd
}

func (a *app) printRun(o *manager.Outcome, mode manager.Mode) {
	defer a.flush()
	if a.json {
		line, _ := json.Marshal(o) // it holds only text and numbers
		a.out.write(string(line) + "\n")
		return
	}
	a.out.line("%s", dim.of("%s", time.Now().Format(time.TimeOnly)))
	a.printOutcome(o, mode.AllDiffs)
}

func (a *app) reloadCommand() *cobra.Command {
	var mode manager.Mode
	cmd := &cobra.Command{
		Use:     "reload",
		Short:   "Read every skill afresh, without the cache, and apply",
		Example: "  skills-manager reload",
		Args:    cobra.NoArgs,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, _ []string) error {
			outcome, err := m.Reload(mode)
			return a.finish(outcome, outcome, mode, err)
		}),
	}
	previewFlags(cmd, &mode)
	return cmd
}
