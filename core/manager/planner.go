package manager

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/machine"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/profiles"
)

// planner turns a selection into a plan. Every view of the plan comes from here.
type planner struct {
	*workspace
	record     *disk.Record
	detected   map[string]string
	candidates []profiles.Skill
	// chosen is the selection to plan for, and active its profiles.
	chosen Selection
	active []*profiles.Profile

	// skills and only limit the plan to some skills and tools. Nil means all.
	skills, only []string
	force, link  bool
	// removing is true when the named skills are to go.
	removing bool
	// released lists the libraries and skills, and releasedTools the tools, that the user has let go, so that no safeguard keeps their copies.
	released, releasedTools map[string]bool

	// These are set by build.
	selector  *profiles.Selector
	inspector *disk.Inspector
	problems  []plan.Problem
	notes     []plan.Note
	// verdicts is by target, then by skill of the stack.
	verdicts [][]profiles.Verdict
}

// planner starts from the saved selection. Call choose, then build.
func (w *workspace) planner() (*planner, error) {
	p := &planner{workspace: w, candidates: w.candidates(), released: map[string]bool{}, releasedTools: map[string]bool{}, link: w.settings.Mode == machine.ModeLink && !w.Project}
	var err error
	if p.chosen, err = w.Selection(); err != nil {
		return nil, err
	}
	if !w.Project {
		if p.detected, err = w.signs(); err != nil {
			return nil, err
		}
	}
	if p.record, err = w.record(); err != nil {
		return nil, err
	}
	p.problems = w.reviewRecord(p.record)
	return p, nil
}

// choose resolves the profiles to plan for.
func (p *planner) choose(names []string) (err error) {
	p.chosen.Profiles = names
	p.active, err = p.activeProfiles(names)
	return err
}

// readOnlyPlanner prepares the plan that a plain apply would carry out, under some profiles or the active ones.
func (m *Manager) readOnlyPlanner(names []string) (*planner, error) {
	w, err := m.loadWith(loading{planning: true})
	if err != nil {
		return nil, err
	}
	p, err := w.planner()
	if err != nil {
		return nil, err
	}
	return p, p.switchTo(names, false)
}

// assume plans as if a tool were selected.
func (p *planner) assume(toolID string) {
	p.chosen.Overrides = append(slices.Clone(p.chosen.Overrides), profiles.Override{Tool: toolID, On: true})
}

func (p *planner) build(extraTools ...string) *plan.Plan {
	p.selector = profiles.NewSelector(p.active, p.chosen.Overrides)
	targets := p.targets(extraTools)
	rows := p.rows(len(targets))
	p.verdicts = make([][]profiles.Verdict, len(targets))
	for i, t := range targets {
		p.assignRoles(rows, i, t)
	}
	p.limit(rows, targets)
	p.safeguard(rows)
	p.inspector = disk.NewInspector(p.record.Hashing(), p.cache.Proofs)
	defer p.inspector.Close()
	return plan.Build(plan.Input{
		Scope: p.places, Targets: targets, Rows: rows, Stack: p.Stack, Cache: p.cache,
		Record: p.record, Inspector: p.inspector, Only: p.only, Force: p.force, Link: p.link,
		Rebalance: len(p.skills) > 0 || p.only != nil,
	})
}

// saveCache spares the next run what this plan has had to read.
func (p *planner) saveCache() {
	p.cache.SetProofs(p.inspector.Proofs(p.skills == nil && p.only == nil))
	p.cache.Save()
}

// targets returns the tools that are detected, asked for or hold something of ours.
func (p *planner) targets(extra []string) []*plan.Target {
	involved := map[string]bool{}
	for _, id := range slices.Concat(p.selector.NamedTools(), p.only, extra) {
		involved[id] = true
	}
	for _, o := range p.chosen.Overrides {
		// A tool that a skill is kept from has a say in where that skill goes.
		involved[o.Tool] = involved[o.Tool] || o.Skill != ""
	}
	var last []string
	for _, items := range p.record.Skills {
		for _, it := range items {
			if !slices.Equal(it.Tools, last) {
				last = it.Tools
				for _, id := range last {
					involved[id] = true
				}
			}
		}
	}
	var targets []*plan.Target
	for _, t := range p.tools {
		if !involved[t.ID] && p.detected[t.ID] == "" {
			continue
		}
		if target := p.target(t, p.detected[t.ID], p.record); involved[t.ID] || len(target.Locations) > 0 {
			targets = append(targets, target)
		}
	}
	return targets
}

