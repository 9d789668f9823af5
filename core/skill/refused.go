package skill

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// This file holds the repairs for valid files that a real client was seen to drop without a word.

// refusedValue returns a spelling of a key that every client takes, and who refuses
// the present one. An empty spelling drops the key; an empty client means that all is well.
func refusedValue(f *Field) (yaml, client string) {
	kind, null := f.Value.Kind, yamldoc.IsNull(f.Value)
	switch f.Key {
	case "metadata":
		short := yamldoc.Get(f.Value, "short-description")
		switch {
		case null || kind == yamldoc.Alias:
		case kind == yamldoc.Scalar && isMapping(f.Text()):
			return f.Key + ": " + text.OneLine(f.Text()), "Codex"
		case kind != yamldoc.Mapping:
			return f.Key + ": {value: " + yamldoc.DoubleQuote(prose(f.Value)) + "}", "Codex"
		case short != nil && short.Kind != yamldoc.Scalar:
			fixed, _ := yamldoc.Set(f.Key+": "+f.Inline(), []string{f.Key, "short-description"}, yamldoc.DoubleQuote(prose(short)))
			return fixed, "Codex"
		}
	case "allowed-tools":
		if null || kind == yamldoc.Mapping {
			return "", "Copilot"
		}
	case "user-invocable", "disable-model-invocation":
		switch {
		case f.Value.Tag == "!!bool":
		case f.Is(true) || f.Is(false):
			return fmt.Sprintf("%s: %t", f.Key, f.Is(true)), "Copilot"
		default:
			return "", "Copilot"
		}
	case "allowedTools":
		if kind == yamldoc.Scalar && !null {
			return f.Key + ": " + yamldoc.List(f.List()), "Qwen Code"
		}
	case "model":
		if kind == yamldoc.Mapping || kind == yamldoc.Sequence {
			return "", "Qwen Code"
		}
	}
	if yamldoc.Malformed(f.Value) {
		if f.Key == "metadata" {
			return "", "a strict YAML reader"
		}
		return yamldoc.Quote(f.Key) + ": " + yamldoc.DoubleQuote(f.plainText()), "a strict YAML reader"
	}
	return "", ""
}

// isMapping reports text that is a mapping in braces, which some authors put in quotes.
func isMapping(value string) bool {
	n, err := yamldoc.Parse(text.OneLine(value))
	return err == nil && n != nil && n.Kind == yamldoc.Mapping && n.Style == yamldoc.Flow && !yamldoc.Malformed(n)
}

// textRepairs are those that belong to no key. See mendText.
func (s *Skill) textRepairs() (repairs []Repair) {
	d := s.Main
	add := func(message string) {
		repairs = append(repairs, Repair{Rule: RepairRefused, Line: 1, Message: message})
	}
	if !utf8.ValidString(d.Text) {
		add("replaced bytes that are not UTF-8, which Codex refuses")
	}
	if opening, closing := d.fences(); strings.ContainsAny(opening+closing, " \t") {
		add("removed the spaces after ---, which Qwen Code refuses")
	}
	if strings.TrimSpace(d.Body) == "" {
		add("used the description as the body, because Cline refuses an empty one")
	}
	return repairs
}

// fences returns the two --- lines as written.
func (d *Document) fences() (opening, closing string) {
	if !d.HasFrontmatter {
		return "", ""
	}
	return d.Text[len(d.Lead):d.yamlStart], d.Text[d.yamlEnd : len(d.Text)-len(d.Body)]
}

// mendText makes the text repairs in a SKILL.md.
func (s *Skill) mendText(content string) string {
	d, err := ParseMarkdown(MainFile, []byte(content))
	if err != nil || !d.HasFrontmatter {
		return content
	}
	eol := text.EOL(content)
	body := d.Body
	if strings.TrimSpace(body) == "" {
		body = s.Description + eol
	}
	return strings.ToValidUTF8("---"+eol+d.Text[d.yamlStart:d.yamlEnd]+"---"+eol+body, "\ufffd")
}
