package check

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
)

// Tool is what the rules know of a tool. A limit of 0 is none.
type Tool struct {
	// Names is the id, then the aliases.
	Names []string
	// Target is true for a tool that gets the skills which name no tools themselves.
	Target           bool
	DescriptionChars int
	FrontmatterChars int
	ReservedNames    []string
	RefusedKeys      []string
}

func (t Tool) is(name string) bool {
	return slices.ContainsFunc(t.Names, func(own string) bool { return strings.EqualFold(own, name) })
}

// What the Skills extension of MCP asks a skill to stay within.
const (
	mcpFiles = 512
	mcpBytes = 16 << 20
)

func (s *subject) checkTools(tools []Tool) {
	applicable := s.skill.Applicable
	for _, name := range applicable {
		if len(tools) > 0 && !slices.ContainsFunc(tools, func(t Tool) bool { return t.is(name) }) {
			var ids []string
			for _, t := range tools {
				ids = append(ids, t.Names[0])
			}
			s.add(unknownTool, s.at(s.skill.Field("applicable_tools")), "there is no tool %q%s", name, text.DidYouMean(name, ids))
		}
	}
	for _, t := range tools {
		if len(applicable) == 0 && t.Target || slices.ContainsFunc(applicable, t.is) {
			s.checkLimits(t)
		}
	}
	if files := s.skill.Files; len(files) > mcpFiles || files.Size() > mcpBytes {
		s.add(toolLimit, s.at(nil), "MCP clients may refuse a skill of over %d files or %d MiB", mcpFiles, mcpBytes>>20).next("split the skill, or drop what it does not use")
	}
}

func (s *subject) checkLimits(t Tool) {
	id := t.Names[0]
	if slices.Contains(t.ReservedNames, s.ID) {
		s.add(toolLimit, s.at(s.skill.Field("name")), "%s reserves the name %q", id, s.ID)
	}
	// The common limit has a rule of its own.
	if limit := t.DescriptionChars; limit > 0 && limit < skill.MaxDescriptionChars && utf8.RuneCountInString(s.skill.Description) > limit {
		s.add(toolLimit, s.at(s.skill.Field("description")), "%s takes a description of at most %d characters", id, limit)
	}
	main := s.skill.Main
	if main == nil {
		return
	}
	if limit := t.FrontmatterChars; limit > 0 && utf8.RuneCountInString(strings.TrimSuffix(main.Text, main.Body)) > limit {
		s.add(toolLimit, s.at(nil), "%s refuses frontmatter of over %d characters", id, limit)
	}
	for _, f := range main.Fields {
		if slices.Contains(t.RefusedKeys, f.Key) {
			s.add(toolLimit, s.at(f), "%s refuses a skill with the key %s", id, f.Key)
		}
	}
}