// rows has a row for each skill of the stack, in its order, and for each that is only in the record.
func (p *planner) rows(targets int) []*plan.Row {
	all := make([]plan.Row, len(p.Skills), len(p.Skills)+1)
	for i, e := range p.Skills {
		all[i] = plan.Row{Name: e.ID, Entry: e}
	}
	for name := range p.record.Skills {
		if name != "" && p.Lookup(name) == nil {
			all = append(all, plan.Row{Name: name})
		}
	}
	roles := []byte(strings.Repeat(string(plan.Neutral), len(all)*targets))
	rows := make([]*plan.Row, len(all))
	for i := range all {
		all[i].Roles, rows[i] = roles[i*targets:(i+1)*targets], &all[i]
	}
	return rows
}

func (p *planner) assignRoles(rows []*plan.Row, target int, t *plan.Target) {
	detected := t.Detected != ""
	verdicts := p.selector.Select(p.candidates, t.ID, detected)
	p.verdicts[target] = verdicts
	present := detected || p.selector.Serves(t.ID, false)
	var ifDetected []profiles.Verdict
	if !present && !p.Project && !t.Convention && !p.releasedTools[t.ID] {
		ifDetected = p.selector.Select(p.candidates, t.ID, true)
	}
	outOfScope := p.only != nil && !slices.Contains(p.only, t.ID)
	for i, row := range rows {
		role := plan.Neutral
		switch {
		case outOfScope && p.has(row.Name, t.ID):
			if role = plan.Lapsed; row.Entry != nil && (present || verdicts[i].Selected()) {
				role = plan.Want
			}
		case row.Entry == nil:
		case verdicts[i].Selected():
			if !outOfScope {
				role = plan.Want
			}
		case ifDetected != nil && ifDetected[i].Selected():
			role = plan.Lapsed
		case present || verdicts[i].Reason == profiles.TurnedOff:
			role = plan.Shun
		}
		row.Roles[target] = role
	}
}

// has reports whether the record gives a skill to a tool.
func (p *planner) has(skill, toolID string) bool {
	return slices.ContainsFunc(p.record.Skills[skill], func(it *disk.Item) bool { return slices.Contains(it.Tools, toolID) })
}

// limit skips the skills that a command's names do not reach.
func (p *planner) limit(rows []*plan.Row, targets []*plan.Target) {
	named := p.withDependencies(p.skills)
	for _, row := range rows {
		switch {
		case p.skills == nil:
			row.Skip = p.only != nil && !p.concernsNamedTool(row, targets)
		case p.removing && named[row.Name] && !slices.Contains(p.skills, row.Name):
			row.Skip = !p.losesTool(row, targets)
		default:
			row.Skip = !named[row.Name]
		}
	}
	slices.SortFunc(rows, func(a, b *plan.Row) int { return strings.Compare(a.Name, b.Name) })
}

// concernsNamedTool reports whether a tool that the command names gets a skill, has it, or reads another's copy of it.
func (p *planner) concernsNamedTool(row *plan.Row, targets []*plan.Target) bool {
	for i, t := range targets {
		reads := func(it *disk.Item) bool { return t.Reads(it.Path)+t.Reads(filepath.Dir(it.Path)) > 0 }
		if slices.Contains(p.only, t.ID) && (row.Roles[i] == plan.Want || p.has(row.Name, t.ID) || slices.ContainsFunc(p.record.Skills[row.Name], reads)) {
			return true
		}
	}
	return false
}

// losesTool reports whether some tool has a skill that it no longer gets.
func (p *planner) losesTool(row *plan.Row, targets []*plan.Target) bool {
	for i, t := range targets {
		if row.Roles[i] != plan.Want && row.Roles[i] != plan.Lapsed && p.has(row.Name, t.ID) {
			return true
		}
	}
	return false
}

func (p *planner) withDependencies(names []string) map[string]bool {
	all := map[string]bool{}
	for queue := slices.Clone(names); len(queue) > 0; queue = queue[1:] {
		if e := p.Lookup(queue[0]); e != nil && !all[e.ID] {
			queue = append(queue, e.Dependencies...)
		}
		all[queue[0]] = true
	}
	return all
}
