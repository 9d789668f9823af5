package manager

import "github.com/skills-manager/skills-manager/core/shelf"

// Shelf reads the skills that some profiles select, or with none, the active profiles. Take a new one after OnLibraryChange.
func (m *Manager) Shelf(profiles []string) (*shelf.Shelf, error) {
	w, err := m.load()
	if err != nil {
		return nil, err
	}
	defer w.cache.Save()
	selected, err := w.selectedSkills(profiles, "")
	if err != nil {
		return nil, err
	}
	return shelf.Read(w.Stack, selected), nil
}

// SearchResult is the skills that match a query, best first.
type SearchResult struct {
	Skills []Hit `json:"skills"`
	// Problems is why some skills were not searched.
	Problems []error `json:"-"`
}

// Hit is a skill that matches a query.
type Hit struct {
	SkillInfo
	Score float64 `json:"score"`
}

// Search ranks every skill of every library, selected or not. A limit of 0 means all.
func (m *Manager) Search(query string, limit int) (SearchResult, error) {
	w, err := m.load()
	if err != nil {
		return SearchResult{}, err
	}
	defer w.cache.Save()
	all := shelf.Read(w.Stack, w.Skills)
	result := SearchResult{Skills: []Hit{}, Problems: all.Problems}
	for _, hit := range all.Search(query, limit) {
		result.Skills = append(result.Skills, Hit{infoOf(hit.Entry), hit.Score})
	}
	return result, nil
}
