package manager

import (
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/yamldoc"
	"github.com/skills-manager/skills-manager/profiles"
)

// profileEditor works out the smallest edit after which a profile selects some skills, or no longer does.
type profileEditor struct {
	*workspace
	outcome *Outcome
	file    library.ConfigFile
	// tool, if set, is the one whose rules are edited.
	tool string
}

// path is where a list of the profile, or of its rules for the tool, stands.
func (e profileEditor) path(src, key string) []string {
	if e.tool == "" {
		return []string{key}
	}
	return []string{"per_tool", toolKeys(src, "per_tool", e.tool, e.tools)[0], key}
}

func (e profileEditor) changeAll(src string, patterns []string, remove bool) (_ string, err error) {
	for _, pattern := range patterns {
		if src, err = e.change(src, strings.ToLower(pattern), remove); err != nil {
			return "", err
		}
	}
	p, err := e.ParseProfile(e.file, src, e.tools)
	if err != nil {
		// Only names of no skill were taken out. Refusing that would make each of two such names block the other.
		e.outcome.note("", "the profile still has a fault: %s", err)
		return src, nil
	}
	if !remove {
		return src, nil
	}
	// Dependencies come last, as the skill that needs one may have gone too.
	candidates := e.candidates()
	for i, c := range candidates {
		candidates[i] = unconditional(c)
	}
	for i, verdict := range e.selector(p).Select(candidates, e.tool, true) {
		id := candidates[i].ID
		if verdict.Reason == profiles.Dependency && slices.ContainsFunc(patterns, func(name string) bool { return strings.EqualFold(name, id) }) {
			e.outcome.note(id, "is now excluded, although %s depends on it", verdict.NeededBy)
			if src, err = yamldoc.Append(src, e.path(src, "exclude"), id); err != nil {
				return "", err
			}
		}
	}
	return src, nil
}

// change first takes a pattern out of the list that says the opposite, and lists it only if that is not enough.
func (e profileEditor) change(src, pattern string, remove bool) (string, error) {
	opposite, own := e.path(src, "exclude"), e.path(src, "skills")
	if remove {
		opposite, own = own, opposite
	}
	edited, err := removeAll(src, [][]string{opposite}, pattern)
	if err != nil {
		return "", err
	}
	literal, entry := profiles.Pattern{Text: pattern}.Literal(), e.Lookup(pattern)
	if entry == nil && edited != src && (remove || literal) {
		return edited, nil
	}
	if literal && entry == nil {
		_, err := e.findSkill(pattern)
		return "", err
	}
	p, err := e.ParseProfile(e.file, edited, e.tools)
	if err != nil || literal && e.selects(p, entry) != remove {
		return edited, err
	}
	if !remove && e.tool == "" && !p.ListsSkills && len(p.Extends) == 0 {
		// Omitting `skills` meant all of them, and must go on meaning that.
		if edited, err = yamldoc.Append(edited, own, "*"); err != nil {
			return "", err
		}
	}
	if edited, err = yamldoc.Append(edited, own, pattern); err != nil {
		return "", err
	}
	if p, err = e.ParseProfile(e.file, edited, e.tools); err == nil && !remove && literal && !e.selects(p, entry) {
		return "", fault.At(e.file.Path, yamldoc.Line(src, opposite...), "%s stays excluded by a pattern here", pattern).Next("narrow that pattern")
	}
	return edited, err
}

func (e profileEditor) selects(p *profiles.Profile, entry *library.Entry) bool {
	candidate := unconditional(e.candidate(entry))
	return e.selector(p).Decide(&candidate, e.tool, true).Selected()
}

func (e profileEditor) selector(p *profiles.Profile) *profiles.Selector {
	return profiles.NewSelector([]*profiles.Profile{p}, []profiles.Override{{Tool: e.tool, On: true}})
}

// unconditional leaves the choice to the profile alone, whatever the skill says about tools and systems.
func unconditional(s profiles.Skill) profiles.Skill {
	s.Applicable, s.Disabled, s.OtherOS = nil, false, false
	return s
}
