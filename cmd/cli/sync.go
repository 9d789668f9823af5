package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/clone"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
)

func (a *app) syncCommand() *cobra.Command {
	var req manager.SyncRequest
	var yes bool
	cmd := &cobra.Command{
		Use:   "sync [LIBRARY...]",
		Short: "Commit, fetch, merge and push your libraries, then apply",
		Long: `For the personal library and each team library: commits the changes that pass
validation, fetches, merges, audits what comes in, pushes and applies.
A conflict changes nothing and shows both sides. It never force-pushes.`,
		Example: `  skills-manager sync
  skills-manager sync --preview
  skills-manager sync team --branch better-reviews`,
		ValidArgsFunction: a.completeLibraries,
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, args []string) error {
			req.Libraries, req.Ask = args, a.asker(yes)
			result, err := m.Sync(cmd.Context(), req)
			return a.finishSync(result, req.Mode, err)
		}),
	}
	previewFlags(cmd, &req.Mode)
	sideFlags(cmd, &req.Prefer, "the remote's")
	cmd.Flags().BoolVar(&req.NoPush, "no-push", false, "commit and receive, but send nothing")
	cmd.Flags().StringVar(&req.Branch, "branch", "", "push to the branch `NAME`, for review")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "publish the deletion of most of a library without asking")
	cmd.MarkFlagsMutuallyExclusive("no-push", "branch")
	a.networkFlag(cmd, &req.Network)
	return cmd
}

// finishSync says what came and went, and then what that changed in the tools.
func (a *app) finishSync(result manager.Synced, mode manager.Mode, err error) error {
	if !a.json {
		for _, l := range result.Libraries {
			printLibrarySync(a.out, l, mode)
		}
	}
	return a.finish(result, result.Outcome, mode, err)
}

func printLibrarySync(out *printer, l manager.LibrarySync, mode manager.Mode) {
	verbs := map[bool][3]string{false: {"committed", "received", "pushed"}, true: {"to commit", "incoming", "outgoing"}}[mode.Preview]
	switch {
	case l.UnderReview != "":
		verbs[2] = "waits for review in " + l.UnderReview
	case l.Pushed == "":
		verbs[2] = "not pushed"
	case !mode.Preview:
		verbs[2] += " to " + l.Pushed
	}
	// What was committed and then pushed is said once.
	committed := slices.DeleteFunc(slices.Clone(l.Committed), func(c clone.Change) bool {
		return slices.ContainsFunc(l.Outgoing, func(sent clone.Change) bool { return sent.Name == c.Name })
	})
	var lines []string
	for i, changes := range [][]clone.Change{committed, l.Incoming, l.Outgoing} {
		if len(changes) > 0 {
			lines = append(lines, verbs[i]+": "+describeChanges(changes, mode.AllDiffs))
		}
	}
	var settled []string
	for _, conflict := range l.Settled {
		settled = append(settled, conflict.Name)
	}
	if settled != nil {
		lines = append(lines, "settled the conflicts in: "+text.List(settled, 10))
	}
	switch {
	case l.Pin != "" && !l.Failed:
		lines = append(lines, "pinned to "+l.Pin)
	case l.URL == "":
		lines = append(lines, "has no remote; `skills-manager init --remote URL` shares it")
	case lines == nil && !l.Failed:
		lines = []string{"in step with " + l.URL}
	}
	for _, line := range lines {
		out.wrapped(bold.of("%s ", l.Name), line, 2)
	}
	for _, conflict := range l.Conflicts {
		printConflicts(out, conflict.Name, conflict.Files, mode.AllDiffs)
	}
}

func describeChanges(changes []clone.Change, all bool) string {
	most := 8
	if all {
		most = len(changes)
	}
	var parts []string
	for _, action := range []clone.Action{clone.Added, clone.Changed, clone.Removed} {
		if names := clone.Names(changes, action); names != nil {
			parts = append(parts, string(action)+" "+text.List(names, most))
		}
	}
	return strings.Join(parts, "; ")
}
