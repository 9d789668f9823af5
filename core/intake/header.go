package intake

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// Meaning is what a rule's header says, in a skill's terms.
type Meaning struct {
	Activation  skill.Activation
	Globs       []string
	Description string
}

// headerLine is one line of a mode in the tool table: a key, and a value or a placeholder.
type headerLine struct{ key, value string }

func linesOf(t *tool.Tool, mode skill.Activation) (lines []headerLine) {
	for _, line := range t.RulesDir.Modes[string(mode)] {
		key, value, _ := strings.Cut(line, ":")
		lines = append(lines, headerLine{strings.TrimSpace(key), strings.Trim(value, ` "'`)})
	}
	return lines
}

func (l headerLine) holds(word string) bool {
	return strings.HasPrefix(l.value, "{") && strings.Contains(l.value, word)
}

// isIn reports whether a header has the line.
func (l headerLine) isIn(header *skill.Document) bool {
	f := header.Field(l.key)
	switch {
	case l.holds("glob"):
		return len(globsOf(f)) > 0
	case l.holds(""):
		return f.Text() != ""
	case l.value == "true" || l.value == "false":
		return f.Is(l.value == "true")
	}
	return strings.EqualFold(strings.Join(globsOf(f), ","), l.value)
}

// modes is the order in which a header is tried: alwaysApply wins over globs, and globs over a description.
var modes = []skill.Activation{skill.Always, skill.Glob, skill.Auto, skill.Manual}

// ReadHeader turns a tool's modes around: it finds the activation that the tool would write such a header for.
func ReadHeader(header *skill.Document, t *tool.Tool) Meaning {
	globs, description := header.Field("globs"), header.Field("description")
	for _, line := range slices.Concat(linesOf(t, skill.Glob), linesOf(t, skill.Auto)) {
		if line.holds("glob") {
			globs = cmp.Or(header.Field(line.key), globs)
		} else if line.holds("description") {
			description = cmp.Or(header.Field(line.key), description)
		}
	}
	m := Meaning{Globs: globsOf(globs), Description: textOf(description)}
	_, hasManual := t.RulesDir.Modes[string(skill.Manual)]
	for _, mode := range modes {
		lines := linesOf(t, mode)
		if len(lines) > 0 && !slices.ContainsFunc(lines, func(l headerLine) bool { return !m.meets(l, header, hasManual || mode == skill.Glob) }) {
			m.Activation = mode
			// Before they had headers, Markdown rules were always on.
			if mode != skill.Manual || header.HasFrontmatter || t.RulesDir.Ext != ".md" {
				return m
			}
		}
	}
	m.Activation = m.unstated(header, t, globs)
	return m
}

func (m Meaning) meets(l headerLine, header *skill.Document, absentIsFalse bool) bool {
	switch {
	case l.holds("glob"):
		return len(m.Globs) > 0
	case l.holds("name"):
		return true
	case l.value == "false" && absentIsFalse && header.Field(l.key).Text() == "":
		return true
	}
	return l.isIn(header)
}

// unstated is the activation of a rule whose header fits none of the modes.
func (m Meaning) unstated(header *skill.Document, t *tool.Tool, globs *skill.Field) skill.Activation {
	always := linesOf(t, skill.Always)
	switch {
	case len(always) == 0 && globs != nil && globs.Value.Kind == yamldoc.Sequence && len(m.Globs) == 0 && len(linesOf(t, skill.Glob)) > 0:
		return skill.Manual // An empty list matches no file.
	case len(always) == 0:
		return skill.Always
	// Cursor's headers are often copied to Windsurf, whose docs do not say what a rule without a trigger does.
	case always[0].key == "trigger" && header.Field("trigger") == nil && (len(m.Globs) > 0 || header.Field("alwaysApply") != nil):
		return m.asInCursor(header)
	case header.Field(always[0].key) == nil && !slices.ContainsFunc(linesOf(t, skill.Glob), func(l headerLine) bool { return l.holds("glob") && l.key == always[0].key }):
		return skill.Always
	case m.Description != "":
		return skill.Auto
	}
	return skill.Manual
}

func (m Meaning) asInCursor(header *skill.Document) skill.Activation {
	switch {
	case header.Field("alwaysApply").Is(true):
		return skill.Always
	case len(m.Globs) > 0:
		return skill.Glob
	case m.Description != "":
		return skill.Auto
	}
	return skill.Manual
}

// globsOf reads a list of globs. An unquoted one may start with a character that YAML gives a meaning.
func globsOf(f *skill.Field) []string {
	if written := plainValue(f); written != "" && strings.ContainsAny(written[:1], "*!{&") {
		return text.SplitList(written)
	}
	return f.List()
}

// textOf reads a value as tools that do not parse YAML do: a # in it is no comment.
func textOf(f *skill.Field) string {
	if written := plainValue(f); f.Text() != "" && strings.HasPrefix(written, f.Text()+" #") {
		return written
	}
	return text.LF(f.Text())
}

func plainValue(f *skill.Field) string {
	if f == nil {
		return ""
	}
	_, value, _ := strings.Cut(f.Raw, ":")
	return strings.TrimSpace(value)
}

// speakerOf returns the tool whose modes a header uses most, and how many of its lines that tool explains.
// Continue wins a tie: its rules are the ones that are shared as plain Markdown.
func (r *Reader) speakerOf(header *skill.Document) (speaker *tool.Tool, lines int) {
	speaker = r.Tools.Lookup(continueID)
	for _, t := range append(tool.Catalog{speaker}, r.Tools...) {
		for _, mode := range modes {
			matched := 0
			for _, l := range linesOf(t, mode) {
				if !l.holds("name") && !l.holds("description") && l.isIn(header) {
					matched++
				}
			}
			if matched > lines {
				speaker, lines = t, matched
			}
		}
	}
	return speaker, lines
}

// isHeaderKey reports a key that Meaning accounts for.
func isHeaderKey(t *tool.Tool, key string) bool {
	keys := []string{"name", "description", "globs", "alwaysApply", "activation"}
	for _, mode := range modes {
		for _, l := range linesOf(t, mode) {
			keys = append(keys, l.key)
		}
	}
	return slices.ContainsFunc(keys, func(known string) bool { return skill.SameKey(known, key) })
}
