package manager

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/check"
	"github.com/skills-manager/skills-manager/core/check/audit"
	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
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
	var err error
	result.Outcome, err = m.write(command, req.Mode, func(s *session) error {
		report, sources, err := m.validate(ctx, req.ValidateOptions)
		if err != nil {
			return err
		}
		changes, err := s.waivers(req, report)
		if err != nil {
			return err
		}
		if req.Repair {
			changes = append(changes, s.repairs(report, sources)...)
		}
		if err := s.edit(changes...); err != nil {
			return err
		}
		for i, d := range s.outcome.Diffs {
			s.outcome.Diffs[i].Text = audit.Redact(d.Text)
		}
		if result.Report = report; req.Preview {
			result.Findings = slices.DeleteFunc(report.Findings, func(f check.Finding) bool {
				return req.Repair && f.Fixable || slices.Contains(req.Waive, f.Waiver)
			})
		} else if len(changes) > 0 {
			result.Report, err = m.Validate(ctx, req.ValidateOptions)
		}
		return err
	})
	return result, err
}

func (s *session) repairs(report check.Report, sources []check.Source) (changes []disk.Change) {
	fixable := map[string]bool{}
	for _, f := range report.Findings {
		fixable[f.Skill] = fixable[f.Skill] || f.Fixable
	}
	written := map[string]bool{}
	for _, source := range sources {
		if !fixable[source.ID] {
			continue
		}
		listing, err := source.Scan()
		var broken *skill.Skill
		if err == nil {
			broken, err = skill.Read(source.ID, source.Path, listing.Files)
		}
		if err != nil {
			continue // It is among the findings.
		}
		for _, rewrite := range check.Fix(broken) {
			old, _ := broken.Files.Find(rewrite.From)
			change := disk.WriteFile(old.Source, old.Data, rewrite.File.Data)
			if rewrite.From != rewrite.File.Path {
				change = disk.PutFolder(source.Path, tree.Of(old.WithData(old.Data)), tree.Of(rewrite.File))
			}
			// Two skills may link to one file, which can have only one name.
			if !written[change.Path] {
				changes, written[change.Path] = append(changes, change), true
			}
		}
	}
	return changes
}

// waivers records ids in the library of the first path. An id need not match
// anything yet: add, import and sync give them for skills that they held back.
func (s *session) waivers(req FixRequest, report check.Report) (changes []disk.Change, err error) {
	if len(req.Waive) == 0 {
		return nil, nil
	}
	targets, err := s.checkTargets(req.Paths)
	if err != nil {
		return nil, err
	}
	root := targets[0].root
	if targets[0].layers == nil {
		if root, err = s.LibraryRoot(); err != nil {
			return nil, err
		}
	}
	existing, _ := check.LoadWaivers(root)
	byFile := map[string][]string{}
	for _, id := range req.Waive {
		file, err := check.WaiverFile(id)
		if err != nil {
			return nil, err
		}
		if !existing[id] {
			byFile[file] = append(byFile[file], id)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		path := filepath.Join(root, file)
		if !tree.Within(root, tree.Real(path)) {
			return nil, fault.At(path, 0, "links outside the library").Next("remove the link")
		}
		change, err := rewriteFile(path, func(src string) (_ string, err error) {
			for _, id := range byFile[file] {
				if src, err = check.AddWaiver(src, id, s.waiverReason(id, req.Reason, report)); err != nil {
					break
				}
			}
			return src, err
		})
		if err != nil {
			return nil, err
		}
		changes = append(changes, change...)
	}
	return changes, nil
}

// waiverReason says what an id stands for, so that a reviewer can judge the waiver.
func (s *session) waiverReason(id, reason string, report check.Report) string {
	i := slices.IndexFunc(report.Findings, func(f check.Finding) bool { return f.Waiver == id })
	if i < 0 {
		s.outcome.note("", "%s matches no finding here now; it holds once a skill with that content arrives", id)
		return cmp.Or(reason, "accepted before the skill arrived")
	}
	f := report.Findings[i]
	return f.Rule + " in " + filepath.Base(f.File) + ": " + cmp.Or(reason, "accepted")
}
