package manager

import (
	"context"
	"slices"

	"github.com/skills-manager/skills-manager/core/check"
)

// ValidateOptions says what to validate, and how.
type ValidateOptions struct {
	// Paths are libraries, skills or folders of skills. None means the library that holds the working folder, else the scope's.
	Paths []string
	// Strict holds skills to the Agent Skills specification.
	Strict bool
	// Staged checks what the next commit changes, as it is in git's index.
	Staged bool
}

// Validate runs every rule. Findings are no error; an error means that it could not look.
func (m *Manager) Validate(ctx context.Context, o ValidateOptions) (check.Report, error) {
	targets, err := m.checkTargets(o.Paths)
	if err == nil {
		err = m.requireTarget(targets[0])
	}
	if err != nil {
		return check.Report{}, err
	}
	report, _, err := m.validate(ctx, o, targets)
	return report, err
}

// validate also returns the skills that it checked.
func (m *Manager) validate(ctx context.Context, o ValidateOptions, targets []*checkTarget) (report check.Report, checked []check.Source, err error) {
	for _, t := range targets {
		v := &validation{Manager: m, checkTarget: t, ValidateOptions: o, checker: check.Checker{Strict: o.Strict}}
		if err := v.run(ctx); err != nil {
			return report, nil, err
		}
		report.Add(v.report)
		checked = append(checked, v.sources...)
	}
	return report, checked, nil
}

// newChecker checks skills that lie elsewhere, or are not saved yet, as a part of the scope's library.
func (w *workspace) newChecker() check.Checker {
	waivers, _ := check.LoadWaivers(w.Top().Root) // A file that cannot be read waives nothing.
	return check.Checker{Known: w.IDs(), Tools: w.tools, Waivers: waivers}
}

// validation is the run over one target.
type validation struct {
	*Manager
	*checkTarget
	ValidateOptions
	checker check.Checker
	sources []check.Source
	// mentioning is the skills that are checked only for a dependency that the commit removes.
	mentioning []check.Source
	// pinned is the skills that follow an upstream, and so its versions.
	pinned []string
	report check.Report
}

func (v *validation) run(ctx context.Context) error {
	checkout := check.OpenCheckout(v.boundary())
	if checkout != nil {
		defer checkout.Close()
	}
	var err error
	switch {
	case v.Staged:
		err = v.gatherStaged(ctx, checkout)
	case v.layers == nil:
		err = v.gatherLoose()
	default:
		v.gatherLibrary()
	}
	if err != nil {
		return err
	}
	var own []*check.Source
	for i, s := range v.sources {
		if _, found := slices.BinarySearch(v.pinned, s.ID); !found {
			own = append(own, &v.sources[i])
		}
	}
	if checkout != nil {
		if err := checkout.AddHistory(ctx, own, v.Staged); err != nil {
			return err
		}
	}
	v.report.Add(v.checker.Skills(v.sources...))
	v.report.Add(check.Orphaned(v.checker.Skills(v.mentioning...)))
	return nil
}

// note records those of some findings that lie in the paths asked for.
func (v *validation) note(findings ...check.Finding) {
	for _, f := range findings {
		if v.covers(f.File) && !slices.Contains(v.report.Findings, f) {
			v.report.Findings = append(v.report.Findings, f)
		}
	}
}
