package cli

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/text"
)

func (a *app) addCommand() *cobra.Command {
	var req manager.AddRequest
	var list bool
	cmd := &cobra.Command{
		Use:   "add SOURCE",
		Short: "Copy other people's skills into your library",
		Long: `Audits skills, copies them into the library, pins their origin in skills.lock
and applies them. SOURCE is owner/repo, owner/repo@skill, a folder's web page,
any git URL, a local folder, or a skill of another library (NAME or
LIBRARY@NAME). Add #REF for a branch, tag or commit.`,
		Example: `  skills-manager add owner/repo --list
  skills-manager add owner/repo --skill pdf --skill xlsx
  skills-manager add git@example.com:acme/tools.git#v2 --all
  skills-manager add code-reviewer --project`,
		Args: cobra.ExactArgs(1),
		RunE: a.with(func(cmd *cobra.Command, m *manager.Manager, args []string) error {
			if req.Source = args[0]; list {
				offers, err := m.ListSource(cmd.Context(), req.Source, req.Network)
				if err != nil {
					return err
				}
				return a.show(map[string][]source.Offer{"skills": offers}, func(out *printer) { out.table(offerRows(offers, false)) })
			}
			if a.interactive() {
				req.Pick = a.pickOffers
			}
			result, err := m.Add(cmd.Context(), req)
			return a.finish(result, result.Outcome, req.Mode, err)
		}),
	}
	cmd.Flags().StringSliceVar(&req.Skills, "skill", nil, "take the skill or plugin `NAME` (repeatable)")
	cmd.Flags().BoolVar(&req.All, "all", false, "take every skill")
	cmd.Flags().StringVar(&req.As, "as", "", "call the skill `NAME` in the library")
	cmd.Flags().BoolVar(&list, "list", false, "show what the source holds, and take nothing")
	cmd.Flags().StringVar(&req.Team, "team", "", "copy into the team library `NAME`")
	cmd.MarkFlagsMutuallyExclusive("skill", "all")
	previewFlags(cmd, &req.Mode)
	a.networkFlag(cmd, &req.Network)
	return cmd
}

func offerRows(offers []source.Offer, numbered bool) (rows [][]styled) {
	hasPlugins := slices.ContainsFunc(offers, func(o source.Offer) bool { return o.Plugin != "" })
	for i, offer := range offers {
		var row []styled
		if numbered {
			row = append(row, dim.of("%d", i+1))
		}
		row = append(row, bold.of("%s", offer.Name), dim.of("%s", cmp.Or(offer.Elsewhere, offer.Path, ".")))
		if hasPlugins {
			row = append(row, cyan.of("%s", offer.Plugin))
		}
		rows = append(rows, append(row, cell(offer.Description)))
	}
	return rows
}

// pickOffers asks until the answer is understood. An empty answer takes nothing.
func (a *app) pickOffers(offers []source.Offer) ([]source.Offer, error) {
	a.log.table(offerRows(offers, true))
	for {
		answer, err := a.ask("Which skills? Numbers, ranges (2-5), names or all:")
		if err != nil {
			return nil, err
		}
		picked, err := parsePicks(answer, offers)
		if err == nil {
			return picked, nil
		}
		a.log.problem("error", fault.From(err))
	}
}

func parsePicks(answer string, offers []source.Offer) (picked []source.Offer, err error) {
	names := make([]string, len(offers))
	for i, offer := range offers {
		names[i] = offer.Name
	}
	for _, word := range strings.Fields(strings.ToLower(strings.ReplaceAll(answer, ",", " "))) {
		from, to, _ := strings.Cut(word, "-")
		first, _ := strconv.Atoi(from) // 0 is no offer's number
		last, _ := strconv.Atoi(cmp.Or(to, from))
		switch i := slices.Index(names, word); {
		case i >= 0:
			picked = append(picked, offers[i])
		case word == "all":
			return offers, nil
		case 1 <= first && first <= last && last <= len(offers):
			picked = append(picked, offers[first-1:last]...)
		default:
			return nil, fault.New("%q is not on the list%s", word, text.DidYouMean(word, names))
		}
	}
	return picked, nil
}
