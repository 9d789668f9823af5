package invoke

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
)

// Render returns a skill's instructions with each {{key}} of a declared parameter filled in.
// Other braces stay, and values are never searched for placeholders. A value that the
// instructions have no place for is listed after them.
func Render(s *skill.Skill, typed map[string]string) (string, error) {
	input := parseShape(InputSchema(s), 0)
	values := object{}
	for _, key := range slices.Sorted(maps.Keys(typed)) {
		property := input.properties[key]
		if property == nil {
			return "", fault.Usage("%s has no parameter %q%s", s.ID, key, text.DidYouMean(key, slices.Sorted(maps.Keys(input.properties)))).
				Next("see what it takes with `skills-manager show %s`", s.ID)
		}
		values[key] = property.parse(typed[key])
	}
	if err := input.complete(s.ID, values); err != nil {
		return "", err
	}

	// The values take the place of the tables that describe them.
	answered := *s
	answered.Parameters, answered.InputSchema = nil, nil
	placed := map[string]bool{}
	rendered := fill(strings.Trim(text.LF(answered.Instructions()), "\n")+"\n", func(key string) (string, bool) {
		placed[key] = true
		return plain(values[key]), input.properties[key] != nil
	})
	heading := "\n## Input\n\n"
	for _, p := range parameters(s) {
		if values[p.Name] != nil && !placed[p.Name] {
			rendered += fmt.Sprintf("%s- %s: %s\n", heading, p.Name, strings.ReplaceAll(plain(values[p.Name]), "\n", "\n  "))
			heading = ""
		}
	}
	return rendered, nil
}

// fill replaces each {{key}} that lookup knows, in one pass.
func fill(template string, lookup func(key string) (string, bool)) string {
	var out strings.Builder
	for {
		before, after, closed := strings.Cut(template, "}}")
		if !closed {
			return out.String() + template
		}
		filled := before + "}}"
		if open := strings.LastIndex(before, "{{"); open >= 0 {
			if value, known := lookup(strings.TrimSpace(before[open+2:])); known {
				filled = before[:open] + value
			}
		}
		out.WriteString(filled)
		template = after
	}
}
