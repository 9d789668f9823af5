package cli

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestHelpHasAnExampleAndFits80Columns(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		if cmd.Example == "" {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		if cmd.Name() == "completion" { // Its text is cobra's.
			return
		}
		// An example may be longer, since it is copied whole.
		help := cmd.Short + "\n" + cmd.Long + "\n" + strings.Replace(cmd.UsageString(), cmd.Example, "", 1)
		for line := range strings.SplitSeq(help, "\n") {
			if cells(line) > 80 {
				t.Errorf("%s: too wide: %s", cmd.CommandPath(), line)
			}
		}
		for _, child := range cmd.Commands() {
			visit(child)
		}
	}
	visit(Root())
}

func TestACommandIsNeverFolded(t *testing.T) {
	for text, want := range map[string][]string{
		"run `apply --force`, then": {"run", "`apply --force`,", "then"},
		"a stray ` mark":            {"a", "stray", "`", "mark"},
	} {
		if got := words(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
