package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/manager"
)

func (a *app) searchCommand() *cobra.Command {
	var limit int
	cmd := &cobra.Command{
		Use:     "search QUERY",
		Short:   "Find skills by words or by a task",
		Long:    "Ranks the skills of every library by name, tags, description and instructions,\nin English and Chinese.",
		Example: "  skills-manager search write unit tests\n  skills-manager search 单元测试 --limit 3",
		Args:    cobra.MinimumNArgs(1),
		RunE: a.with(func(_ *cobra.Command, m *manager.Manager, args []string) error {
			if limit < 0 {
				return fault.Usage("--limit cannot be negative")
			}
			result, err := m.Search(strings.Join(args, " "), limit)
			if err != nil {
				return err
			}
			for _, problem := range result.Problems[:min(len(result.Problems), listLimit)] {
				a.log.problem("warning", fault.From(problem))
			}
			return a.show(result, func(*printer) {
				var infos []manager.SkillInfo
				for _, hit := range result.Skills {
					infos = append(infos, hit.SkillInfo)
				}
				a.printSkills(infos)
			})
		}),
	}
	cmd.Flags().IntVarP(&limit, "limit", "n", 10, "show at most `N` skills; 0 shows all")
	return cmd
}
