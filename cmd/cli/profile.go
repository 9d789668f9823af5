package cli

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
)

func (a *app) profileCommand() *cobra.Command {
	return parent(&cobra.Command{
		Use:     "profile",
		Short:   "Choose which skills go to which tools",
		Example: "  skills-manager profile list\n  skills-manager profile use backend",
	}, a.profileListCommand(), a.profileShowCommand(), a.profileNewCommand(), a.profileUseCommand(),
		a.profileChangeCommand("add", "Add skills, globs or tags to a profile"),
		a.profileChangeCommand("remove", "Take skills, globs or tags out of a profile"))
}

func (a *app) profileListCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the profiles; * marks the active ones",
		Example: "  skills-manager profile list",
		Args:    cobra.NoArgs,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, _ []string) error {
			infos, err := m.Profiles()
			if err != nil {
				return err
			}
			result := struct {
				Profiles []manager.ProfileInfo `json:"profiles"`
			}{infos}
			return a.show(result, func(out *printer) {
				rows := [][]styled{header("", "PROFILE", "LAYER", "SKILLS", "DESCRIPTION")}
				for _, p := range infos {
					row := []styled{cell(""), cell(p.Name), dim.of("%s", p.Layer), plain.of("%d", len(p.Skills)), cell(p.Description)}
					if p.Active {
						row[0] = green.of("*")
					}
					if p.Error != nil {
						row[4] = red.of("broken: %s", p.Error.Error())
					}
					rows = append(rows, row)
				}
				out.table(rows)
			})
		}),
	}
}

func (a *app) profileShowCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "show [PROFILE]",
		Short:             "Show what a profile selects",
		Example:           "  skills-manager profile show starter",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeProfiles,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, args []string) error {
			chosen, err := m.Selection()
			if err != nil {
				return err
			}
			p, err := m.ShowProfile(append(args, chosen.Profiles...)[0])
			if err != nil {
				return err
			}
			return a.show(p, func(out *printer) {
				const most = 100
				fields := [][2]string{
					{"description", p.Description}, {"file", p.Path}, {"extends", text.List(p.Extends, most)},
					{"tools", "every detected tool"}, {"skills", text.List(p.Skills, most)},
				}
				if p.Tools != nil || a.project {
					fields[3][1] = cmp.Or(text.List(p.Tools, most), "none")
				}
				for _, id := range slices.Sorted(maps.Keys(p.PerTool)) {
					fields = append(fields, [2]string{"for " + id + " ", text.List(p.PerTool[id], most)})
				}
				if p.Budget > 0 {
					fields = append(fields, [2]string{"budget", strconv.Itoa(p.Budget) + " tokens"})
				}
				out.line("%s", bold.of("%s", p.Name))
				printFields(out, fields)
			})
		}),
	}
}

func (a *app) profileNewCommand() *cobra.Command {
	var req manager.NewProfileRequest
	cmd := &cobra.Command{
		Use:     "new PROFILE [SKILL...]",
		Short:   "Create a profile",
		Example: `  skills-manager profile new web --extends starter --skills "react-*,tag:css"`,
		Args:    cobra.MinimumNArgs(1),
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, args []string) error {
			req.Name, req.Skills = args[0], append(req.Skills, patternsIn(args[1:])...)
			outcome, err := m.NewProfile(req)
			then := m.Command("profile use " + req.Name)
			if req.Team != "" {
				then = m.Command("sync") + ", then " + then
			}
			return a.next(req.Mode, a.finish(outcome, outcome, req.Mode, err), "%s", then)
		}),
	}
	cmd.Flags().StringVarP(&req.Description, "description", "d", "", "what it is for")
	cmd.Flags().Var(&nameList{names: &req.Extends}, "extends", "profiles to build on")
	cmd.Flags().Var(&nameList{names: &req.Skills}, "skills", "names, globs or tag:TAG")
	cmd.Flags().StringVar(&req.Team, "team", "", "write it in the team library `NAME`")
	a.toolsFlag(cmd, &req.Tools, "its tools; without this, every detected one")
	previewFlags(cmd, &req.Mode)
	return cmd
}

func (a *app) profileUseCommand() *cobra.Command {
	var req manager.ApplyRequest
	cmd := &cobra.Command{
		Use:               "use PROFILE...",
		Short:             "Switch profiles: install and prune in one step",
		Example:           "  skills-manager profile use backend reviewer\n  skills-manager profile use default --reset",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: a.completeProfiles,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, args []string) error {
			for _, arg := range args {
				if err := (&nameList{names: &req.Profiles}).Set(arg); err != nil {
					return err
				}
			}
			outcome, err := m.Apply(req)
			return a.finish(outcome, outcome, req.Mode, err)
		}),
	}
	cmd.Flags().BoolVar(&req.Reset, "reset", false, "also drop your overrides")
	cmd.Flags().BoolVar(&req.Force, "force", false, "back up what is in the way, then replace it")
	previewFlags(cmd, &req.Mode)
	return cmd
}

func (a *app) profileChangeCommand(verb, short string) *cobra.Command {
	req := manager.ChangeProfileRequest{Remove: verb == "remove"}
	cmd := &cobra.Command{
		Use:     verb + " PROFILE SKILL...",
		Short:   short,
		Example: "  skills-manager profile " + verb + " default code-reviewer\n  skills-manager profile " + verb + " backend deploy --tool codex",
		Args:    cobra.MinimumNArgs(2),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return a.completeProfiles(cmd, args, typed)
			}
			return a.completeSkills(cmd, args, typed)
		},
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, args []string) error {
			if req.Profile, req.Skills = args[0], patternsIn(args[1:]); req.Skills == nil {
				return fault.Usage("name at least one skill, glob or tag")
			}
			outcome, err := m.ChangeProfile(req)
			if err = a.finish(outcome, outcome, req.Mode, err); err != nil || len(outcome.Changes) == 0 {
				return err
			}
			return a.next(req.Mode, nil, "%s", afterChanging(m, outcome.Changes[0].Path))
		}),
	}
	cmd.Flags().StringVar(&req.Tool, "tool", "", "only for this `TOOL`")
	_ = cmd.RegisterFlagCompletionFunc("tool", a.completeTools)
	previewFlags(cmd, &req.Mode)
	return cmd
}

// patternsIn splits arguments at commas only, since a tag may hold a space.
func patternsIn(args []string) []string { return text.SplitList(strings.Join(args, ",")) }
