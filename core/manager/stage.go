package manager

import (
	"slices"

	"github.com/skills-manager/skills-manager/profiles"
)

// Stage is a change of selection that is put together step by step, and applied at once. The zero value changes nothing.
type Stage struct {
	// Profiles, unless nil, become the active ones, and Reset drops the overrides.
	Profiles []string
	Reset    bool
	Toggles  []profiles.Override
}

// Request is the apply that carries the stage out.
func (s Stage) Request(mode Mode) ApplyRequest {
	return ApplyRequest{Mode: mode, Profiles: s.Profiles, Reset: s.Reset, Toggles: s.Toggles}
}

// WithSkills turns whole skills on or off, in place of all that was staged for them.
func (s Stage) WithSkills(names []string, on bool) Stage {
	named := make(map[string]bool, len(names))
	for _, name := range names {
		named[name] = true
	}
	s.Toggles = slices.DeleteFunc(slices.Clone(s.Toggles), func(o profiles.Override) bool { return named[o.Skill] })
	for _, name := range names {
		s.Toggles = append(s.Toggles, profiles.Override{Skill: name, On: on})
	}
	return s
}

// WithCell turns a skill on or off for one tool. The opposite of a staged toggle takes that toggle back.
func (s Stage) WithCell(name, toolID string, on bool) Stage {
	s.Toggles = slices.Clone(s.Toggles)
	switch i := slices.IndexFunc(s.Toggles, func(o profiles.Override) bool { return o.Skill == name && o.Tool == toolID }); {
	case i < 0:
		s.Toggles = append(s.Toggles, profiles.Override{Skill: name, Tool: toolID, On: on})
	case s.Toggles[i].On != on:
		s.Toggles = slices.Delete(s.Toggles, i, i+1)
	}
	return s
}

// WithProfile adds a profile to the active ones, or takes it out. When none is left, the default one is active.
func (s Stage) WithProfile(saved Selection, name string, on bool) Stage {
	if s.Profiles == nil {
		s.Profiles = saved.Profiles
	}
	s.Profiles = slices.DeleteFunc(slices.Clone(s.Profiles), func(other string) bool { return other == name })
	if on {
		s.Profiles = append(s.Profiles, name)
	}
	if len(s.Profiles) == 0 {
		s.Profiles = []string{profiles.Default}
	}
	if slices.Equal(slices.Sorted(slices.Values(s.Profiles)), slices.Sorted(slices.Values(saved.Profiles))) {
		s.Profiles = nil
	}
	return s
}

// WithoutOverrides goes back to what the profiles say.
func (s Stage) WithoutOverrides() Stage { return Stage{Profiles: s.Profiles, Reset: true} }

// Concerns reports whether the stage may change who gets a skill.
func (s Stage) Concerns(name string) bool {
	return s.Profiles != nil || s.Reset || slices.ContainsFunc(s.Toggles, func(o profiles.Override) bool { return o.Skill == name })
}

// WithRows is WithSkills for those rows of a grid that can be turned the other way.
func (s Stage) WithRows(rows []GridRow, on bool) Stage {
	var names []string
	for _, row := range rows {
		if row.On() != on && !row.Locked() {
			names = append(names, row.ID)
		}
	}
	return s.WithSkills(names, on)
}
