package adapters

import (
	"path/filepath"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
)

func sectionSlots(s *skill.Summary, file string) []tool.Slot {
	return []tool.Slot{{Key: disk.Key{Path: file, Part: s.ID}, Kind: disk.Section}}
}

// exportSection renders the merged-markdown format: one block of our marked section.
func (a *adapter) exportSection(s *skill.Skill, slot tool.Slot) (tool.Output, error) {
	body := indexLine(s, slot.At)
	standard := body
	if !slot.Brief {
		body = fullText(s, slot.At, filepath.Dir(slot.Path))
		standard = introduced(s, body)
	}
	content, err := a.templated(s, body, standard)
	return single(disk.SectionText(s.ID, s.Priority, content)), err
}
