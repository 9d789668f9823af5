package check

import (
	"cmp"
	"slices"

	"github.com/skills-manager/skills-manager/core/fault"
)

// Severity is whether a finding fails a validation.
type Severity string

// The severities. A warning fails only a strict validation.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Finding is one broken rule. No field holds a whole secret.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Skill    string   `json:"skill,omitempty"`
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Cause    string   `json:"cause"`
	Fix      string   `json:"fix"`
	// Context is the text that an audit rule matched.
	Context string `json:"context,omitempty"`
	// Fixable marks what Fix repairs.
	Fixable bool `json:"fixable,omitempty"`
	// Waiver is the id by which an audit or history finding is waived.
	Waiver string `json:"waiver,omitempty"`
}

// Fault returns the finding as an error for a user.
func (f Finding) Fault() *fault.Error {
	cause := f.Cause + " [" + f.Rule + "]"
	if f.Context != "" {
		cause += ": " + f.Context
	}
	return fault.At(f.File, f.Line, "%s", cause).Next("%s", f.Fix)
}

// Report is the outcome of a validation.
type Report struct {
	// Skills is how many were checked.
	Skills   int       `json:"skills_checked"`
	Findings []Finding `json:"findings"`
	// Waived counts the findings that were left out.
	Waived int `json:"waived"`
}

// Errors returns the findings that fail any validation.
func (r Report) Errors() []Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Severity != Error })
}

// Add merges another report into this one, keeping findings in file order.
func (r *Report) Add(other Report) {
	r.Skills += other.Skills
	r.Waived += other.Waived
	r.Findings = append(append([]Finding{}, r.Findings...), other.Findings...)
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
}
