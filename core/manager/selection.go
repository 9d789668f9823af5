package manager

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/yamldoc"
	"github.com/skills-manager/skills-manager/profiles"
)

const selectionVersion = 1

// Selection is the active profiles and the overrides. The user's is in the
// config folder. A project's is in the project, whose output depends on nothing else.
type Selection struct {
	Version   int                 `yaml:"version" json:"-"`
	Profiles  []string            `yaml:"profiles,flow" json:"profiles"`
	Overrides []profiles.Override `yaml:"overrides,omitempty" json:"overrides"`
}

func (m *Manager) selectionPath() string {
	if m.Project {
		return filepath.Join(m.Scope.Root, library.DirName, "selection.yaml")
	}
	return filepath.Join(m.Machine.ConfigDir, "selection.yaml")
}

// Selection returns what is chosen now.
func (m *Manager) Selection() (Selection, error) {
	s := Selection{Version: selectionVersion, Overrides: []profiles.Override{}}
	err := yamldoc.Load(m.selectionPath(), selectionVersion, &s)
	if problem, ok := errors.AsType[*fault.Error](err); ok && problem.Hint == "" {
		err = problem.Next("correct it, or delete it to return to the default profile without overrides")
	}
	if len(s.Profiles) == 0 {
		s.Profiles = []string{profiles.Default}
	}
	return s, err
}

func (s Selection) equal(other Selection) bool {
	return slices.Equal(s.Profiles, other.Profiles) && slices.Equal(s.Overrides, other.Overrides)
}

// drop takes out the overrides that match.
func (s *Selection) drop(match func(profiles.Override) bool) {
	s.Overrides = slices.DeleteFunc(slices.Clone(s.Overrides), match)
}

func (s *Selection) sort() {
	slices.SortFunc(s.Overrides, func(a, b profiles.Override) int { return strings.Compare(a.Skill+" "+a.Tool, b.Skill+" "+b.Tool) })
}

func (s *session) saveSelection(chosen Selection) error {
	var data []byte
	if !chosen.equal(Selection{Profiles: []string{profiles.Default}}) {
		var err error
		if data, err = yamldoc.Marshal(chosen); err != nil {
			return err
		}
	}
	changes, err := replaceFile(s.selectionPath(), data)
	if err != nil || len(changes) == 0 || s.Preview {
		return err
	}
	// It is bookkeeping, so it is not listed among the changes.
	changes[0] = changes[0].Replaceable()
	listed := len(s.outcome.Changes)
	err = s.edit(changes...)
	s.outcome.Changes = s.outcome.Changes[:listed]
	return err
}

// activeProfiles resolves profiles by name.
func (w *workspace) activeProfiles(names []string) ([]*profiles.Profile, error) {
	var active []*profiles.Profile
	for _, name := range names {
		p, err := w.Profile(name, w.tools)
		if err != nil {
			return nil, err
		}
		active = append(active, p)
	}
	return active, nil
}

// candidates describes each skill of the stack for selection, in the stack's order.
func (w *workspace) candidates() []profiles.Skill {
	skills := make([]profiles.Skill, len(w.Skills))
	for i, e := range w.Skills {
		skills[i] = w.candidate(e)
	}
	return skills
}

func (w *workspace) candidate(e *library.Entry) profiles.Skill {
	s := profiles.Skill{
		ID: e.ID, Tags: e.Tags, Bundled: e.Library.Layer == library.Bundled, Dependencies: e.Dependencies, Disabled: e.Disabled,
		// A project's output is the same on every system.
		OtherOS: !w.Project && len(e.OS) > 0 && !slices.Contains(e.OS, w.Machine.OS),
	}
	for _, name := range e.Applicable {
		if t := w.tools.Lookup(name); t != nil {
			name = t.ID
		}
		s.Applicable = append(s.Applicable, name)
	}
	return s
}

// selectedSkills returns the readable skills that some profiles give to a tool, dependencies included.
// Without profiles it is the active ones with the overrides; without a tool, what any tool gets.
func (w *workspace) selectedSkills(names []string, toolID string) ([]*library.Entry, error) {
	chosen, err := w.Selection()
	if err != nil {
		return nil, err
	}
	if len(names) > 0 {
		chosen = Selection{Profiles: names}
	}
	active, err := w.activeProfiles(chosen.Profiles)
	if err != nil {
		return nil, err
	}
	candidates := w.candidates()
	if toolID == "" {
		for i := range candidates {
			candidates[i].Applicable = nil
		}
	}
	served := append(slices.Clone(chosen.Overrides), profiles.Override{Tool: toolID, On: true})
	var selected []*library.Entry
	for i, verdict := range profiles.NewSelector(active, served).Select(candidates, toolID, true) {
		if verdict.Selected() && w.Skills[i].Err == nil {
			selected = append(selected, w.Skills[i])
		}
	}
	return selected, nil
}

// refusal says why a skill cannot go to a tool whatever the overrides say, or returns nil.
func refusal(e *library.Entry, toolID string, verdict profiles.Verdict) *fault.Error {
	switch verdict.Reason {
	case profiles.Disabled:
		return fault.At(e.Location(), 0, "%s has `enabled: false`", e.ID).Next("skills-manager edit %s", e.ID)
	case profiles.OtherOS:
		return fault.At(e.Location(), 0, "%s is only for %s", e.ID, strings.Join(e.OS, ", ")).Next("skills-manager edit %s", e.ID)
	case profiles.NotApplicable:
		return fault.At(e.Location(), 0, "the applicable_tools of %s leave out %s", e.ID, toolID).Next("skills-manager edit %s", e.ID)
	}
	return nil
}
