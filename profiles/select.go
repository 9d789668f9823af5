package profiles

import "slices"

// Skill is what selection needs to know of a skill.
type Skill struct {
	ID      string
	Tags    []string
	Bundled bool
	// Applicable lists tool ids; nil means every tool.
	Applicable   []string
	Dependencies []string
	Disabled     bool
	// OtherOS is true when the skill is not for this system.
	OtherOS bool
}

// Override is a personal choice that departs from the profiles. Without a tool it
// holds for every selected tool; without a skill it selects or drops the tool itself.
type Override struct {
	Skill string `yaml:"skill,omitempty" json:"skill,omitempty"`
	Tool  string `yaml:"tool,omitempty" json:"tool,omitempty"`
	On    bool   `yaml:"installed" json:"installed"`
}

// Reason is why a skill does or does not go to a tool.
type Reason uint8

// The reasons. Those from Everything on select the skill.
const (
	NotListed Reason = iota
	ToolNotDetected
	ToolNotListed
	ToolTurnedOff
	Excluded
	TurnedOff
	NotApplicable
	OtherOS
	Disabled
	Everything
	Listed
	TurnedOn
	Dependency
)

// Verdict is the answer for one skill and one tool.
type Verdict struct {
	Reason Reason
	// Profile, Line and Pattern say where, if a profile decided.
	Profile *Profile
	Line    int
	Pattern string
	// NeededBy is the skill that depends on it.
	NeededBy string
}

// Selected reports whether the skill goes to the tool.
func (v Verdict) Selected() bool { return v.Reason >= Everything }

// Selector answers for a set of active profiles and overrides.
type Selector struct {
	active    []*Profile
	tools     [][]string
	named     []bool
	overrides map[[2]string]bool
}

// NewSelector prepares a selection.
func NewSelector(active []*Profile, overrides []Override) *Selector {
	s := &Selector{active: active, overrides: map[[2]string]bool{}}
	for _, p := range active {
		tools, named := p.NamedTools()
		s.tools, s.named = append(s.tools, tools), append(s.named, named)
	}
	for _, o := range overrides {
		s.overrides[[2]string{o.Skill, o.Tool}] = o.On
	}
	return s
}

// NamedTools returns the tools that the profiles or overrides ask for, detected or not.
func (s *Selector) NamedTools() []string {
	tools := slices.Concat(s.tools...)
	for key, on := range s.overrides {
		if on && key[1] != "" {
			tools = append(tools, key[1])
		}
	}
	slices.Sort(tools)
	return slices.Compact(tools)
}

// serves says why a profile does not serve a tool, if it does not.
func (s *Selector) serves(profile int, tool string, detected bool) (Reason, bool) {
	switch on, overridden := s.overrides[[2]string{"", tool}]; {
	case overridden:
		return ToolTurnedOff, on
	case s.named[profile]:
		return ToolNotListed, slices.Contains(s.tools[profile], tool)
	}
	return ToolNotDetected, detected
}

// Serves reports whether any active profile gives skills to a tool.
func (s *Selector) Serves(tool string, detected bool) bool {
	for i := range s.active {
		if _, ok := s.serves(i, tool, detected); ok {
			return true
		}
	}
	return false
}

// Budget is the tightest listing budget among the profiles that serve a tool, or 0.
func (s *Selector) Budget(tool string) int {
	budget := 0
	for i, p := range s.active {
		if _, ok := s.serves(i, tool, true); ok && p.Budget() > 0 && (budget == 0 || p.Budget() < budget) {
			budget = p.Budget()
		}
	}
	return budget
}

// Select returns a verdict for each skill, dependencies included.
func (s *Selector) Select(skills []Skill, tool string, detected bool) []Verdict {
	verdicts := make([]Verdict, len(skills))
	var needy []int
	for i := range skills {
		if verdicts[i] = s.Decide(&skills[i], tool, detected); verdicts[i].Selected() && len(skills[i].Dependencies) > 0 {
			needy = append(needy, i)
		}
	}
	if len(needy) == 0 {
		return verdicts
	}
	index := make(map[string]int, len(skills))
	for i := range skills {
		index[skills[i].ID] = i
	}
	for ; len(needy) > 0; needy = needy[1:] {
		for _, name := range skills[needy[0]].Dependencies {
			// A dependency fills a gap; it does not overrule a refusal.
			if i, known := index[name]; known && verdicts[i].Reason <= ToolTurnedOff {
				verdicts[i] = Verdict{Reason: Dependency, NeededBy: skills[needy[0]].ID}
				needy = append(needy, i)
			}
		}
	}
	return verdicts
}

// Decide returns the verdict for one skill, leaving dependencies aside.
func (s *Selector) Decide(skill *Skill, tool string, detected bool) Verdict {
	switch {
	case skill.Disabled:
		return Verdict{Reason: Disabled}
	case skill.OtherOS:
		return Verdict{Reason: OtherOS}
	case skill.Applicable != nil && !slices.Contains(skill.Applicable, tool):
		return Verdict{Reason: NotApplicable}
	}
	on, overridden := s.overrides[[2]string{skill.ID, tool}]
	if !overridden {
		on, overridden = s.overrides[[2]string{skill.ID, ""}]
		if on && !s.Serves(tool, detected) {
			reason, _ := s.serves(0, tool, detected)
			return Verdict{Reason: reason, Profile: s.active[0], Line: s.active[0].ToolsLine}
		}
	}
	switch {
	case overridden && on:
		return Verdict{Reason: TurnedOn}
	case overridden:
		return Verdict{Reason: TurnedOff}
	}
	var best Verdict
	for i, p := range s.active {
		verdict := p.decide(skill, tool)
		if reason, ok := s.serves(i, tool, detected); !ok && verdict.Selected() {
			verdict = Verdict{Reason: reason, Profile: p, Line: p.ToolsLine}
		}
		if i == 0 || verdict.Reason > best.Reason {
			best = verdict
		}
	}
	return best
}
