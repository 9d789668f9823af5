package cli

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/diff"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
)

// networkFlag adds --timeout, and lets git report progress and ask for a login where there is a terminal.
func (a *app) networkFlag(cmd *cobra.Command, network *git.Network) {
	cmd.Flags().DurationVar(&network.Timeout, "timeout", git.DefaultTimeout, "how long a remote may stay silent")
	network.Interactive, network.Progress = a.interactive(), a.log.transfer()
}

// transfer returns a function that shows git's progress on one line of a terminal, or nil.
func (p *printer) transfer() func(string) {
	if !p.terminal {
		return nil
	}
	const room = 70
	quietUntil := time.Now().Add(200 * time.Millisecond)
	return func(progress string) {
		p.mu.Lock()
		defer p.mu.Unlock()
		if strings.Contains(progress, "100% (") {
			progress = ""
		}
		if time.Now().After(quietUntil) {
			_, _ = fmt.Fprintf(p.raw, "\r%-*s\r", room, fit(text.Clean(progress), room))
		}
	}
}

// sideFlags adds --ours and --theirs.
func sideFlags(cmd *cobra.Command, prefer *diff.Side, theirs string) {
	for side, whose := range map[diff.Side]string{diff.Ours: "keep yours", diff.Theirs: "take " + theirs} {
		cmd.Flags().BoolFunc(string(side), "where both sides changed the same lines, "+whose, func(value string) error {
			if on, err := strconv.ParseBool(value); !on {
				return err
			}
			if *prefer != diff.Neither && *prefer != side {
				return fault.Usage("--ours and --theirs exclude each other")
			}
			*prefer = side
			return nil
		})
	}
}

// asker answers yes for --yes, and otherwise asks on the terminal.
func (a *app) asker(yes bool) manager.Asker {
	return func(question string) error {
		if yes {
			return nil
		}
		agreed, err := a.confirm(question, "--yes")
		if err == nil && !agreed {
			return fault.New("nothing was published, as you asked")
		}
		return err
	}
}

// printConflicts shows both sides of each clash.
func printConflicts(out *printer, name string, conflicts []diff.Conflict, all bool) {
	for _, conflict := range conflicts {
		subject := name
		if conflict.Path != "." && !strings.HasSuffix(name, conflict.Path) {
			subject += "/" + conflict.Path
		}
		out.line("%s %s %s", red.of("conflict:"), subject, conflict.Reason)
		for i, clash := range conflict.Clashes {
			if i == listLimit && !all {
				out.line("  %s", dim.of("… and %d more; add --diff for all", len(conflict.Clashes)-i))
				break
			}
			out.line("  %s", dim.of("at line %d", max(clash.Line, 1)))
			printSide(out, yellow.of("ours  "), clash.Ours, all)
			printSide(out, cyan.of("theirs"), clash.Theirs, all)
		}
	}
}

func printSide(out *printer, label styled, side string, all bool) {
	if side == "" {
		out.line("  %s │ %s", label, dim.of("(deleted)"))
		return
	}
	for i, line := range strings.Split(strings.TrimSuffix(side, "\n"), "\n") {
		if i == listLimit && !all {
			out.line("  %s │ %s", label, dim.of("… add --diff for all"))
			break
		}
		out.line("  %s │ %s", label, line)
	}
}
