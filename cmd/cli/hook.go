package cli

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/tree"
)

func (a *app) hookCommand() *cobra.Command {
	cmd := parent(&cobra.Command{
		Use:     "hook",
		Short:   "Validate what is staged before each git commit",
		Example: "  skills-manager hook install",
	},
		a.setHookCommand("install", "Make git validate staged skills; an existing hook keeps working"),
		a.setHookCommand("uninstall", "Take the check out of git's hook"),
	)
	cmd.AddCommand(&cobra.Command{
		Use:     "run LIBRARY",
		Short:   "Check a library's next commit, as the installed hook does",
		Example: "  skills-manager hook run .",
		Args:    cobra.ExactArgs(1),
		RunE:    a.with(a.runHook),
	})
	return cmd
}

func (a *app) setHookCommand(verb, short string) *cobra.Command {
	req := manager.HookRequest{Install: verb == "install"}
	cmd := &cobra.Command{
		Use:     verb + " [LIBRARY]",
		Short:   short,
		Example: "  skills-manager hook " + verb + "\n  skills-manager hook " + verb + " --project",
		Args:    cobra.MaximumNArgs(1),
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, args []string) (err error) {
			if req.Paths, err = a.checkedPaths(m, args); err != nil {
				return err
			}
			outcome, err := m.SetHook(cmd.Context(), req)
			return a.finish(outcome, outcome, req.Mode, err)
		}),
	}
	previewFlags(cmd, &req.Mode)
	return cmd
}

func (a *app) runHook(cmd *cobra.Command, m *manager.Manager, args []string) error {
	if _, err := os.Stat(args[0]); errors.Is(err, fs.ErrNotExist) {
		return nil // The commit deletes the library.
	}
	root := tree.Real(m.Machine.Abs(args[0]))
	custom, err := m.CustomHook(root)
	switch {
	case err != nil:
		return err
	case custom.Trusted:
		return a.runScript(cmd, custom.Path)
	case custom.Path != "":
		scope := "--project"
		if filepath.Base(root) != library.DirName || root == filepath.Join(m.Machine.Home, library.DirName) {
			scope = "--library " + shellPath(root)
		}
		a.log.problem("warning", fault.At(custom.Path, 0, "was changed and is not trusted, so the standard check runs instead").Next("skills-manager trust hook %s", scope))
	}
	report, err := m.Validate(cmd.Context(), manager.ValidateOptions{Paths: args, Staged: true})
	if err != nil || len(report.Findings) == 0 {
		return err
	}
	return a.conclude(m, manager.Fixed{Report: report}, reportStyle{format: formatText, paths: []string{root}})
}

func (a *app) runScript(cmd *cobra.Command, path string) error {
	script := exec.CommandContext(cmd.Context(), "sh", path)
	script.Stdin, script.Stdout, script.Stderr = a.in, a.out.raw, a.log.raw
	if program, err := os.Executable(); err == nil {
		script.Env = append(os.Environ(), "SKILLS_MANAGER="+program)
	}
	if err := script.Run(); err != nil {
		return fault.At(path, 0, "refused the commit: %w", err)
	}
	return nil
}
