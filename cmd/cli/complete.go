package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
)

// complete offers names, also after a comma. A failure offers none.
func (a *app) complete(typed string, list func(*manager.Manager) [][2]string) ([]string, cobra.ShellCompDirective) {
	var offers []string
	head := typed[:strings.LastIndex(typed, ",")+1]
	if m, err := a.manager(); err == nil {
		for _, item := range list(m) {
			if strings.HasPrefix(head+item[0], typed) && item[0] == text.OneLine(text.Clean(item[0])) {
				offers = append(offers, cobra.CompletionWithDesc(head+item[0], text.Cut(text.OneLine(text.Clean(item[1])), 60)))
			}
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}

func (a *app) completeSkills(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return a.complete(typed, func(m *manager.Manager) (items [][2]string) {
		infos, _ := m.ListSkills(manager.SkillFilter{})
		for _, info := range infos {
			items = append(items, [2]string{info.ID, info.Description})
		}
		return items
	})
}

func (a *app) completeTools(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return a.complete(typed, func(m *manager.Manager) (items [][2]string) {
		if list, err := m.ListTools(false); err == nil {
			for _, info := range append(list.Tools, list.Conventions...) {
				items = append(items, [2]string{info.ID, info.Name})
			}
		}
		return items
	})
}

func (a *app) completeProfiles(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return a.complete(typed, func(m *manager.Manager) (items [][2]string) {
		infos, _ := m.Profiles()
		for _, info := range infos {
			items = append(items, [2]string{info.Name, info.Description})
		}
		return items
	})
}

// profileFlag adds --profile, with completion.
func (a *app) profileFlag(cmd *cobra.Command, names *[]string, usage string) {
	cmd.Flags().Var(&nameList{names: names}, "profile", usage)
	_ = cmd.RegisterFlagCompletionFunc("profile", a.completeProfiles)
}
