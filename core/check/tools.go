package check

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tool"
)

// What the Skills extension of MCP asks a skill to stay within.
const (
	mcpFiles = 512
	mcpBytes = 16 << 20
)

func (s *subject) checkTools(tools tool.Catalog) {
	for _, name := range s.skill.Applicable {
		if t := tools.Lookup(name); t != nil {
			s.checkLimits(t)
			s.checkRefusedKeys(t)
		} else if len(tools) > 0 {
			s.add(unknownTool, s.at(s.skill.Field("applicable_tools")), "there is no tool %q%s", name, text.DidYouMean(name, tools.IDs()))
		}
	}
	if len(s.skill.Applicable) == 0 {
		for _, t := range tools {
			s.checkLimits(t)
		}
	}
	if files := s.skill.Files; len(files) > mcpFiles || files.Size() > mcpBytes {
		s.add(toolLimit, s.at(nil), "MCP clients may refuse a skill of over %d files or %d MiB", mcpFiles, mcpBytes>>20).next("split the skill, or drop what it does not use")
	}
}

func (s *subject) checkLimits(t *tool.Tool) {
	if slices.Contains(t.Limits.ReservedNames, s.ID) {
		s.add(toolLimit, s.at(s.skill.Field("name")), "%s reserves the name %q", t.Name, s.ID)
	}
	// The common limit has a rule of its own.
	if limit := t.Limits.DescriptionChars; limit > 0 && limit < skill.MaxDescriptionChars && utf8.RuneCountInString(s.skill.Description) > limit {
		s.add(toolLimit, s.at(s.skill.Field("description")), "%s takes a description of at most %d characters", t.Name, limit)
	}
	if limit := t.Limits.BodyBytes; limit > 0 && len(s.skill.Body) > limit {
		s.add(toolLimit, place{s.skill.BodyFile, s.skill.BodyLine}, "%s cuts the instructions off after %d bytes", t.Name, limit)
	}
	main := s.skill.Main
	if limit := t.Limits.FrontmatterChars; limit > 0 && main != nil && utf8.RuneCountInString(strings.TrimSuffix(main.Text, main.Body)) > limit {
		s.add(toolLimit, s.at(nil), "%s refuses frontmatter of over %d characters", t.Name, limit)
	}
}

// checkRefusedKeys is only for a tool that the skill names. The keys are common, and its installed copy goes without them.
func (s *subject) checkRefusedKeys(t *tool.Tool) {
	for _, key := range t.Limits.RefusedKeys {
		if f := s.skill.Main.Field(key); f != nil {
			s.add(toolLimit, s.at(f), "%s refuses a skill with the key %s, so its copy goes without it", t.Name, f.Key)
		}
	}
}
