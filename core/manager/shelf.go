package manager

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

// Shelf is some skills, read in full and kept in memory to be searched and served. It never
// changes, and is safe for concurrent use; take a new one after OnChange.
type Shelf struct {
	// Skills is by priority, then by name.
	Skills []*skill.Skill
	// Problems is why some skills are absent.
	Problems []error

	infos     []SkillInfo
	positions map[string]int
	broken    map[string]error
	index     func() *search.Index
	similar   func() *search.Descriptions
}

// Shelf reads the skills that some profiles select, or with none, the active profiles.
func (m *Manager) Shelf(profiles []string) (*Shelf, error) {
	w, err := m.load()
	if err != nil {
		return nil, err
	}
	defer w.cache.Save()
	selected, err := w.selectedSkills(profiles, "")
	if err != nil {
		return nil, err
	}
	return w.shelve(selected), nil
}

// FullShelf reads every skill of every library, selected or not.
func (m *Manager) FullShelf() (*Shelf, error) {
	w, err := m.load()
	if err != nil {
		return nil, err
	}
	defer w.cache.Save()
	return w.shelve(slices.DeleteFunc(slices.Clone(w.Skills), func(e *library.Entry) bool { return e.Err != nil })), nil
}

func (w *workspace) shelve(entries []*library.Entry) *Shelf {
	shelf := &Shelf{positions: map[string]int{}, broken: map[string]error{}}
	shelf.index, shelf.similar = sync.OnceValue(shelf.buildIndex), sync.OnceValue(shelf.compareDescriptions)
	lack := func(e *library.Entry, err error) {
		shelf.broken[e.ID], shelf.Problems = err, append(shelf.Problems, err)
	}
	for _, l := range w.Stack.Libraries {
		shelf.Problems = append(shelf.Problems, l.Problems...)
	}
	for _, e := range w.Skills {
		if e.Err != nil {
			lack(e, e.Err)
		}
	}
	slices.SortStableFunc(entries, func(a, b *library.Entry) int { return cmp.Compare(a.Priority, b.Priority) })
	loaded, failures := make([]*skill.Skill, len(entries)), make([]error, len(entries))
	parallel.Each(len(entries), func(i int) { loaded[i], failures[i] = entries[i].Load() })
	for i, e := range entries {
		if failures[i] != nil {
			lack(e, failures[i])
			continue
		}
		shelf.positions[e.ID] = len(shelf.Skills)
		shelf.Skills, shelf.infos = append(shelf.Skills, loaded[i]), append(shelf.infos, infoOf(e))
	}
	return shelf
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

// Find is Get for a name that a user or a model typed, in kebab-case or snake_case.
func (s *Shelf) Find(name string) (*skill.Skill, error) {
	if found := cmp.Or(s.Get(name), s.Get(invoke.Kebab(name))); found != nil {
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
	SkillInfo
	Score float64 `json:"score"`
}

// Search returns up to limit skills for a query, best first; 0 means all. The first search builds the index.
func (s *Shelf) Search(query string, limit int) []Hit {
	hits := []Hit{}
	for _, match := range s.index().Search(query, limit) {
		hits = append(hits, Hit{SkillInfo: s.infos[match.Index], Score: match.Score})
	}
	return hits
}
