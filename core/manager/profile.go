package manager

import (
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/profiles"
)

// ProfileInfo is a profile and what it comes to.
type ProfileInfo struct {
	Name        string        `json:"name"`
	Description string        `json:"description"`
	Active      bool          `json:"active"`
	Layer       library.Layer `json:"layer"`
	Path        string        `json:"path,omitempty"`
	Extends     []string      `json:"extends,omitempty"`
	// Skills is what it selects, dependencies included. Tools is nil for every detected tool.
	Skills []string `json:"skills"`
	Tools  []string `json:"tools,omitzero"`
	// PerTool has the skills of each tool that has rules of its own.
	PerTool map[string][]string `json:"per_tool,omitempty"`
	Budget  int                 `json:"listing_tokens,omitempty"`
	Error   *fault.Error        `json:"error,omitempty"`
}

// Profiles describes every profile, broken ones included.
func (m *Manager) Profiles() ([]ProfileInfo, error) {
	w, err := m.load()
	if err != nil {
		return nil, err
	}
	chosen, err := m.Selection()
	if err != nil {
		return nil, err
	}
	var infos []ProfileInfo
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(w.ProfileNames(), profiles.Default)))) {
		infos = append(infos, w.profileInfo(name, chosen))
	}
	return infos, nil
}

// ShowProfile describes one profile.
func (m *Manager) ShowProfile(name string) (ProfileInfo, error) {
	w, err := m.load()
	if err != nil {
		return ProfileInfo{}, err
	}
	chosen, err := m.Selection()
	if err != nil {
		return ProfileInfo{}, err
	}
	info := w.profileInfo(strings.ToLower(name), chosen)
	if info.Error != nil {
		return info, info.Error
	}
	return info, nil
}

func (w *workspace) profileInfo(name string, chosen Selection) ProfileInfo {
	info := ProfileInfo{Name: name, Active: slices.Contains(chosen.Profiles, name), Layer: library.Bundled, Skills: []string{}}
	if files := w.ProfileFiles(name); len(files) > 0 {
		info.Layer, info.Path = files[0].Library.Layer, files[0].Path
	}
	p, err := w.Profile(name, w.tools)
	if err != nil {
		info.Error = fault.From(err)
		return info
	}
	skillsFor := func(toolID string) []string {
		// The profile resolved above, so this cannot fail.
		entries, _ := w.selectedSkills([]string{name}, toolID)
		ids := make([]string, len(entries))
		for i, e := range entries {
			ids[i] = e.ID
		}
		return ids
	}
	info.Description, info.Budget, info.Skills, info.PerTool = p.Description, p.Budget(), skillsFor(""), map[string][]string{}
	if tools, named := p.NamedTools(); named {
		info.Tools = append([]string{}, tools...)
	}
	for _, parent := range p.Extends {
		info.Extends = append(info.Extends, parent.Name)
	}
	for _, ancestor := range p.Lineage() {
		for id := range ancestor.PerTool {
			info.PerTool[id] = skillsFor(id)
		}
	}
	return info
}
