package manager

import (
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/profiles"
)

// RemoveRequest says what to take out of the tools.
type RemoveRequest struct {
	Mode
	Skills, Tools []string
	// All takes out everything, and puts back what was there before.
	All bool
	// Purge also deletes the skills from the library.
	Purge bool
	Force bool
}

// Remove takes skills out of tools, and keeps them out of the next apply.
func (m *Manager) Remove(req RemoveRequest) (*Outcome, error) {
	command := "remove"
	if req.All {
		command += " --all"
	} else if req.Purge {
		command += " --purge"
	}
	return m.write(commandLine(command, req.Skills, req.Tools), req.Mode, func(s *session) error {
		p, err := s.planner(false)
		if err != nil {
			return err
		}
		p.force = req.Force
		switch {
		case req.All:
			return s.removeAll(p, req.Tools)
		case req.Purge:
			return s.purge(p, req.Skills)
		}
		return s.remove(p, req.Skills, req.Tools)
	})
}

func (s *session) remove(p *planner, skills, tools []string) error {
	before := p.chosen
	if err := p.choose(before.Profiles); err != nil {
		return err
	}
	if err := p.name(skills, tools, false); err != nil {
		return err
	}
	// Dependencies go too, also from an undetected tool that got them only with these skills.
	p.removing = true
	p.releaseTools(p.active)
	p.override(p.wishes(false))
	built := p.build()
	return s.carryOut(p, built, built.Changes(), before, "")
}

// removeAll needs no profile and no readable library: it must work when all else is broken.
func (s *session) removeAll(p *planner, tools []string) error {
	before := p.chosen
	if err := p.name(nil, tools, false); err != nil {
		return err
	}
	for name := range p.record.Skills {
		p.released[name] = true
	}
	if p.only == nil {
		p.chosen.Overrides, p.active, p.link = nil, []*profiles.Profile{{ListsSkills: true}}, false
	} else {
		if err := p.choose(before.Profiles); err != nil {
			return err
		}
		p.chosen.drop(func(o profiles.Override) bool { return slices.Contains(p.only, o.Tool) })
		p.override(p.wishes(false))
	}
	built := p.build()
	p.problems = slices.DeleteFunc(p.problems, func(problem plan.Problem) bool { return problem.Skill == "" })
	changes, err := p.givingBack(built)
	if err != nil {
		return err
	}
	return s.carryOut(p, built, changes, before, "")
}

// givingBack returns a plan's changes, with what was there before us put back in its place.
func (p *planner) givingBack(built *plan.Plan) ([]disk.Change, error) {
	changes := built.Changes()
	ledger, err := disk.LoadLedger(p.Machine.StateDir)
	if err != nil {
		return nil, err
	}
	removals := map[disk.Key]int{}
	for i, c := range changes {
		removals[c.Key] = i
	}
	inspector := disk.NewInspector(p.record.Hashing(), nil)
	for _, original := range ledger.Originals {
		i, planned := removals[original.Key]
		if original.Root != p.Scope.Root || planned && changes[i].After != nil || !planned && p.only != nil && !p.onlyOwns(built, original.Path) {
			continue
		}
		var recorded *disk.Item
		if planned {
			recorded = changes[i].Before
		}
		change, err := disk.GiveBack(original, recorded, inspector)
		if dir := filepath.Dir(original.Path); err == nil && tree.Real(dir) != dir {
			err = fault.At(dir, 0, "has become a link, so what it held is not put back").Next("copy it by hand from %s", original.Backup)
		}
		if change.Action == disk.Conflict && p.force {
			change = change.Forced()
		}
		switch {
		case err != nil:
			p.problems = append(p.problems, plan.Problem{Error: fault.From(err)})
		case planned:
			changes[i] = change
		default:
			changes = append(changes, change)
		}
	}
	disk.Order(changes)
	return changes, nil
}

// onlyOwns reports whether a path lies in the own folder of a tool that the command names, and holds nothing of ours.
func (p *planner) onlyOwns(built *plan.Plan, path string) bool {
	return p.record.Find(filepath.Base(path), disk.Key{Path: path}) == nil && slices.ContainsFunc(built.Targets, func(t *plan.Target) bool {
		return slices.Contains(p.only, t.ID) && slices.ContainsFunc(t.Locations, func(l tool.Location) bool { return l.Own && tree.Within(l.Path, path) })
	})
}
