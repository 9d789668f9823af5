package check

import (
	"path/filepath"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
)

// Duplicates reports each skill below root whose identifier an earlier one has. Copies in tools' dot folders do not count.
func Duplicates(root string, locations []skill.Location) []Finding {
	var findings []Finding
	first := map[string]string{}
	for _, l := range locations {
		if strings.Contains(strings.TrimPrefix(l.Path, root), string(filepath.Separator)+".") {
			continue
		}
		other, taken := first[l.Name]
		if !taken {
			first[l.Name] = l.Path
			continue
		}
		finding := duplicateID.Of(fault.At(l.Path, 0, "%s is also the identifier of %s", l.Name, other))
		finding.Skill = l.Name
		findings = append(findings, finding)
	}
	return findings
}

// Stray reports a folder among a library's skills that has files but defines no skill.
func Stray(dir string, hasPrompt bool) Finding {
	finding := notASkill.Of(fault.At(dir, 0, "has no %s or %s, so no tool gets it", skill.MainFile, skill.ManifestFile))
	if hasPrompt {
		finding.Severity = Error
	}
	return finding
}
