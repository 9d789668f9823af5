package adapters

import (
	"path/filepath"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
)

// entrySlots is the config-entry format: the skills are merged into one file
// of ours, so that the user's settings gain a single entry however many there are.
func (a *adapter) entrySlots(s *skill.Summary, at *tool.Destination) []tool.Slot {
	merged := filepath.Join(at.Support, a.tool.ID+".md")
	value := strings.ReplaceAll(a.tool.Config.Entry, "{path}", at.Scope.Spell(merged))
	entry := tool.Slot{Key: disk.Key{Path: at.Path, Part: disk.EntryPart(a.tool.Config.Key, value)}, Kind: disk.Entry, Shared: true}
	return append(sectionSlots(s, merged), entry)
}
