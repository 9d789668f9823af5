package library

import (
	"path/filepath"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/machine"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// TeamsVersion is the format of the list of team libraries.
const TeamsVersion = 1

// Teams is the file that lists this machine's team libraries, lowest first.
type Teams struct {
	Version   int        `yaml:"version"`
	Libraries []TeamLink `yaml:"libraries"`
}

// TeamLink is a team library's origin.
type TeamLink struct {
	Name string `yaml:"name" json:"name"`
	URL  string `yaml:"url" json:"url"`
	// Branch is the one to follow, unless that is the remote's main one.
	Branch string `yaml:"branch,omitempty" json:"branch,omitempty"`
	// Pin is a tag or commit to stay on.
	Pin string `yaml:"pin,omitempty" json:"pin,omitempty"`
}

// TeamsPath is where the list is kept.
func TeamsPath(m *machine.Machine) string { return filepath.Join(m.ConfigDir, "libraries.yaml") }

// TeamRoot is where a team library's clone is kept.
func TeamRoot(m *machine.Machine, name string) string {
	return tree.Real(filepath.Join(m.DataDir, "libraries", name))
}

// LoadTeams reads the list.
func LoadTeams(m *machine.Machine) (Teams, error) {
	teams := Teams{Version: TeamsVersion}
	if err := yamldoc.Load(TeamsPath(m), TeamsVersion, &teams); err != nil {
		return teams, err
	}
	for _, link := range teams.Libraries {
		if !skill.ValidID(link.Name) {
			return teams, fault.At(TeamsPath(m), 0, "the library name %q must be lower-case letters, digits and hyphens", link.Name)
		}
	}
	return teams, nil
}
