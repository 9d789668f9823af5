package machine

import (
	"path/filepath"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// SettingsVersion is the format of the settings file.
const SettingsVersion = 1

// The ways to install a skill folder.
const (
	ModeCopy = "copy"
	ModeLink = "link"
)

// Settings is the file config.yaml.
type Settings struct {
	Version int    `yaml:"version" json:"-"`
	Mode    string `yaml:"mode" json:"mode"`
	// Library is the personal library's folder.
	Library string                  `yaml:"library" json:"library"`
	Tools   map[string]ToolSettings `yaml:"tools" json:"tools,omitempty"`
}

// ToolSettings corrects one tool on this machine.
type ToolSettings struct {
	// Path replaces the tool's user-level location.
	Path string `yaml:"path" json:"path"`
}

// SettingsPath is where the settings are kept.
func (m *Machine) SettingsPath() string { return filepath.Join(m.ConfigDir, "config.yaml") }

// LoadSettings reads the settings file. What it does not set stays empty.
func (m *Machine) LoadSettings() (Settings, error) {
	src, err := yamldoc.ReadFile(m.SettingsPath())
	if err != nil {
		return Settings{}, err
	}
	return ParseSettings(m.SettingsPath(), src)
}

// ParseSettings reads the text of a settings file.
func ParseSettings(path, src string) (Settings, error) {
	var s Settings
	if err := yamldoc.Unmarshal(path, src, SettingsVersion, &s); err != nil {
		return Settings{}, err
	}
	if s.Mode = strings.ToLower(s.Mode); s.Mode != "" && s.Mode != ModeCopy && s.Mode != ModeLink {
		return Settings{}, fault.At(path, 0, "mode is %q, but must be copy or link", s.Mode).Next("skills-manager config set mode copy")
	}
	return s, nil
}
