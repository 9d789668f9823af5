package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/skills-manager/skills-manager/core/check/audit"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// clientTrouble is what real clients do with a SKILL.md that lacks a repair.
var clientTrouble = map[string]string{
	skill.RepairFileName:         "the file is not spelt SKILL.md, so no client finds it",
	skill.RepairMark:             "the file starts with a byte-order mark, so Codex, Continue and Pi drop the skill",
	skill.RepairLead:             "blank lines precede the frontmatter, so Codex, Gemini CLI, OpenCode, Copilot, Qwen Code and Pi drop the skill",
	skill.RepairQuote:            "this value needs quotes in YAML, so Copilot, Cline, Continue and Pi drop the skill",
	skill.RepairArgumentHint:     "argument-hint is not a string, so Copilot drops the skill",
	skill.RepairNoName:           "there is no name, so Gemini CLI, OpenCode, Qwen Code and Continue drop the skill",
	skill.RepairName:             "Cursor, Cline, Copilot and the specification want them equal",
	skill.RepairBlockDescription: "the description has line breaks, so Qwen Code reads only its first line",
	skill.RepairLayout:           "the description is not one `description:` entry, so Gemini CLI and other clients may not find it",
}

func (s *subject) checkCompatibility() {
	for _, f := range s.fields() {
		if unbalanced(f) {
			s.add(Unreadable, s.at(f), "the value of %s opens a quote or bracket that it never closes", f.Key).next("close it, or quote the whole value")
		}
	}
	for _, r := range mechanical(s.skill) {
		f := s.add(ruleByID(r.Rule), place{r.file, r.Line}, "%s", r.trouble)
		if f.Fixable = true; r.Edit != nil {
			f.next("write `%s`", text.Cut(audit.Redact(r.Edit.YAML), 100))
		}
	}
	for _, r := range s.skill.Repairs() {
		if r.Rule == skill.RepairRefused {
			s.add(refused, place{s.skill.Main.File, r.Line}, "installing it needs a repair: %s", r.Message)
		}
	}
	// Copilot counts in UTF-16 units, where an emoji is two.
	if n := len(utf16.Encode([]rune(text.OneLine(s.skill.Description)))); n > skill.MaxDescriptionChars {
		s.add(longDescription, s.at(s.skill.Field("description")),
			"the description has %d characters; past %d Copilot drops the skill and Codex cuts it, so it is installed cut", n, skill.MaxDescriptionChars)
	}
}

// unbalanced reports a value that is broken, rather than merely unquoted.
func unbalanced(f *skill.Field) bool {
	if !f.Invalid || f.Value.Kind != yamldoc.Scalar {
		return false
	}
	_, value, _ := strings.Cut(f.Raw, ":")
	value = strings.TrimSpace(value)
	for _, pair := range []string{"[]", "{}", `""`, "''"} {
		if strings.HasPrefix(value, pair[:1]) {
			return !strings.Contains(value[1:], pair[1:])
		}
	}
	return false
}

type repair struct {
	skill.Repair
	file, trouble string
}

// mechanical returns the repairs that lose no text and need no judgement.
func mechanical(s *skill.Skill) []repair {
	var repairs []repair
	for _, r := range s.Repairs() {
		trouble := clientTrouble[r.Rule]
		switch {
		case trouble == "", r.Edit != nil && r.Edit.Field != nil && unbalanced(r.Edit.Field):
			continue
		case r.Rule == skill.RepairLayout && s.Manifest.Field("description") != nil:
			continue // skill.yaml is there to leave this file alone
		case r.Rule == skill.RepairName && !skill.ValidID(s.ID):
			continue // the folder is what is wrong
		case r.Rule == skill.RepairName:
			trouble = fmt.Sprintf("the name is %q but the folder is %q; %s", s.Main.Field("name").Text(), s.ID, trouble)
		}
		repairs = append(repairs, repair{r, s.Main.File, trouble})
	}
	if s.Manifest == nil {
		return repairs
	}
	for _, f := range s.Manifest.Fields {
		if f.Invalid && !unbalanced(f) {
			r := skill.Repair{Rule: skill.RepairQuote, Line: f.Line, Edit: &skill.Edit{Field: f, YAML: f.Key + ": " + f.Inline()}}
			repairs = append(repairs, repair{r, f.File, "this value needs quotes in YAML, so editors and other programs cannot read the file"})
		}
	}
	return repairs
}

// Rewrite is a definition file and its repair, which may have another name.
type Rewrite struct{ Old, New tree.File }

// Fix returns the repairs for a skill's fixable findings. Every other byte stays. A skill that cannot be read has none.
func Fix(source Source) []Rewrite {
	s, _, err := source.read()
	if err != nil {
		return nil
	}
	var rewrites []Rewrite
	for _, d := range []*skill.Document{s.Main, s.Manifest} {
		own := slices.DeleteFunc(mechanical(s), func(r repair) bool { return d == nil || r.file != d.File })
		if len(own) == 0 {
			continue
		}
		var edits []skill.Edit
		for _, r := range own {
			if r.Edit != nil {
				edits = append(edits, *r.Edit)
			}
		}
		old, _ := s.Files.Find(d.File)
		repaired := old.WithData([]byte(d.Rewrite(edits...)))
		if d == s.Main {
			repaired.Path = skill.MainFile
		}
		rewrites = append(rewrites, Rewrite{Old: old, New: repaired})
	}
	return rewrites
}
