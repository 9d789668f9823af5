package check

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/skills-manager/skills-manager/core/check/audit"
	"github.com/skills-manager/skills-manager/core/search"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

const (
	minPromptLines = 10
	maxPromptLines = 500
)

func (s *subject) checkQuality() {
	s.checkDescription()
	for _, f := range s.fields() {
		if meant := meantKey(f.Key); meant != "" && s.skill.Field(meant) == nil {
			s.add(misspeltKey, s.at(f), "%s is ignored; did you mean %s?", f.Key, meant).next("rename it to %s", meant)
		}
		if whole := uncut(f); whole != "" {
			s.add(cutValue, s.at(f), "%s is read only up to the #", f.Key).next("write `%s: %s`", f.Key, text.Cut(audit.Redact(yamldoc.DoubleQuote(whole)), 100))
		}
	}
	body, start := strings.TrimSpace(s.skill.Body), place{s.skill.BodyFile, s.skill.BodyLine}
	switch lines := strings.Count(body, "\n") + 1; {
	case body != "" && lines < minPromptLines:
		s.add(shortPrompt, start, "the instructions are only %s", text.Count(lines, "line"))
	case lines > maxPromptLines:
		s.add(longPrompt, start, "the instructions are %d lines, all loaded whenever the skill is used", lines)
	}
}

func (s *subject) checkDescription() {
	f := s.skill.Field("description")
	switch description := f.Text(); {
	case description == "":
	case isTemplate(description):
		s.add(templateDescription, s.at(f), "the description is still a placeholder")
	case isVague(description):
		s.add(vagueDescription, s.at(f), "%q does not tell a model when to use the skill", text.OneLine(description))
	default:
		s.description, s.describedAt = description, s.at(f)
	}
}

func isTemplate(description string) bool {
	opening := strings.TrimLeft(description, "[<( ")
	if slices.ContainsFunc([]string{"TODO:", "TODO -", "TBD", "FIXME", "Lorem ipsum"}, func(p string) bool { return strings.HasPrefix(opening, p) }) || opening == "TODO" {
		return true
	}
	lower := strings.ToLower(description)
	return slices.ContainsFunc(
		[]string{"what this skill does", "what the skill does and when", "replace with description", "description goes here", "your description here", "what it does. use when ..."},
		func(phrase string) bool { return strings.Contains(lower, phrase) })
}

const fillerWords = " a an the this that it is for to of and or with in on you your my when use used uses useful skill skills tool tools help helps helper helpful " +
	"assist assists assistant do does thing things stuff various general purpose many some any all task tasks work works needed misc utility utilities "

// isVague is true of fewer than three telling words. Two characters of a script without spaces count as a word.
func isVague(description string) bool {
	halves := 0
	for _, word := range strings.FieldsFunc(strings.ToLower(description), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }) {
		unspaced := 0
		for _, r := range word {
			if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
				unspaced++
			}
		}
		if !strings.Contains(fillerWords, " "+word+" ") {
			halves += max(unspaced, 2)
		}
	}
	return halves < 6
}

// checkTwins needs every skill's description, so it runs last.
func checkTwins(subjects []*subject) {
	described := slices.DeleteFunc(slices.Clone(subjects), func(s *subject) bool { return s.description == "" })
	descriptions := make([]string, len(described))
	for i, s := range described {
		descriptions[i] = s.description
	}
	for _, pair := range search.NewDescriptions(descriptions).Twins(search.TwinScore) {
		first, second := described[min(pair.A, pair.B)], described[max(pair.A, pair.B)]
		if first.ID != second.ID {
			second.add(similarDescription, second.describedAt, "the description is nearly that of %s, so a model cannot choose between them", first.ID)
		}
	}
}

var knownKeys = []string{
	"name", "description", "version", "author", "license", "metadata", "compatibility", "allowed-tools", "argument-hint",
	"disable-model-invocation", "user-invocable", "tags", "parameters", "applicable_tools", "prompt_file", "schema_file", "examples",
	"activation", "globs", "priority", "dependencies", "relatedSkills", "skillType", "enabled", "requires", "input-schema",
	"output-schema", "instructions", "handler", "embeddedTools", "disableAutoInvoke", "display-name",
}

// meantKey returns the known key that is one slip away, or two in a long key.
func meantKey(key string) string {
	if slices.ContainsFunc(knownKeys, func(known string) bool { return skill.SameKey(known, key) }) {
		return ""
	}
	key = strings.ToLower(key)
	for _, known := range knownKeys {
		lower := strings.ToLower(known)
		if len(key) > len(known)+2 {
			continue
		}
		distance := levenshtein.ComputeDistance(key, lower)
		swapped := distance == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(key))), slices.Sorted(slices.Values([]byte(lower))))
		if distance == 1 || swapped || distance == 2 && len(known) >= 10 {
			return known
		}
	}
	return ""
}

// uncut returns the whole of a plain value that YAML cuts short, or "". A comment is taken to be
// meant when two spaces set it off or, outside the description, when a space follows the #.
func uncut(f *skill.Field) string {
	if f.Invalid || f.Value.Kind != yamldoc.Scalar || f.Value.Style != 0 {
		return ""
	}
	_, value, _ := strings.Cut(f.Raw, ":")
	value = strings.TrimSpace(value)
	kept, rest, cut := strings.Cut(value, " #")
	spaced := strings.HasPrefix(rest, " ") && !skill.SameKey(f.Key, "description")
	if !cut || spaced || strings.HasSuffix(kept, " ") || f.Value.Tag != "!!str" {
		return ""
	}
	return text.OneLine(value)
}
