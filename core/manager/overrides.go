package manager

import (
	"maps"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/profiles"
)

// override changes the selection so that some wishes hold, and records only those that depart from the profiles.
func (p *planner) override(wishes []profiles.Override) {
	// A wish replaces what was said of the same pair; one for a whole skill, all that was said of the skill.
	said := map[[2]string]bool{}
	for _, wish := range wishes {
		said[[2]string{wish.Skill, wish.Tool}] = true
	}
	p.chosen.drop(func(o profiles.Override) bool {
		return said[[2]string{o.Skill, o.Tool}] || o.Skill != "" && said[[2]string{o.Skill, ""}] && (!o.On || !wishesOn(wishes, o.Skill))
	})
	now := &outlook{planner: p, selector: profiles.NewSelector(p.active, p.chosen.Overrides), verdicts: map[toolState][]profiles.Verdict{}}
	for _, wish := range wishes {
		if !now.holds(wish) {
			p.chosen.Overrides = append(p.chosen.Overrides, wish)
		}
	}
	p.chosen.sort()
	p.chosen.Overrides = slices.Compact(p.chosen.Overrides)
}

// outlook is what a selection gives to each tool, worked out as it is asked for.
type outlook struct {
	*planner
	selector *profiles.Selector
	verdicts map[toolState][]profiles.Verdict
}

type toolState struct {
	id       string
	detected bool
}

func (o *outlook) gets(skill int, t toolState) bool {
	if o.verdicts[t] == nil {
		o.verdicts[t] = o.selector.Select(o.candidates, t.id, t.detected)
	}
	return o.verdicts[t][skill].Selected()
}

// holds reports whether a wish is true without an override.
func (o *outlook) holds(wish profiles.Override) bool {
	skill, detected := o.indexOf(wish.Skill), o.detected[wish.Tool] != ""
	getsIfDetected := func(id string) bool { return o.gets(skill, toolState{id, true}) }
	switch {
	case wish.Skill == "":
		return o.selector.Serves(wish.Tool, detected || !wish.On && !o.Project) == wish.On
	case skill < 0:
		return true
	case wish.Tool == "" && wish.On:
		return slices.ContainsFunc(o.everyTool(), func(id string) bool { return o.selector.Serves(id, true) && getsIfDetected(id) })
	case wish.Tool == "":
		return !slices.ContainsFunc(append(o.everyTool(), o.candidates[skill].Applicable...), getsIfDetected)
	case wish.On:
		return o.gets(skill, toolState{wish.Tool, detected})
	}
	// Placement keeps a skill from an undetected tool only if it is told to.
	return !getsIfDetected(wish.Tool) && (detected || o.selector.Serves(wish.Tool, false))
}

// everyTool includes the unnamed tool, which stands for any that may be detected later.
func (o *outlook) everyTool() []string {
	return slices.AppendSeq(append(o.selector.NamedTools(), ""), maps.Keys(o.detected))
}

func wishesOn(wishes []profiles.Override, skill string) bool {
	return slices.Contains(wishes, profiles.Override{Skill: skill, On: true})
}

// indexOf is a skill's place in the stack, or -1.
func (p *planner) indexOf(name string) int {
	if i, found := slices.BinarySearchFunc(p.candidates, name, func(s profiles.Skill, name string) int { return strings.Compare(s.ID, name) }); found {
		return i
	}
	return -1
}

// wishes spells out what naming skills and tools on a command line asks for.
func (p *planner) wishes(on bool) []profiles.Override {
	skills, tools := p.skills, p.only
	if skills == nil && tools == nil {
		return nil
	}
	if skills == nil {
		skills = []string{""}
	}
	if tools == nil {
		tools = []string{""}
	}
	var wishes []profiles.Override
	for _, skill := range skills {
		for _, toolID := range tools {
			wishes = append(wishes, profiles.Override{Skill: skill, Tool: toolID, On: on})
		}
	}
	return wishes
}

// grantable drops the wishes that the skills themselves rule out, and reports them.
func (p *planner) grantable(wishes []profiles.Override, outcome *Outcome) []profiles.Override {
	selector := profiles.NewSelector(p.active, nil)
	return slices.DeleteFunc(wishes, func(wish profiles.Override) bool {
		i := p.indexOf(wish.Skill)
		if !wish.On || i < 0 {
			return false
		}
		candidate := p.candidates[i]
		if wish.Tool == "" {
			candidate.Applicable = nil
		}
		problem := refusal(p.Skills[i], wish.Tool, selector.Decide(&candidate, wish.Tool, true))
		if problem != nil {
			outcome.fail(wish.Skill, problem)
		}
		return problem != nil
	})
}

// name limits the plan to the skills and tools that a command names. A skill that is only installed can still be removed.
func (p *planner) name(skills, tools []string, installing bool) (err error) {
	for _, name := range skills {
		e, err := p.findSkill(name)
		switch {
		case err == nil:
			name = e.ID
		case installing || len(p.record.Skills[name]) == 0:
			return err
		}
		p.skills = append(p.skills, name)
		if !installing {
			p.released[name] = true
		}
	}
	if p.only, err = p.toolIDs(tools); err != nil || !installing {
		return err
	}
	for _, id := range p.only {
		t := p.tools.Lookup(id)
		switch {
		case len(p.places.Locations(t)) > 0:
		case p.Project:
			return fault.New("%s has no project-level location", id).Next("leave out --project")
		case t.Global != "":
			return fault.New("%s does not exist on this system", id).Next("skills-manager list-tools")
		default:
			return fault.New("%s has no user-level location", id).Next("run the command in a project, with --project")
		}
	}
	return nil
}
