package library

import (
	"slices"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Scan lists the files of a skill on disk, also of one whose definition cannot be read.
func (e *Entry) Scan() (tree.Listing, error) {
	// An entry that was read and still has an error shares its identifier.
	if e.Err != nil && (e.memo != nil || e.Target != "" && e.Library.Layer != Personal || !tree.Within(e.boundary, tree.Real(e.Path))) {
		return tree.Listing{}, e.Err
	}
	return skill.Location{Name: e.ID, Path: e.Path}.Scan(e.boundary)
}

// Assume adds skills to the top library by name alone, which is all that reading a profile needs.
func (s *Stack) Assume(ids []string) {
	top := s.Top()
	for _, id := range ids {
		top.Skills = append(top.Skills, &Entry{Summary: skill.Summary{ID: id}, Library: top})
	}
	slices.SortFunc(top.Skills, byID)
	s.merge()
}
