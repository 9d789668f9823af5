// Package cli is the command line: a file for each command, thin over core/manager.
package cli

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
)

// The exit codes, besides 0.
const (
	exitFailed  = 1
	exitUsage   = 2
	exitPending = 3
)

// exit ends a command that has already said all there is to say.
type exit int

func (exit) Error() string { return "exit" }

// Main runs the command line of this process and returns its exit code.
func Main() int {
	paceCollection()
	a := newApp(os.Stdin, os.Stdout, os.Stderr)
	return a.run(context.Background(), os.Args[1:])
}

// Root returns the command tree, for generating the reference.
func Root() *cobra.Command { return newApp(os.Stdin, os.Stdout, os.Stderr).root() }

func (a *app) run(ctx context.Context, args []string) int {
	root := a.root()
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	defer a.flush()
	if code, said := errors.AsType[exit](err); said || err == nil {
		// A result that could not be written is a failure, whatever the command made of it.
		if err = a.out.flush(); err == nil {
			return int(code)
		}
	}
	problem := fault.From(err)
	// Whatever stops a command from starting is in how it was called.
	if !a.started {
		problem.Usage, problem.Cause = true, inlineSuggestions(problem.Cause)
		a.json = a.json || slices.Contains(args, "--json") || slices.Contains(args, "--json=true")
	}
	if problem.Usage && problem.Hint == "" {
		problem.Hint = cmd.CommandPath() + " --help"
	}
	if a.json {
		a.out.json(struct {
			Error *fault.Error `json:"error"`
		}{problem})
	}
	a.log.problem("error", problem)
	if problem.Usage {
		return exitUsage
	}
	return exitFailed
}

// start makes the last checks of a call, which cobra would make only afterwards or not at all.
func (a *app) start(cmd *cobra.Command, _ []string) error {
	if err := cmd.ValidateFlagGroups(); err != nil {
		return err
	}
	// An unset variable in a script must not select another library.
	if library := a.flags.Lookup("library"); library.Changed && library.Value.String() == "" {
		return fault.Usage("--library needs a folder")
	}
	a.started = true
	return nil
}

func (a *app) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "skills-manager",
		Short: "Write a skill once; every AI coding tool sees it",
		Long: `Keeps one git-backed library of skills and renders it into each AI coding
tool's own folder and format. Nothing of yours is overwritten, and every
change can be previewed and undone.`,
		Example: `  skills-manager init
  skills-manager apply --profile default,starter --preview
  skills-manager why code-reviewer`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: a.start,
	}
	a.versionFlag(root)
	root.SetIn(a.in)
	root.SetOut(a.out.raw)
	root.SetErr(a.log.raw)
	root.SetGlobalNormalizationFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "dry-run" {
			name = "preview"
		}
		return pflag.NormalizedName(name)
	})
	a.flags = root.PersistentFlags()
	a.flags.BoolVarP(&a.project, "project", "p", false, "work on the project that holds this folder")
	a.flags.String("library", "", "use `DIR` as the personal library")
	a.flags.BoolVar(&a.json, "json", false, "print the result as JSON")
	groups := []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Set up", []*cobra.Command{a.initCommand(), a.listToolsCommand(), a.configCommand(), a.doctorCommand(), a.versionCommand()}},
		{"Write", []*cobra.Command{a.newCommand(), a.editCommand(), a.listSkillsCommand(), a.showCommand(), a.searchCommand(), a.validateCommand(), a.hookCommand()}},
		{"Install", []*cobra.Command{
			a.applyCommand(), a.removeCommand(), a.statusCommand(), a.whyCommand(), a.undoCommand(), a.watchCommand(), a.reloadCommand(), a.clearCacheCommand(),
		}},
		{"Choose", []*cobra.Command{a.profileCommand(), a.budgetCommand()}},
		{"Share", []*cobra.Command{a.syncCommand(), a.libraryCommand(), a.addCommand(), a.updateCommand(), a.logCommand(), a.rollbackCommand(), a.trustCommand()}},
		{"Move in and out", []*cobra.Command{a.importCommand(), a.collectCommand(), a.exportCommand()}},
		{"Serve", []*cobra.Command{a.mcpCommand(), a.uiCommand(), a.renderCommand(), a.runCommand()}},
	}
	for _, group := range groups {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title + ":"})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	root.SetCompletionCommandGroupID("Set up")
	root.SetHelpCommandGroupID("Set up")
	// Left to itself, cobra answers a mistyped shell name with help and success.
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Example, completion.Args = "  source <(skills-manager completion bash)", nil
	parent(completion)
	explainUsage(root)
	return root
}

// parent makes a command one that only holds others, and that refuses an unknown one.
func parent(cmd *cobra.Command, children ...*cobra.Command) *cobra.Command {
	cmd.AddCommand(children...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var names []string
		for _, child := range cmd.Commands() {
			names = append(names, child.Name())
		}
		if len(args) == 0 {
			return fault.Usage("%s needs one of: %s", cmd.Name(), strings.Join(names, ", "))
		}
		return fault.Usage("unknown command %q for %s%s", args[0], cmd.Name(), text.DidYouMean(args[0], names))
	}
	return cmd
}
