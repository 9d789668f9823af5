// Package shelf keeps skills in memory, to be searched and activated.
package shelf

import (
	"cmp"
	"slices"
	"sync"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/invoke"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/search"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
)

// Shelf is some skills, read in full. It never changes, and is safe for concurrent use.
type Shelf struct {
	// Skills is by priority, then by name.
	Skills []*skill.Skill
	// Problems is why some skills are absent.
	Problems []error

	entries   []*library.Entry
	positions map[string]int
	broken    map[string]error
	index     func() *search.Index
	similar   func() *search.Descriptions
}

// Read loads some of a stack's skills.
func Read(stack *library.Stack, entries []*library.Entry) *Shelf {
	s := &Shelf{positions: map[string]int{}, broken: map[string]error{}}
	s.index, s.similar = sync.OnceValue(s.buildIndex), sync.OnceValue(s.compareDescriptions)
	lack := func(e *library.Entry, err error) {
		s.broken[e.ID], s.Problems = err, append(s.Problems, err)
	}
	for _, l := range stack.Libraries {
		s.Problems = append(s.Problems, l.Problems...)
	}
	for _, e := range stack.Skills {
		if e.Err != nil {
			lack(e, e.Err)
		}
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e *library.Entry) bool { return e.Err != nil })
	slices.SortStableFunc(entries, func(a, b *library.Entry) int { return cmp.Compare(a.Priority, b.Priority) })
	loaded, failures := make([]*skill.Skill, len(entries)), make([]error, len(entries))
	parallel.Each(len(entries), func(i int) { loaded[i], failures[i] = entries[i].Load() })
	for i, e := range entries {
		if failures[i] != nil {
			lack(e, failures[i])
			continue
		}
		s.positions[e.ID] = len(s.Skills)
		s.Skills, s.entries = append(s.Skills, loaded[i]), append(s.entries, e)
	}
	return s
}

func (s *Shelf) buildIndex() *search.Index {
	documents := make([]search.Document, len(s.Skills))
	for i, one := range s.Skills {
		documents[i] = search.Document{Name: one.ID, Title: one.DisplayName, Description: one.Description, Tags: one.Tags, Body: one.Body}
	}
	return search.NewIndex(documents)
}

func (s *Shelf) compareDescriptions() *search.Descriptions {
	descriptions := make([]string, len(s.Skills))
	for i, one := range s.Skills {
		descriptions[i] = one.Description
	}
	return search.NewDescriptions(descriptions)
}

// Get returns the skill with exactly this identifier, or nil.
func (s *Shelf) Get(id string) *skill.Skill {
	if i, ok := s.positions[id]; ok {
		return s.Skills[i]
	}
	return nil
}

// Entry returns the library's entry for the skill with exactly this identifier, or nil.
func (s *Shelf) Entry(id string) *library.Entry {
	if i, ok := s.positions[id]; ok {
		return s.entries[i]
	}
	return nil
}

// Find is Get for a name that a user or a model typed, in kebab-case or snake_case.
func (s *Shelf) Find(name string) (*skill.Skill, error) {
	if found := s.Get(invoke.Kebab(name)); found != nil {
		return found, nil
	}
	if err := s.broken[invoke.Kebab(name)]; err != nil {
		return nil, err
	}
	ids := make([]string, len(s.Skills))
	for i, one := range s.Skills {
		ids[i] = one.ID
	}
	name = text.Cut(name, 2*skill.MaxNameChars)
	return nil, fault.New("no selected skill is named %q%s", name, text.DidYouMean(name, ids))
}

// Hit is a skill that matches a query.
type Hit struct {
	*library.Entry
	Score float64
}

// Search returns up to limit skills for a query, best first; 0 means all. The first search builds the index.
func (s *Shelf) Search(query string, limit int) (hits []Hit) {
	for _, match := range s.index().Search(query, limit) {
		hits = append(hits, Hit{s.entries[match.Index], match.Score})
	}
	return hits
}
