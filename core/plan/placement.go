package plan

import (
	"slices"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
)

// Role is what a skill's placement owes a tool.
type Role = byte

// The roles.
const (
	// Want: the tool must see the skill.
	Want Role = 'w'
	// Shun: the tool is here and should not see it.
	Shun Role = 'n'
	// Neutral: it does not matter now.
	Neutral Role = '-'
	// Lapsed: the tool would get it if it were still detected, and keeps what it has.
	Lapsed Role = 'l'
)

// Target is a tool that takes part in a plan.
type Target struct {
	*tool.Tool
	// Detected is the sign that it is installed, or "".
	Detected string
	// Locations is every place that it reads. Those that may not be written are not Reliable.
	Locations []tool.Location
	// Refusal is why one of its places may not be written.
	Refusal error
}

// Reads counts the ways in which the tool reads a real path.
func (t *Target) Reads(path string) (ways int) {
	for _, l := range t.Locations {
		if l.Path == path {
			ways++
		}
	}
	return ways
}

// cost ranks a choice of places. Earlier entries outweigh all later ones.
type cost [7]int

const (
	leaks = iota
	deprecated
	duplicates
	moved
	copies
	notOwn
	borrowed
)

// place is a candidate location.
type place struct {
	tool.Location
	// serves are the wanted tools that accept it, and readers all that see it.
	serves, readers []int
	owners          int
	existing        bool
}

// searchLimit bounds the search. The first answers that it finds are greedy ones, and are good.
const searchLimit = 20_000

type search struct {
	roles   []Role
	places  []*place
	options [][]*place
	// needy lists the wanted tools, those with the fewest options first.
	needy []int

	chosen       []*place
	served, seen []int
	best         []*place
	bestCost     cost
	steps        int
}

// choose picks the places for one skill: every wanted tool is served, at the lowest cost.
func choose(targets []*Target, roles []Role, activation skill.Activation, existing []string) []*place {
	s := &search{roles: roles, options: make([][]*place, len(targets)), served: make([]int, len(targets)), seen: make([]int, len(targets))}
	for i, t := range targets {
		if roles[i] == Want {
			s.offer(i, t, activation, existing)
		}
	}
	for _, p := range s.places {
		for i, t := range targets {
			// Two links to one folder are two sightings: a link is no cure.
			for range t.Reads(p.Path) {
				p.readers = append(p.readers, i)
			}
		}
	}
	for _, options := range s.options {
		slices.SortStableFunc(options, func(a, b *place) int { return s.promise(b) - s.promise(a) })
	}
	slices.SortStableFunc(s.needy, func(a, b int) int { return len(s.options[a]) - len(s.options[b]) })
	s.extend(0)
	return s.best
}

func (s *search) offer(i int, t *Target, activation skill.Activation, existing []string) {
	for _, l := range t.Accepts(t.Locations, activation) {
		at := slices.IndexFunc(s.places, func(p *place) bool { return p.Path == l.Path })
		if at < 0 {
			at = len(s.places)
			s.places = append(s.places, &place{Location: l, existing: slices.Contains(existing, l.Path)})
		}
		p := s.places[at]
		if slices.Contains(p.serves, i) {
			continue
		}
		p.serves, s.options[i] = append(p.serves, i), append(s.options[i], p)
		p.Deprecated, p.Pinned, p.MaxBytes = p.Deprecated || l.Deprecated, p.Pinned || l.Pinned, min(p.MaxBytes, l.MaxBytes)
		if l.Own {
			p.owners++
		}
	}
	if len(s.options[i]) > 0 {
		s.needy = append(s.needy, i)
	}
}

// promise orders a tool's options so that a good answer comes early.
func (s *search) promise(p *place) int {
	score := len(p.serves)
	if p.existing {
		score += 1000
	}
	if p.Deprecated || slices.ContainsFunc(p.readers, func(i int) bool { return s.roles[i] == Shun }) {
		score -= 2000
	}
	return score
}

func (s *search) extend(from int) {
	now := s.cost()
	// The first three parts of a cost only grow as places are added.
	if s.best != nil && (s.steps > searchLimit || slices.Compare(now[:moved], s.bestCost[:moved]) > 0) {
		return
	}
	s.steps++
	for from < len(s.needy) && s.served[s.needy[from]] > 0 {
		from++
	}
	if from == len(s.needy) {
		if s.best == nil || slices.Compare(now[:], s.bestCost[:]) < 0 {
			s.best, s.bestCost = append([]*place{}, s.chosen...), now
		}
		return
	}
	for _, p := range s.options[s.needy[from]] {
		s.chosen = append(s.chosen, p)
		s.count(p, +1)
		s.extend(from + 1)
		s.count(p, -1)
		s.chosen = s.chosen[:len(s.chosen)-1]
	}
}

func (s *search) count(p *place, by int) {
	for _, i := range p.serves {
		s.served[i] += by
	}
	for _, i := range p.readers {
		s.seen[i] += by
	}
}

func (s *search) cost() (c cost) {
	for i, times := range s.seen {
		switch {
		case s.roles[i] == Shun && times > 0:
			c[leaks]++
		case s.roles[i] == Want && times > 1:
			c[duplicates] += times - 1
		}
	}
	for _, p := range s.chosen {
		c[copies]++
		c[notOwn] -= p.owners
		if p.Deprecated && p.owners == 0 {
			c[deprecated]++
		}
		if p.existing {
			c[moved]--
		}
		if p.owners == 0 && !p.IsShared() {
			c[borrowed]++
			// Another tool's folder would leak as soon as that tool is installed.
			if p.Foreign {
				c[borrowed]++
			}
		}
	}
	return c
}
