package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
)

func (s *subject) checkDefinition(known map[string]bool) {
	required := []string{"description"}
	if s.skill.Spelling == skill.Manifest {
		required = []string{"id", "name", "version", "description"}
	}
	for _, key := range required {
		if f := s.skill.Field(key); f.Text() == "" && (key != "version" || s.skill.Version == "") {
			example := map[string]string{"id": s.ID, "name": s.ID, "version": "1.0.0", "description": "What it does. Use when ..."}[key]
			s.add(missingField, s.at(f), "%s is missing", key).next("add `%s: %s`", key, example)
		}
	}
	if !skill.ValidID(s.ID) {
		s.add(invalidID, s.at(nil), "%q is not a valid identifier", s.ID).next("rename the skill to %s", skill.Portable(s.ID))
	}
	if id := s.skill.Manifest.Field("id"); id.Text() != "" && id.Text() != s.ID {
		s.add(idMismatch, s.at(id), "the id is %q, but the folder is %q", id.Text(), s.ID)
	}
	if version := s.skill.Version; version != "" && skill.Semantic(version) == "" {
		f := s.add(invalidVersion, s.versionPlace(), "%q is not a semantic version", version)
		if s.skill.Spelling != skill.Manifest {
			f.Severity = Warning
		}
	}
	if strings.TrimSpace(s.skill.Body) == "" {
		s.add(emptyPrompt, place{s.skill.BodyFile, s.skill.BodyLine - 1}, "there are no instructions")
	}
	s.checkDependencies(known)
}

// maxSuggestionPool keeps a library with many missing dependencies from costing quadratic time.
const maxSuggestionPool = 2500

func (s *subject) checkDependencies(known map[string]bool) {
	f := s.skill.Field("dependencies")
	missing := slices.DeleteFunc(f.List(), func(id string) bool { return known[id] })
	if !s.skill.DependsOnSkills() {
		if len(f.List()) > 0 && len(missing) == 0 && !slices.Contains(f.List(), s.ID) {
			s.add(ignoredDependencies, s.at(f), "every dependency is a skill, but none is installed with this one")
		}
		return
	}
	for _, id := range missing {
		suggestion := ""
		if len(known)*len(missing) <= maxSuggestionPool {
			suggestion = text.DidYouMean(id, slices.Sorted(maps.Keys(known)))
		}
		s.add(missingDependency, s.at(f), "there is no skill %q%s", id, suggestion)
	}
}
