package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/spf13/viper"
	"golang.org/x/term"

	"github.com/skills-manager/skills-manager/adapters"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/machine"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/hooks"
	"github.com/skills-manager/skills-manager/profiles"
	"github.com/skills-manager/skills-manager/skills"
)

// app is what every command shares: the streams and the global flags.
type app struct {
	in *os.File
	// out takes data, and log everything else.
	out, log *printer

	flags         *pflag.FlagSet
	project, json bool
	// started is true once the arguments have been accepted.
	started bool
}

func newApp(in, out, log *os.File) *app {
	a := &app{in: in, out: newPrinter(out), log: newPrinter(log)}
	a.log.after = a.out
	return a
}

func (a *app) flush() { a.out.flush() }

// manager opens the scope that the flags ask for. Commands that never call it read nothing.
func (a *app) manager() (*manager.Manager, error) {
	here, err := machine.Current()
	if err != nil {
		return nil, err
	}
	a.out.shorten, a.log.shorten = here.Short, here.Short
	return manager.Open(manager.Options{
		Machine: here, Project: a.project, Table: adapters.Table{}, Hooks: hooks.Git{},
		BundledSkills: skills.FS, BundledProfiles: profiles.FS, Build: buildID(), Progress: a.log.progress(),
		Settings: func() (machine.Settings, error) { return a.settings(here) },
	})
}

// with gives a command's body a manager.
func (a *app) with(body func(cmd *cobra.Command, m *manager.Manager, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		m, err := a.manager()
		if err != nil {
			return err
		}
		return body(cmd, m, args)
	}
}

// settings layers the flat settings: flag, then variable, then file.
func (a *app) settings(here *machine.Machine) (machine.Settings, error) {
	s, err := here.LoadSettings()
	if err != nil {
		return s, err
	}
	v := viper.New()
	v.SetDefault("library", s.Library)
	v.SetDefault("mode", s.Mode)
	v.MustBindEnv("library", "SKILLS_MANAGER_HOME")
	v.MustBindEnv("mode", "SKILLS_MANAGER_MODE")
	if err := v.BindPFlag("library", a.flags.Lookup("library")); err != nil {
		return s, err
	}
	s.Library, s.Mode = v.GetString("library"), strings.ToLower(v.GetString("mode"))
	if s.Mode != "" && s.Mode != machine.ModeCopy && s.Mode != machine.ModeLink {
		return s, fault.New("SKILLS_MANAGER_MODE is %q, but must be copy or link", s.Mode)
	}
	return s, nil
}

// buildID tells this executable from any other, released or not.
func buildID() string {
	path, _ := os.Executable()
	info, _ := tree.Stat(path)
	return fmt.Sprint(version(), info.Size, info.Modified)
}

// show prints a result: as JSON if that was asked for, else as the text that a function writes.
func (a *app) show(result any, asText func(out *printer)) error {
	if a.json {
		a.out.json(result)
	} else {
		asText(a.out)
	}
	return a.out.flush()
}

// interactive reports whether there is somebody to ask.
func (a *app) interactive() bool { return term.IsTerminal(int(a.in.Fd())) && a.log.terminal }

// confirm asks a yes-or-no question. Without a terminal it fails, and names the flag that answers it.
func (a *app) confirm(question, flag string) (bool, error) {
	if !a.interactive() {
		return false, fault.New("%s There is no terminal to ask on", question).Next("add %s", flag)
	}
	answer, err := a.ask(question + " [y/N]")
	return strings.EqualFold(answer, "y") || strings.EqualFold(answer, "yes"), err
}

// ask reads one line. Call it only when interactive.
func (a *app) ask(question string) (string, error) {
	a.log.printf("%s ", question)
	answer, err := bufio.NewReader(a.in).ReadString('\n')
	if err == io.EOF {
		err = nil
	}
	return strings.TrimSpace(answer), err
}

// previewFlags adds --preview and --diff to a command that changes something.
func previewFlags(cmd *cobra.Command, mode *manager.Mode) {
	cmd.Flags().BoolVar(&mode.Preview, "preview", false, "show what would change, and change nothing (also --dry-run)")
	cmd.Flags().BoolVar(&mode.AllDiffs, "diff", false, "with --preview, show every change and diff in full")
}

// toolsFlag adds --tools, also spelt --tool, with completion. An empty list is refused, because it would mean every tool.
func (a *app) toolsFlag(cmd *cobra.Command, tools *[]string, usage string) {
	for _, name := range []string{"tools", "tool"} {
		cmd.Flags().Var(&nameList{names: tools}, name, usage)
		_ = cmd.RegisterFlagCompletionFunc(name, a.completeTools)
	}
	cmd.Flag("tool").Hidden = true
}

// nameList is a flag that takes names, separated by commas or repeated.
type nameList struct{ names *[]string }

func (l *nameList) String() string { return strings.Join(*l.names, ",") }

func (*nameList) Type() string { return "names" }

func (l *nameList) Set(value string) error {
	names := strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' })
	if len(names) == 0 {
		return fault.Usage("it needs at least one name")
	}
	*l.names = append(*l.names, names...)
	return nil
}
