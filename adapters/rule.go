package adapters

import (
	"path/filepath"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

func (a *adapter) ruleSlots(s *skill.Summary, at *tool.Destination) []tool.Slot {
	return []tool.Slot{{Key: disk.Key{Path: filepath.Join(at.Path, s.ID+a.tool.RulesDir.Ext)}, Kind: disk.File}}
}

// exportRule renders the rule-file format: a header in the tool's spelling, then the text.
func (a *adapter) exportRule(s *skill.Skill, slot tool.Slot) (tool.Output, error) {
	header, expressed := a.tool.RulesDir.Modes[string(s.Activation)]
	if !expressed {
		header = a.tool.RulesDir.Modes[string(skill.Always)]
	}
	body := fullText(s, slot.At, slot.At.Path)
	if slot.Brief {
		body = indexLine(s, slot.At)
	}
	standard := body
	if !expressed && !slot.Brief {
		standard = introduced(s, body)
	}
	// Text that opens with --- would be read as a header, so it gets an empty one.
	if len(header) > 0 || strings.HasPrefix(standard, "---") {
		standard = placeholders(s).Replace(strings.Join(append([]string{"---"}, header...), "\n")) + "\n---\n\n" + standard
	}
	content, err := a.templated(s, body, standard)
	return single(content), err
}

// placeholders fills in a header. The bare forms are for tools that do not read it as YAML.
func placeholders(s *skill.Skill) *strings.Replacer {
	joined := text.OneLine(strings.Join(expandBraces(s.Globs), ","))
	globOrList := yamldoc.List(s.Globs)
	if len(s.Globs) == 1 {
		globOrList = yamldoc.DoubleQuote(text.OneLine(s.Globs[0]))
	}
	return strings.NewReplacer(
		"{name}", yamldoc.Quote(s.ID),
		"{description}", yamldoc.Quote(s.ListedDescription()),
		"{bare_description}", text.OneLine(s.ListedDescription()),
		"{globs}", yamldoc.DoubleQuote(joined),
		"{bare_globs}", joined,
		"{glob_list}", yamldoc.List(s.Globs),
		"{glob_or_list}", globOrList,
	)
}
