package manager

import (
	"fmt"
	"maps"
	"slices"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/text"
)

// safeguard keeps what is installed wherever the libraries do not tell the whole truth.
func (p *planner) safeguard(rows []*plan.Row) {
	libraries := map[string]*library.Library{}
	unreadable := false
	for _, l := range p.Stack.Libraries {
		libraries[l.Origin()] = l
		for _, err := range l.Problems {
			unreadable = true
			p.problems = append(p.problems, plan.Problem{Error: fault.From(err)})
		}
	}
	orphans := map[string][]string{}
	for _, row := range rows {
		items := p.record.Skills[row.Name]
		if len(items) == 0 || row.Skip || p.released[row.Name] || p.released[items[0].Library] {
			continue
		}
		origin := libraries[items[0].Library]
		replaced := row.Entry != nil && (row.Entry.Library == origin || row.Entry.Library == p.Top())
		switch path := p.Unfinished(row.Name); {
		case replaced:
		case path != "":
			row.Frozen = true
			problem := fault.At(path, 0, "has no SKILL.md or skill.yaml now, so the installed copies stay").Next("restore it, or run `%s`", p.Command("remove "+row.Name))
			p.problems = append(p.problems, plan.Problem{Skill: row.Name, Error: problem})
		case origin == nil || len(origin.Skills) == 0 || len(origin.Problems) > 0:
			row.Frozen = true
			orphans[items[0].Library] = append(orphans[items[0].Library], row.Name)
		}
	}
	for _, origin := range slices.Sorted(maps.Keys(orphans)) {
		names, letGo := text.List(orphans[origin], 3), p.Command("remove "+orphans[origin][0])
		cause := "is not one of the libraries in use"
		switch {
		case libraries[origin] != nil:
			// Its profiles may be gone with it, so the selection cannot be trusted either.
			cause, unreadable = "is missing, unreadable or empty", true
		case len(p.Top().Skills) > 0:
			// Another library was chosen on purpose.
			p.notes = append(p.notes, plan.Note{Kind: plan.Info, Message: fmt.Sprintf("%s %s, so its skills stay as they are: %s; let go with `%s`", origin, cause, names, letGo)})
			continue
		}
		problem := fault.At(origin, 0, "%s, so nothing of it is pruned: %s", cause, names).Next("restore the library, or let go with `%s`", letGo)
		p.problems = append(p.problems, plan.Problem{Error: problem})
	}
	for _, row := range rows {
		// A skill that cannot be read has no tags, so nothing says that it is unwanted.
		broken := row.Entry != nil && row.Entry.Err != nil && len(p.record.Skills[row.Name]) > 0
		if row.Released = p.released[row.Name]; !row.Released {
			row.NoPrune, row.Frozen = unreadable && !slices.Contains(row.Roles, plan.Want), row.Frozen || broken
		}
	}
}
