package manager

import (
	"path/filepath"

	"github.com/skills-manager/skills-manager/core/disk"
)

// written is where the scope keeps the text that it gave to tools, for collect.
func (m *Manager) written() disk.Written {
	return disk.Written(filepath.Join(m.Machine.StateDir, "written-"+m.scopeName()))
}
