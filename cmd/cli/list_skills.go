package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) listSkillsCommand() *cobra.Command {
	var filter manager.SkillFilter
	var declared bool
	cmd := &cobra.Command{
		Use:     "list-skills",
		Aliases: []string{"list"},
		Short:   "List the skills of every library",
		Example: "  skills-manager list\n  skills-manager list --layer personal --tag testing",
		Args:    cobra.NoArgs,
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, _ []string) error {
			if declared {
				return a.listDeclaredTools(m, filter)
			}
			infos, err := m.ListSkills(filter)
			if err != nil {
				return err
			}
			result := struct {
				Skills []manager.SkillInfo `json:"skills"`
			}{infos}
			return a.show(result, func(*printer) { a.printSkills(infos) })
		}),
	}
	cmd.Flags().StringVar(&filter.Tag, "tag", "", "only skills with this `TAG`")
	cmd.Flags().StringVar(&filter.Layer, "layer", "", "only this `LAYER`: bundled, team, personal or project")
	cmd.Flags().StringVar(&filter.Profile, "profile", "", "only what this `PROFILE` selects")
	cmd.Flags().BoolVar(&declared, "tools", false, "list the tools that skills declare")
	_ = cmd.RegisterFlagCompletionFunc("profile", a.completeProfiles)
	return cmd
}

func (a *app) printSkills(infos []manager.SkillInfo) {
	if len(infos) == 0 {
		a.log.line("No skill matches.")
		return
	}
	a.out.table(skillRows(infos))
}

func skillRows(infos []manager.SkillInfo) [][]styled {
	rows := [][]styled{header("SKILL", "LAYER", "DESCRIPTION")}
	for _, info := range infos {
		row := []styled{cell(info.ID), dim.of("%s", layerOf(info.Origin)), cell(info.Description)}
		if info.Error != nil {
			row[2] = red.of("cannot be read: %s", info.Error.Error())
		}
		rows = append(rows, row)
	}
	return rows
}

func layerOf(o manager.Origin) string {
	layer := string(o.Layer)
	if o.Library != layer {
		layer += ":" + o.Library
	}
	if o.Shadows != nil {
		layer += " (shadows " + strings.Join(o.Shadows, ", ") + ")"
	}
	return layer
}

// listDeclaredTools is `list-skills --tools`.
func (a *app) listDeclaredTools(m *manager.Manager, filter manager.SkillFilter) error {
	groups, err := m.DeclaredTools(filter)
	if err != nil {
		return err
	}
	result := struct {
		Skills []manager.SkillTools `json:"skills"`
	}{groups}
	return a.show(result, func(out *printer) {
		rows := [][]styled{header("SKILL", "TOOL", "RUN BY", "DESCRIPTION")}
		for _, group := range groups {
			name := group.Skill
			for _, tool := range group.Tools {
				runner := "host"
				if tool.Runnable {
					runner = "handler"
				}
				rows, name = append(rows, []styled{cell(name), cell(tool.Name), dim.of("%s", runner), cell(tool.Description)}), ""
			}
		}
		if len(groups) == 0 {
			a.log.line("No skill declares a tool.")
		} else {
			out.table(rows)
		}
	})
}
