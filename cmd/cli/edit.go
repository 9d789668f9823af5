package cli

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/tree"
)

func (a *app) editCommand() *cobra.Command {
	var mode manager.Mode
	var team string
	var reset bool
	cmd := &cobra.Command{
		Use:   "edit SKILL",
		Short: "Open a skill in your editor",
		Long: `Opens the skill in $VISUAL or $EDITOR. A bundled skill is first copied to your
library, where it shadows the original until --reset.`,
		Example:           "  skills-manager edit code-reviewer\n  skills-manager edit code-reviewer --reset",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeSkills,
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, args []string) error {
			if reset && team != "" {
				return fault.Usage("--reset drops your own copy, and does not go with --team")
			}
			if reset {
				outcome, err := m.ResetSkill(args[0], mode)
				return a.finish(outcome, outcome, mode, err)
			}
			editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"))
			if editor == "" && !mode.Preview && !a.interactive() {
				return fault.New("there is no editor to open").Next("set EDITOR, or open the path that `%s` prints", m.Command("show "+args[0]))
			}
			result, err := m.Edit(args[0], team, mode)
			if err != nil || mode.Preview {
				return a.finish(result, result.Outcome, mode, err)
			}
			if err := a.openEditor(cmd.Context(), editor, result.File); err != nil {
				return fault.At(result.File, 0, "the editor failed: %w", err).Next("set EDITOR to one that works")
			}
			if _, err := m.Show(args[0]); err != nil {
				return err
			}
			return a.next(mode, a.show(result, func(out *printer) { out.line("Edited %s", result.File) }), "%s", afterChanging(m, result.File))
		}),
	}
	cmd.Flags().BoolVar(&reset, "reset", false, "back up your copy, and go back to the original")
	cmd.Flags().StringVar(&team, "team", "", "edit it in the team library `NAME`, copying it there if need be")
	previewFlags(cmd, &mode)
	return cmd
}

// afterChanging is the command that follows a change to a library's file: a team has to get it too.
func afterChanging(m *manager.Manager, path string) string {
	if tree.Within(library.TeamRoot(m.Machine, ""), path) {
		return m.Command("sync")
	}
	return m.Command("apply")
}

// openEditor runs the editor as git does: it may have arguments, and the file's name never meets a shell.
func (a *app) openEditor(ctx context.Context, editor, file string) error {
	words := []string{"/bin/sh", "-c", cmp.Or(editor, "vi") + ` "$@"`, "editor"}
	if runtime.GOOS == "windows" {
		words = strings.Fields(cmp.Or(editor, "notepad"))
		if program, rest, quoted := strings.Cut(strings.TrimPrefix(editor, `"`), `"`); quoted {
			words = append([]string{program}, strings.Fields(rest)...)
		}
	}
	cmd := exec.CommandContext(ctx, words[0], append(words[1:], file)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = a.in, a.log.raw, a.log.raw
	// Ctrl-C belongs to the editor, and in Emacs so does Ctrl-G, which sends the same signal.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGQUIT)
	defer signal.Stop(interrupts)
	return cmd.Run()
}
