package manager

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/search"
)

// Explanation is the whole chain from a library to each tool.
type Explanation struct {
	Skill string `json:"skill"`
	Origin
	// Steps holds for every tool.
	Steps  []Step            `json:"steps"`
	Rivals []Rival           `json:"rivals"`
	Tools  []ToolExplanation `json:"tools"`
}

// Step is one link of the chain.
type Step struct {
	// Topic is library, selection, tool, folder, state, leak, duplicate, clash, activation, enable, budget, repair or requires.
	Topic string `json:"topic"`
	Text  string `json:"text"`
	// Problem marks what keeps the tool from using the skill as it should.
	Problem bool `json:"problem,omitempty"`
}

// Rival is a skill whose description competes for the same requests.
type Rival struct {
	Skill      string  `json:"skill"`
	Similarity float64 `json:"similarity"`
}

// ToolExplanation is the chain for one tool.
type ToolExplanation struct {
	Tool  string     `json:"id"`
	State plan.State `json:"state"`
	Steps []Step     `json:"steps"`
	// Fix is the command for the first problem.
	Fix string `json:"fix,omitempty"`
}

func (x *ToolExplanation) say(topic, format string, args ...any) {
	x.Steps = append(x.Steps, Step{Topic: topic, Text: fmt.Sprintf(format, args...)})
}

func (x *ToolExplanation) fault(topic, fix, format string, args ...any) {
	x.Steps = append(x.Steps, Step{Topic: topic, Text: fmt.Sprintf(format, args...), Problem: true})
	x.Fix = cmp.Or(x.Fix, fix)
}

// Why explains what some tools, or all that take part, see of a skill.
func (m *Manager) Why(name string, tools []string) (*Explanation, error) {
	p, err := m.readOnlyPlanner(nil)
	if err != nil {
		return nil, err
	}
	only, err := p.toolIDs(tools)
	if err != nil {
		return nil, err
	}
	e, missing := p.findSkill(name)
	if missing == nil {
		name = e.ID
	}
	p.skills = []string{name}
	built := p.build(only...)
	defer p.cache.Save()
	if missing != nil {
		return nil, p.whyMissing(name, built, missing)
	}
	x := &Explanation{Skill: e.ID, Origin: originOf(e), Steps: p.skillSteps(e), Rivals: p.rivals(e), Tools: []ToolExplanation{}}
	why := explainer{planner: p, built: built, row: built.Row(e.ID), entry: e, budgets: p.budgets(built, 0)}
	for i, t := range built.Targets {
		if only == nil || slices.Contains(only, t.ID) {
			x.Tools = append(x.Tools, why.tool(i))
		}
	}
	return x, nil
}

func (p *planner) whyMissing(name string, built *plan.Plan, unknown error) error {
	if items := p.record.Skills[name]; len(items) > 0 {
		return fault.At(items[0].Path, 0, "%s is installed, but no longer in any library", name).Next("%s", p.Command("remove "+name))
	}
	for _, entries := range built.Unmanaged {
		if i := slices.IndexFunc(entries, func(e *library.Entry) bool { return e.ID == name }); i >= 0 {
			return fault.At(entries[i].Path, 0, "%s is in no library; this copy is not managed", name).Next("%s", p.Command("import"))
		}
	}
	return unknown
}

func (p *planner) skillSteps(e *library.Entry) []Step {
	from := fmt.Sprintf("from the %s library", e.Library.Layer)
	if e.Library.Layer == library.Team {
		from += " " + e.Library.Name
	}
	if e.Path != "" {
		from += ": " + e.Path
	}
	if shadows := originOf(e).Shadows; shadows != nil {
		from += "; it shadows the one in " + strings.Join(shadows, " and ")
	}
	steps := []Step{{Topic: "library", Text: from}}
	if e.Err != nil {
		steps = append(steps, Step{Topic: "library", Text: "it cannot be read: " + e.Err.Error(), Problem: true})
	}
	if unmet := p.unmet(e.Requires); unmet != nil {
		steps = append(steps, Step{Topic: "requires", Text: "this machine lacks " + strings.Join(unmet, ", "), Problem: true})
	}
	if e.Handler != "" && e.Err == nil {
		if _, err := p.RunnableTools(e); err != nil {
			steps = append(steps, Step{Topic: "enable", Text: "its handler runs only after `" + p.Command("trust "+e.ID) + "`"})
		}
	}
	return steps
}

// rivalScore is the similarity from which a model may take one skill for another.
const rivalScore = 0.5

func (p *planner) rivals(e *library.Entry) []Rival {
	descriptions := make([]string, len(p.Skills))
	for i, other := range p.Skills {
		descriptions[i] = other.Description
	}
	rivals := []Rival{}
	for _, match := range search.NewDescriptions(descriptions).Rivals(p.indexOf(e.ID), rivalScore, 3) {
		rivals = append(rivals, Rival{Skill: p.Skills[match.Index].ID, Similarity: match.Score})
	}
	return rivals
}
