package plan

import (
	"slices"

	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
)

// entryTokens is the punctuation and path around one entry of a listing, or one index line.
const entryTokens = 8

// Cost estimates what one skill adds to every prompt of one tool.
type Cost struct {
	Skill  string `json:"skill"`
	Tokens int    `json:"tokens"`
	// FullText is true when the tokens are the skill's text, and not its entry in a listing.
	FullText  bool `json:"full_text,omitempty"`
	Unmanaged bool `json:"unmanaged,omitempty"`
}

// Costs visits what the target at an index always loads once the plan is carried out, leaks included.
func (p *Plan) Costs(target int, visit func(Cost)) {
	t := p.Targets[target]
	for _, row := range p.Rows {
		if row.Layout == nil {
			continue
		}
		listed := false
		for _, d := range row.Layout.Sees[target] {
			e := row.Entry
			cost := Cost{Skill: e.ID}
			switch {
			case d.Kind == tool.Skills && listed && t.NameClash != "both":
			case d.Kind == tool.Skills:
				cost.Tokens, listed = listingTokens(t.Tool, e), true
			case !t.AlwaysLoads(e.Activation, d.Kind):
			case slices.Contains(row.brief, d):
				cost.Tokens, cost.FullText = e.DescriptionTokens+3*entryTokens, true
			default:
				cost.Tokens, cost.FullText = e.TextTokens, true
			}
			if cost.Tokens > 0 {
				visit(cost)
			}
		}
	}
	for _, e := range p.UnmanagedFor(target) {
		if tokens := listingTokens(t.Tool, e); tokens > 0 {
			visit(Cost{Skill: e.ID, Tokens: tokens, Unmanaged: true})
		}
	}
}

func listingTokens(t *tool.Tool, e *library.Entry) int {
	name := (len(e.ID) + 3) / 4
	switch {
	case e.Activation == skill.Manual && t.ManualOnly.File != "":
		return 0
	case t.Limits.NamesOnly:
		return name + 1
	}
	return name + e.DescriptionTokens + entryTokens
}
