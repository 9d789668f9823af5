package shelf

import (
	"slices"

	"github.com/skills-manager/skills-manager/core/invoke"
	"github.com/skills-manager/skills-manager/core/search"
	"github.com/skills-manager/skills-manager/core/skill"
)

const (
	// maxByContext is how many skills one context activates, before their dependencies.
	maxByContext = 3
	// maxSimilar is how many look-alikes are suggested for a skill that names no related ones.
	maxSimilar = 3
)

// Activation is what a model is given when it takes up skills.
type Activation struct {
	// Skills has each skill after those that it depends on.
	Skills []*skill.Skill
	// Missing names the dependencies that were left out.
	Missing []string
	// Related are suggestions.
	Related []*skill.Skill
}

// Activate takes up one skill by name.
func (s *Shelf) Activate(name string) (Activation, error) {
	wanted, err := s.Find(name)
	if err != nil {
		return Activation{}, err
	}
	return s.activate([]*skill.Skill{wanted}, func(*skill.Skill) bool { return true }), nil
}

// ActivateFor takes up the skills that a task is clearly about. Manual ones are never among them, even as a dependency.
func (s *Shelf) ActivateFor(context string) Activation {
	var wanted []*skill.Skill
	for _, match := range s.index().Relevant(context, maxByContext, func(i int) bool { return automatic(s.Skills[i]) }) {
		wanted = append(wanted, s.Skills[match.Index])
	}
	return s.activate(wanted, automatic)
}

func automatic(s *skill.Skill) bool { return s.Activation != skill.Manual }

func (s *Shelf) activate(wanted []*skill.Skill, allowed func(*skill.Skill) bool) (a Activation) {
	seen := map[string]bool{}
	var add func(id string)
	add = func(id string) {
		if seen[id] {
			return
		}
		seen[id] = true
		one := s.Get(id)
		if one == nil || !allowed(one) {
			a.Missing = append(a.Missing, id)
			return
		}
		for _, dependency := range one.Dependencies {
			add(invoke.Kebab(dependency))
		}
		a.Skills = append(a.Skills, one)
	}
	for _, one := range wanted {
		add(one.ID)
	}
	for _, one := range wanted {
		for _, related := range s.relatedTo(one) {
			if !seen[related.ID] {
				seen[related.ID], a.Related = true, append(a.Related, related)
			}
		}
	}
	return a
}

func (s *Shelf) relatedTo(one *skill.Skill) (related []*skill.Skill) {
	for _, name := range one.Related {
		if named := s.Get(invoke.Kebab(name)); named != nil {
			related = append(related, named)
		}
	}
	if len(related) > 0 {
		return related
	}
	for _, rival := range s.similar().Rivals(s.positions[one.ID], search.RivalScore, maxSimilar) {
		related = append(related, s.Skills[rival.Index])
	}
	return slices.DeleteFunc(related, func(rival *skill.Skill) bool { return !automatic(rival) })
}
