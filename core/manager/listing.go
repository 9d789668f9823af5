package manager

import (
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
)

// SkillInfo is a skill's line in a listing.
type SkillInfo struct {
	skill.Summary
	Origin
	// Error is why the skill cannot be read.
	Error *fault.Error `json:"error,omitempty"`
}

// Origin is where a skill comes from.
type Origin struct {
	Layer   library.Layer `json:"layer"`
	Library string        `json:"library"`
	Path    string        `json:"path,omitempty"`
	// Shadows names the lower libraries that have a skill of this name.
	Shadows []string `json:"shadows,omitempty"`
}

func originOf(e *library.Entry) Origin {
	o := Origin{Layer: e.Library.Layer, Library: e.Library.Name, Path: e.Path}
	for _, lower := range e.Shadows {
		o.Shadows = append(o.Shadows, lower.Library.Name)
	}
	return o
}

func infoOf(e *library.Entry) SkillInfo {
	info := SkillInfo{Summary: e.Summary, Origin: originOf(e)}
	if e.Err != nil {
		info.Error = fault.From(e.Err)
	}
	return info
}

// SkillFilter narrows a listing. Empty fields match all.
type SkillFilter struct {
	Tag, Layer, Profile string
}

// ListSkills returns the skills in force, by priority and then by name.
func (m *Manager) ListSkills(filter SkillFilter) ([]SkillInfo, error) {
	w, err := m.load()
	if err != nil {
		return nil, err
	}
	defer w.cache.Save()
	entries := w.Skills
	if filter.Profile != "" {
		if entries, err = w.selectedSkills([]string{filter.Profile}, ""); err != nil {
			return nil, err
		}
	}
	infos := make([]SkillInfo, 0, len(entries))
	for _, e := range entries {
		tagged := filter.Tag == "" || slices.ContainsFunc(e.Tags, func(tag string) bool { return strings.EqualFold(tag, filter.Tag) })
		if tagged && (filter.Layer == "" || filter.Layer == string(e.Library.Layer) || filter.Layer == e.Library.Name) {
			infos = append(infos, infoOf(e))
		}
	}
	slices.SortStableFunc(infos, func(a, b SkillInfo) int { return a.Priority - b.Priority })
	return infos, nil
}

// SkillDetail is a skill in full.
type SkillDetail struct {
	*skill.Skill
	Origin
	Instructions string   `json:"instructions"`
	FileNames    []string `json:"files"`
	// Unmet names the required programs and variables that this machine lacks.
	Unmet []string `json:"unmet,omitempty"`
}

// Show reads one skill.
func (m *Manager) Show(name string) (*SkillDetail, error) {
	w, err := m.load()
	if err != nil {
		return nil, err
	}
	e, err := w.findSkill(name)
	if err != nil {
		return nil, err
	}
	s, err := e.Load()
	if err != nil {
		return nil, err
	}
	detail := &SkillDetail{Skill: s, Origin: originOf(e), Instructions: s.Instructions(), Unmet: m.unmet(s.Requires)}
	for _, f := range s.Files {
		detail.FileNames = append(detail.FileNames, f.Path)
	}
	return detail, nil
}

// unmet names the requirements that this machine does not meet.
func (m *Manager) unmet(requires skill.Requires) (missing []string) {
	for _, program := range requires.Bins {
		if !m.Machine.HasProgram(program) {
			missing = append(missing, "the program "+program)
		}
	}
	for _, variable := range requires.Env {
		if m.Machine.Getenv(variable) == "" {
			missing = append(missing, "the variable "+variable)
		}
	}
	return missing
}

// ToolInfo is a tool's line in a listing.
type ToolInfo struct {
	ID       string      `json:"id"`
	Name     string      `json:"name"`
	Aliases  []string    `json:"aliases,omitempty"`
	Format   tool.Format `json:"format"`
	Evidence string      `json:"evidence"`
	Detected bool        `json:"detected"`
	// DetectedBy is the sign that was found.
	DetectedBy string `json:"detected_by,omitempty"`
	// Path is the tool's own location in this scope, and Reads all that it reads.
	Path  string   `json:"path,omitempty"`
	Reads []string `json:"reads,omitempty"`
	// Pinned is true when a setting chose Path.
	Pinned bool   `json:"pinned,omitempty"`
	Status string `json:"status,omitempty"`
	// Adapter is the file that added or corrected the tool.
	Adapter string `json:"adapter,omitempty"`
}

// ToolList is the tools, and the locations that many of them read.
type ToolList struct {
	Tools       []ToolInfo `json:"tools"`
	Conventions []ToolInfo `json:"shared_targets"`
	// Untrusted lists the adapter files that wait for trust.
	Untrusted []string `json:"untrusted_adapters,omitempty"`
}

// ListTools returns every tool, or only the detected ones. It reads no skill.
func (m *Manager) ListTools(detectedOnly bool) (*ToolList, error) {
	w := &workspace{Manager: m}
	if _, err := w.loadTools(); err != nil {
		return nil, err
	}
	signs, err := w.detect()
	if err != nil {
		return nil, err
	}
	list := &ToolList{Tools: []ToolInfo{}, Conventions: []ToolInfo{}}
	for _, t := range w.tools {
		if detectedOnly && signs[t.ID] == "" {
			continue
		}
		info := ToolInfo{
			ID: t.ID, Name: t.Name, Aliases: t.Aliases, Format: t.Format, Evidence: t.Evidence,
			Detected: signs[t.ID] != "", DetectedBy: signs[t.ID], Status: t.Status, Adapter: t.Source,
		}
		for i, l := range w.places.Locations(t) {
			if info.Reads = append(info.Reads, l.Nominal); i == 0 {
				info.Path, info.Pinned = l.Nominal, l.Pinned
			}
		}
		if t.Convention {
			list.Conventions = append(list.Conventions, info)
		} else {
			list.Tools = append(list.Tools, info)
		}
	}
	for _, file := range w.untrusted {
		list.Untrusted = append(list.Untrusted, file.Path)
	}
	return list, nil
}
