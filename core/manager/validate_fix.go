package manager

import (
	"context"
	"slices"

	"github.com/skills-manager/skills-manager/core/check"
	"github.com/skills-manager/skills-manager/core/check/audit"
	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/tree"
)

// FixRequest says which findings to deal with.
type FixRequest struct {
	Mode
	ValidateOptions
	// Repair makes the mechanical repairs.
	Repair bool
	// Waive lists waiver ids to record, and Reason says why.
	Waive  []string
	Reason string
}

// Fixed is what Fix changed, and the findings that are left.
type Fixed struct {
	check.Report
	*Outcome
}

// Fix repairs skills in their source and records waivers, as one step for undo.
func (m *Manager) Fix(ctx context.Context, req FixRequest) (Fixed, error) {
	var result Fixed
	command := "validate --waive"
	if req.Repair {
		command = "validate --fix"
	}
	targets, err := m.checkTargets(req.Paths)
	if err == nil && len(req.Waive) == 0 { // A waiver may come before the library's first skill.
		err = m.requireTarget(targets[0])
	}
	if err != nil {
		return result, err
	}
	result.Outcome, err = m.write(command, req.Mode, func(s *session) error {
		report, sources, err := m.validate(ctx, req.ValidateOptions, targets)
		if err != nil {
			return err
		}
		changes, err := s.waivers(req, targets, report)
		if err != nil {
			return err
		}
		if req.Repair {
			changes = append(changes, repairs(report, sources)...)
		}
		if err := s.edit(changes...); err != nil {
			return err
		}
		for i, d := range s.outcome.Diffs {
			s.outcome.Diffs[i].Text = audit.Redact(d.Text)
		}
		if result.Report = report; req.Preview {
			result.Findings = slices.DeleteFunc(report.Findings, func(f check.Finding) bool { return slices.Contains(req.Waive, f.Waiver) })
			result.Waived += len(report.Findings) - len(result.Findings)
			result.Findings = slices.DeleteFunc(result.Findings, func(f check.Finding) bool { return req.Repair && f.Fixable })
		} else if len(changes) > 0 {
			result.Report, _, err = m.validate(ctx, req.ValidateOptions, targets)
		}
		return err
	})
	return result, err
}

func repairs(report check.Report, sources []check.Source) (changes []disk.Change) {
	fixable := map[string]bool{}
	for _, f := range report.Findings {
		fixable[f.Skill] = fixable[f.Skill] || f.Fixable
	}
	written := map[string]bool{}
	for _, source := range sources {
		if !fixable[source.ID] {
			continue
		}
		for _, r := range check.Fix(source) {
			change := disk.WriteFile(r.Old.Source, r.Old.Data, r.New.Data)
			if r.Old.Path != r.New.Path {
				change = disk.PutFolder(source.Path, tree.Of(r.Old.WithData(r.Old.Data)), tree.Of(r.New))
			}
			// Two skills may link to one file, which can have only one name.
			if !written[change.Path] {
				changes, written[change.Path] = append(changes, change), true
			}
		}
	}
	return changes
}
