package manager

import (
	"cmp"
	"slices"

	"github.com/skills-manager/skills-manager/core/plan"
)

// ToolBudget estimates what skills add to every prompt of one tool.
type ToolBudget struct {
	Tool   string `json:"id"`
	Skills int    `json:"skills"`
	// Tokens is all of it, and ListingTokens the part that is names and descriptions.
	Tokens        int `json:"estimated_tokens"`
	ListingTokens int `json:"estimated_listing_tokens"`
	// ToolLimit bounds the listing, for the reason in LimitBasis. ProfileLimit bounds all. Zero means none.
	ToolLimit    int    `json:"tool_limit,omitempty"`
	LimitBasis   string `json:"tool_limit_basis,omitempty"`
	ProfileLimit int    `json:"profile_limit,omitempty"`
	Over         bool   `json:"over"`
	// Largest is the skills that cost most, or that weigh most on a limit that is passed. Cut is how many of them must go to fit.
	Largest []plan.Cost `json:"largest"`
	Cut     int         `json:"cut,omitempty"`
}

// ListingBinds reports whether the tool's limit is the one that is more used up.
func (b ToolBudget) ListingBinds() bool {
	return b.ToolLimit > 0 && (b.ProfileLimit == 0 || max(b.ListingTokens, 1)*b.ProfileLimit >= max(b.Tokens, 1)*b.ToolLimit)
}

// Limit is the limit that is more used up, or 0.
func (b ToolBudget) Limit() int {
	if b.ListingBinds() {
		return b.ToolLimit
	}
	return b.ProfileLimit
}

// Counted is the tokens that count against Limit.
func (b ToolBudget) Counted() int {
	if b.ListingBinds() {
		return b.ListingTokens
	}
	return b.Tokens
}

func (b ToolBudget) exceeds(all, listing int) bool {
	return b.ToolLimit > 0 && listing > b.ToolLimit || b.ProfileLimit > 0 && all > b.ProfileLimit
}

// Budget estimates each tool's always-loaded tokens under the current selection, or under some profiles.
func (m *Manager) Budget(profiles, tools []string, largest int) ([]ToolBudget, error) {
	p, err := m.readOnlyPlanner(profiles)
	if err != nil {
		return nil, err
	}
	only, err := p.toolIDs(tools)
	if err != nil {
		return nil, err
	}
	// Costs come from the layouts alone, so no row needs comparing with the disk.
	p.skills = []string{}
	for _, id := range only {
		p.assume(id)
	}
	budgets := p.budgets(p.build(), largest)
	p.cache.Save()
	return slices.DeleteFunc(budgets, func(b ToolBudget) bool { return only != nil && !slices.Contains(only, b.Tool) }), nil
}

func (p *planner) budgets(built *plan.Plan, largest int) []ToolBudget {
	budgets := []ToolBudget{}
	var costs []plan.Cost
	for i, t := range built.Targets {
		if p.only != nil && !slices.Contains(p.only, t.ID) {
			continue
		}
		b := ToolBudget{Tool: t.ID, ToolLimit: t.Limits.ListingTokens, LimitBasis: t.Limits.Listing, ProfileLimit: p.selector.Budget(t.ID)}
		costs = costs[:0]
		built.Costs(i, func(c plan.Cost) {
			costs = append(costs, c)
			if b.Tokens += c.Tokens; !c.FullText {
				b.ListingTokens += c.Tokens
			}
		})
		if len(costs) == 0 && !p.selector.Serves(t.ID, t.Detected != "") {
			continue
		}
		b.rank(costs, largest)
		budgets = append(budgets, b)
	}
	return budgets
}

// rank finds the skills that cost most, and how many of them must go.
func (b *ToolBudget) rank(costs []plan.Cost, largest int) {
	b.Skills, b.Over = len(costs), b.exceeds(b.Tokens, b.ListingTokens)
	// When only the listing is too long, no always-on text is to blame.
	if b.Over && !b.exceeds(b.Tokens, 0) {
		costs = slices.DeleteFunc(costs, func(c plan.Cost) bool { return c.FullText })
	}
	slices.SortFunc(costs, func(a, b plan.Cost) int {
		if a.Tokens != b.Tokens {
			return b.Tokens - a.Tokens
		}
		return cmp.Compare(a.Skill, b.Skill)
	})
	b.Largest = append([]plan.Cost{}, costs[:min(largest, len(costs))]...)
	for all, listing := b.Tokens, b.ListingTokens; b.exceeds(all, listing); b.Cut++ {
		if all -= costs[b.Cut].Tokens; !costs[b.Cut].FullText {
			listing -= costs[b.Cut].Tokens
		}
	}
}
