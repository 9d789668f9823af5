// Package profiles decides which skill goes to which tool, and holds the bundled profiles.
package profiles

import (
	"embed"
	"path"
	"slices"
	"strings"
)

// FS holds the bundled profiles.
//
//go:embed *.yaml
var FS embed.FS

// Default is the profile that is active until another is chosen. It exists even without a file.
const Default = "default"

// Pattern is a skill's name, a glob or "tag:NAME", and the line that it stands on.
type Pattern struct {
	Text string
	Line int
}

// Literal reports whether the pattern names one skill.
func (p Pattern) Literal() bool {
	return !strings.ContainsAny(p.Text, "*?[") && !strings.HasPrefix(p.Text, "tag:")
}

// Valid reports whether the pattern is well formed.
func (p Pattern) Valid() bool {
	_, err := path.Match(p.Text, "")
	return err == nil
}

func (p Pattern) matches(s *Skill) bool {
	if tag, ok := strings.CutPrefix(p.Text, "tag:"); ok {
		return slices.ContainsFunc(s.Tags, func(t string) bool { return strings.EqualFold(t, strings.TrimSpace(tag)) })
	}
	matched, _ := path.Match(p.Text, s.ID)
	return matched
}

// Patterns is a list that finds a literal name without trying each entry.
type Patterns struct {
	List []Pattern

	literal map[string]Pattern
	wild    []Pattern
}

// NewPatterns indexes a list.
func NewPatterns(list []Pattern) Patterns {
	p := Patterns{List: list, literal: map[string]Pattern{}}
	for _, pattern := range list {
		if pattern.Literal() {
			p.literal[pattern.Text] = pattern
		} else {
			p.wild = append(p.wild, pattern)
		}
	}
	return p
}

func (p Patterns) match(s *Skill, byNameOnly bool) (Pattern, bool) {
	if pattern, ok := p.literal[s.ID]; ok || byNameOnly {
		return pattern, ok
	}
	if i := slices.IndexFunc(p.wild, func(pattern Pattern) bool { return pattern.matches(s) }); i >= 0 {
		return p.wild[i], true
	}
	return Pattern{}, false
}

// Rules add skills and take them away.
type Rules struct {
	Skills, Exclude Patterns
}

// Profile is a profile with its parents resolved. Tools are ids, not aliases.
type Profile struct {
	Name, Description string
	// File is empty for the built-in default.
	File    string
	Bundled bool
	Extends []*Profile
	Rules
	// ListsSkills is false when `skills` is omitted.
	ListsSkills bool
	// Tools is nil when `tools` is omitted.
	Tools     []string
	ToolsLine int
	PerTool   map[string]Rules
	// ListingTokens is the budget, or 0.
	ListingTokens int
}

// Lineage returns the profile and all that it extends, each once.
func (p *Profile) Lineage() []*Profile {
	all := []*Profile{p}
	for i := 0; i < len(all); i++ {
		for _, parent := range all[i].Extends {
			if !slices.Contains(all, parent) {
				all = append(all, parent)
			}
		}
	}
	return all
}

// NamedTools returns the tools that the profile or its parents list, and whether any lists them at all.
func (p *Profile) NamedTools() (tools []string, named bool) {
	if p.Tools != nil {
		return p.Tools, true
	}
	for _, parent := range p.Extends {
		inherited, ok := parent.NamedTools()
		named = named || ok
		for _, id := range inherited {
			if !slices.Contains(tools, id) {
				tools = append(tools, id)
			}
		}
	}
	return tools, named
}

// Budget is the profile's listing budget, else the first that it inherits, else 0.
func (p *Profile) Budget() int {
	for _, ancestor := range p.Lineage() {
		if ancestor.ListingTokens > 0 {
			return ancestor.ListingTokens
		}
	}
	return 0
}

// decide says whether the profile gives a skill to a tool, leaving aside which tools it serves.
func (p *Profile) decide(s *Skill, tool string) Verdict {
	at := func(reason Reason, pattern Pattern) Verdict {
		return Verdict{Reason: reason, Profile: p, Line: pattern.Line, Pattern: pattern.Text}
	}
	// Bundled skills are opt-in: a glob or tag of the user's does not reach them.
	byNameOnly := s.Bundled && !p.Bundled
	for _, rules := range []Rules{p.PerTool[tool], p.Rules} {
		if pattern, ok := rules.Exclude.match(s, false); ok {
			return at(Excluded, pattern)
		}
		if pattern, ok := rules.Skills.match(s, byNameOnly); ok {
			return at(Listed, pattern)
		}
	}
	verdict := at(NotListed, Pattern{})
	for _, parent := range p.Extends {
		if inherited := parent.decide(s, tool); inherited.Selected() {
			return inherited
		} else if inherited.Reason == Excluded {
			verdict = inherited
		}
	}
	if !p.ListsSkills && len(p.Extends) == 0 && !s.Bundled {
		verdict.Reason = Everything
	}
	return verdict
}
