package manager

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/invoke"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/shelf"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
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

// matches reports whether a skill has a tag and is in a layer or library. An empty one matches all.
func (s SkillInfo) matches(tag, layer string) bool {
	return (tag == "" || slices.ContainsFunc(s.Tags, func(own string) bool { return strings.EqualFold(own, tag) })) &&
		(layer == "" || layer == string(s.Layer) || layer == s.Library)
}

// ListSkills returns the skills in force, by priority and then by name.
func (m *Manager) ListSkills(filter SkillFilter) ([]SkillInfo, error) {
	w, err := m.load()
	if err != nil {
		return nil, err
	}
	defer w.cache.Save()
	entries, err := w.filtered(filter)
	infos := make([]SkillInfo, len(entries))
	for i, e := range entries {
		infos[i] = infoOf(e)
	}
	return infos, err
}

func (w *workspace) filtered(filter SkillFilter) (entries []*library.Entry, err error) {
	layers := []string{string(library.Bundled), string(library.Team), string(library.Personal), string(library.Project)}
	for _, l := range w.Stack.Libraries {
		layers = append(layers, l.Name)
	}
	if filter.Layer != "" && !slices.Contains(layers, filter.Layer) {
		return nil, fault.Usage("no layer or library is named %q%s", filter.Layer, text.DidYouMean(filter.Layer, layers))
	}
	if entries = slices.Clone(w.Skills); filter.Profile != "" {
		entries, err = w.selectedSkills([]string{filter.Profile}, "")
	}
	entries = slices.DeleteFunc(entries, func(e *library.Entry) bool { return !infoOf(e).matches(filter.Tag, filter.Layer) })
	slices.SortStableFunc(entries, func(a, b *library.Entry) int { return cmp.Compare(a.Priority, b.Priority) })
	return entries, err
}

// SkillTools is the tools that one skill declares.
type SkillTools struct {
	Skill string        `json:"name"`
	Tools []invoke.Tool `json:"tools"`
}

// DeclaredTools returns the tools of each skill that declares any, among those that a filter lets through.
func (m *Manager) DeclaredTools(filter SkillFilter) ([]SkillTools, error) {
	w, err := m.load()
	if err != nil {
		return nil, err
	}
	defer w.cache.Save()
	entries, err := w.filtered(filter)
	groups := []SkillTools{}
	for _, s := range shelf.Read(w.Stack, entries).Skills {
		if tools := invoke.Tools(s); len(tools) > 0 {
			groups = append(groups, SkillTools{Skill: s.ID, Tools: tools})
		}
	}
	return groups, err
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
	e, s, err := m.loadSkill(name)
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
