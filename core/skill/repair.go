package skill

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// Repair is one reason why some client would not load a SKILL.md as it is, and the cure.
type Repair struct {
	// Rule is a stable name for the kind of repair.
	Rule    string
	Line    int
	Message string
	// Edit is nil for repairs that any rewrite makes, and for the file's name.
	Edit *Edit
}

// The kinds of repair.
const (
	RepairFileName         = "file-name-case"
	RepairMark             = "byte-order-mark"
	RepairLead             = "blank-before-fence"
	RepairQuote            = "unquoted-value"
	RepairArgumentHint     = "argument-hint"
	RepairNoName           = "missing-name"
	RepairName             = "name-unlike-folder"
	RepairNoDescription    = "missing-description"
	RepairBlockDescription = "block-description"
	RepairLongDescription  = "long-description"
	RepairLayout           = "frontmatter-layout"
	// RepairRefused is for anything else that one client refuses. Its message says what, and who.
	RepairRefused = "refused-by-client"
)

// Repairs lists what the installed copy of SKILL.md needs so that every client loads it.
func (s *Skill) Repairs() []Repair {
	d := s.Main
	if d == nil {
		return nil
	}
	var repairs []Repair
	if d.File != MainFile {
		repairs = append(repairs, Repair{Rule: RepairFileName, Line: 1, Message: fmt.Sprintf("renamed %s to %s", d.File, MainFile)})
	}
	if d.Marked {
		repairs = append(repairs, Repair{Rule: RepairMark, Line: 1, Message: "removed the byte-order mark and saved as UTF-8"})
	}
	if d.Lead != "" {
		repairs = append(repairs, Repair{Rule: RepairLead, Line: 1, Message: "removed the blank lines before the frontmatter"})
	}
	replace := func(f *Field, key, value, rule, message string) {
		line := 1
		if f != nil {
			line = f.Line
		}
		repairs = append(repairs, Repair{Rule: rule, Line: line, Message: message, Edit: &Edit{Field: f, YAML: key + ": " + value}})
	}
	name, description := d.Field("name"), d.Field("description")
	switch {
	case name.Text() == "":
		replace(name, "name", yamldoc.Quote(s.ID), RepairNoName, "added the missing name")
	case name.Key != "name" || name.Value.Value != s.ID || !name.isString():
		replace(name, "name", yamldoc.Quote(s.ID), RepairName, fmt.Sprintf("changed the name %q to match the folder", name.Text()))
	}
	if rule, message := s.descriptionRepair(description); rule != "" {
		replace(description, "description", s.quotedDescription(), rule, message)
	}
	for _, f := range d.Fields {
		switch {
		case f == name || f == description:
		case f.Key == "argument-hint" && !f.isString() && !yamldoc.IsNull(f.Value):
			replace(f, f.Key, yamldoc.DoubleQuote(f.Text()), RepairArgumentHint, "quoted argument-hint")
		case f.Invalid:
			replace(f, f.Key, f.Inline(), RepairQuote, fmt.Sprintf("quoted the value of %s, which was not valid YAML", f.Key))
		default:
			if yaml, client := refusedValue(f); client != "" {
				message := fmt.Sprintf("respelt the value of %s, which %s refuses", f.Key, client)
				if yaml == "" {
					message = fmt.Sprintf("left out %s, whose value %s refuses", f.Key, client)
				}
				repairs = append(repairs, Repair{Rule: RepairRefused, Line: f.Line, Message: message, Edit: &Edit{Field: f, YAML: yaml}})
			}
		}
	}
	return append(repairs, s.textRepairs()...)
}

// ListedDescription is the description as every client takes it: one line, within the limit.
func (s Summary) ListedDescription() string {
	description := s.Description
	if strings.Contains(description, "\n") {
		description = text.OneLine(description)
	}
	// Copilot counts in UTF-16 units, where an emoji is two.
	for limit := MaxDescriptionChars; len(description) > MaxDescriptionChars && utf16Length(description) > MaxDescriptionChars; limit-- {
		description = text.Cut(description, limit)
	}
	return description
}

func utf16Length(s string) (units int) {
	for _, r := range s {
		units += utf16.RuneLen(r)
	}
	return units
}

// quotedDescription hides any ---, which Claude Code takes for the closing fence.
func (s Summary) quotedDescription() string {
	quoted := yamldoc.DoubleQuote(s.ListedDescription())
	if strings.Contains(quoted, "---") {
		return strings.ReplaceAll(quoted, "--", `-\u002d`)
	}
	return quoted
}

func (s *Skill) descriptionRepair(f *Field) (rule, message string) {
	switch {
	case f.Text() == "" && s.Field("description").Text() == "":
		return RepairNoDescription, "took the missing description from the first paragraph"
	case len(s.Description) > MaxDescriptionChars && utf16Length(text.OneLine(s.Description)) > MaxDescriptionChars:
		return RepairLongDescription, fmt.Sprintf("cut the description to %d characters", MaxDescriptionChars)
	case text.LF(f.Text()) != s.Description:
		return RepairLayout, "took the description from " + ManifestFile
	case !f.isString():
		return RepairQuote, "quoted the description, which was not valid YAML text"
	case s.Description != s.ListedDescription():
		return RepairBlockDescription, "put the description on one line"
	case f.Key != "description" || f.continuesUnindented():
		return RepairLayout, "rewrote the description as one `description:` line"
	case strings.Contains(f.Raw, "---") && strings.Contains(s.Description, "---"):
		return RepairRefused, "escaped the --- in the description, where Claude Code cuts it"
	}
	return "", ""
}

func (f *Field) isString() bool {
	return !f.Invalid && f.Value.Kind == yamldoc.Scalar && f.Value.Tag == "!!str"
}

// continuesUnindented reports a quoted value that only some YAML parsers follow onto its next line.
func (f *Field) continuesUnindented() bool {
	_, rest, _ := strings.Cut(f.Raw, "\n")
	for line := range strings.Lines(rest) {
		if !strings.ContainsRune(" \t\r\n", rune(line[0])) {
			return true
		}
	}
	return false
}

// Inline spells the value on one line of valid YAML.
func (f *Field) Inline() string {
	if f.Invalid && f.Value.Kind == yamldoc.Scalar && strings.HasPrefix(f.Value.Value, "[") && strings.HasSuffix(f.Value.Value, "]") && !strings.Contains(f.Value.Value, "] [") {
		return yamldoc.List(f.List())
	}
	if spelt, err := yamldoc.JSON(f.Value); err == nil {
		return string(spelt)
	}
	return yamldoc.DoubleQuote(f.plainText())
}

// Edits returns the key changes of some repairs, for Document.Rewrite.
func Edits(repairs []Repair) []Edit {
	var edits []Edit
	for _, repair := range repairs {
		if repair.Edit != nil {
			edits = append(edits, *repair.Edit)
		}
	}
	return edits
}
