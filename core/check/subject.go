package check

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/skills-manager/skills-manager/core/check/audit"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// subject is one skill being checked.
type subject struct {
	Source
	listing tree.Listing
	// skill is nil when the definition cannot be read.
	skill    *skill.Skill
	findings []Finding

	// description and its place outlive the rest, for rules that compare skills.
	description string
	describedAt place
}

// place is a line in one of a skill's files.
type place struct {
	file string
	line int
}

func open(source Source) *subject {
	s := &subject{Source: source}
	var err error
	if s.skill, s.listing, err = source.read(); err != nil {
		for _, skipped := range s.listing.Skipped {
			if skill.Defines(skipped.Path) {
				err = fault.At(skill.PathOf(s.Path, skipped.Path), 0, "%s", skipped.Reason).Next("replace it with a file")
			}
		}
		s.addError(err)
	}
	return s
}

// released drops the skill's text, so that memory does not grow with the library.
func (s *subject) released() *subject {
	s.listing, s.skill, s.Tagged, s.Previous = tree.Listing{}, nil, nil, nil
	return s
}

// addError files a reader's error under the rule that its cause belongs to.
func (s *subject) addError(err error) {
	e, rule := fault.In(s.Path, err), Unreadable
	for _, sign := range []struct {
		words string
		rule  Rule
	}{
		{"conflict markers", conflictMarkers}, {"outside the skill's repository", outsideLink},
		{"links outside the library", outsideLink}, {"is also that of", duplicateID},
		{"the prompt file", missingField}, {"the skill is empty", emptyPrompt},
		{"the schema file", invalidSchema}, {"invalid JSON", invalidSchema},
	} {
		if strings.Contains(e.Cause, sign.words) {
			rule = sign.rule
			break
		}
	}
	finding := rule.Of(e)
	finding.Skill = s.ID
	s.findings = append(s.findings, finding)
}

// add records a finding. The result is valid until the next add.
func (s *subject) add(rule Rule, at place, format string, args ...any) *Finding {
	s.findings = append(s.findings, Finding{
		Rule: rule.ID, Severity: rule.Severity, Skill: s.ID, File: skill.PathOf(s.Path, at.file), Line: max(at.line, 1),
		Cause: redacted(format, args), Fix: rule.Fix,
	})
	return &s.findings[len(s.findings)-1]
}

// next replaces the rule's general advice.
func (f *Finding) next(format string, args ...any) { f.Fix = redacted(format, args) }

func redacted(format string, args []any) string { return audit.Redact(fmt.Sprintf(format, args...)) }

// at returns where a key stands, or the top of the definition if it is absent.
func (s *subject) at(f *skill.Field) place {
	if f == nil {
		return place{cmp.Or(s.skill.Main, s.skill.Manifest).File, 1}
	}
	return place{f.File, f.Line}
}

// fields returns the keys of both the frontmatter and skill.yaml.
func (s *subject) fields() []*skill.Field {
	var fields []*skill.Field
	for _, d := range []*skill.Document{s.skill.Main, s.skill.Manifest} {
		if d != nil {
			fields = append(fields, d.Fields...)
		}
	}
	return fields
}
