package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
)

// otherNames are the words that people bring from other managers.
var otherNames = map[string][]string{
	"apply": {"install", "enable"}, "remove": {"uninstall", "disable", "delete", "rm"}, "list-skills": {"ls"},
	"new": {"create"}, "sync": {"push", "pull", "publish"}, "update": {"upgrade"}, "validate": {"check", "lint", "audit"},
}

// explainUsage words cobra's answers to a wrong call as our own errors are worded, and folds help to 80 columns.
func explainUsage(root *cobra.Command) {
	root.SetUsageTemplate(strings.NewReplacer(".FlagUsages ", ".FlagUsagesWrapped 80 ", "more information about a command", "more").Replace(root.UsageTemplate()))
	root.SetFlagErrorFunc(suggestFlag)
	explainArguments(root)
	for _, cmd := range root.Commands() {
		cmd.SuggestFor = otherNames[cmd.Name()]
	}
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Example = "  skills-manager help apply"
	help.Args = func(_ *cobra.Command, args []string) error {
		_, _, err := root.Find(args)
		return err
	}
}

// explainArguments makes a wrong number of arguments an error that names those wanted.
func explainArguments(cmd *cobra.Command) {
	for _, child := range cmd.Commands() {
		explainArguments(child)
	}
	accept := cmd.Args
	if accept == nil {
		return
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if accept(cmd, args) == nil {
			return nil
		}
		_, name, _ := strings.Cut(cmd.CommandPath(), " ")
		_, wanted, takesAny := strings.Cut(cmd.Use, " ")
		switch {
		case !takesAny:
			return fault.Usage("%s takes no arguments, but got %q", name, args[0])
		case len(args) == 0:
			return fault.Usage("%s needs %s", name, wanted)
		}
		return fault.Usage("%s takes %s, but got %s", name, wanted, text.Count(len(args), "argument"))
	}
}

func suggestFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok || unknown.GetSpecifiedShortnames() != "" {
		return err
	}
	var known []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if !f.Hidden {
			known = append(known, f.Name)
		}
	})
	if meant := text.Suggest(unknown.GetSpecifiedName(), known); meant != "" {
		return fault.Usage("%w; did you mean --%s?", err, meant)
	}
	return err
}

// inlineSuggestions folds cobra's list of similar commands into the error's one line.
func inlineSuggestions(message string) string {
	message, similar, found := strings.Cut(message, "\n\nDid you mean this?\n")
	if !found {
		return message
	}
	return message + "; did you mean " + strings.Join(strings.Fields(similar), " or ") + "?"
}
