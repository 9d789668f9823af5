package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/check"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

const (
	formatText   = "text"
	formatJSON   = "json"
	formatSARIF  = "sarif"
	formatGitHub = "github"
)

// reportStyle is how a validation is shown and judged.
type reportStyle struct {
	format      string
	strict, all bool
	mode        manager.Mode
	// paths are repeated in the commands that are suggested, so that those reach the same library.
	paths []string
}

func (look reportStyle) arguments() (spelt string) {
	for _, path := range look.paths {
		spelt += " " + shellPath(path)
	}
	return spelt
}

// shellPath quotes a path from the first folder that needs it, since the printer's ~ would not expand inside quotes.
func shellPath(path string) string {
	special := strings.IndexAny(path, " \t\n'\"$`&;|<>()*?[]{}!#")
	if special < 0 {
		return path
	}
	from := strings.LastIndexByte(path[:special], '/') + 1
	return path[:from] + "'" + strings.ReplaceAll(path[from:], "'", `'\''`) + "'"
}

// conclude prints a validation, and fails if it did not pass.
func (a *app) conclude(m *manager.Manager, result manager.Fixed, look reportStyle) error {
	errors := len(result.Errors())
	passed := errors == 0 && (!look.strict || len(result.Findings) == 0)
	for i, f := range result.Findings {
		if f.Waiver != "" {
			result.Findings[i].Fix = strings.Replace(f.Fix, f.Waiver, f.Waiver+look.arguments(), 1)
		}
	}
	shown := result.Report
	shown.Findings = slices.Clone(shown.Findings)
	for i, f := range shown.Findings {
		if rel, err := filepath.Rel(m.Machine.WorkDir, f.File); err == nil && tree.Within(m.Machine.WorkDir, f.File) {
			shown.Findings[i].File = rel
		}
	}
	err := a.show(struct {
		Passed   bool `json:"passed"`
		Errors   int  `json:"errors"`
		Warnings int  `json:"warnings"`
		manager.Fixed
	}{passed, errors, len(result.Findings) - errors, result}, func(out *printer) {
		switch look.format {
		case formatSARIF:
			out.json(shown.SARIF())
		case formatGitHub:
			for _, f := range shown.Findings {
				out.verbatim(f.GitHub())
			}
			a.log.line("%s", tally(shown))
		default:
			if result.Outcome != nil {
				a.printOutcome(result.Outcome, look.mode.AllDiffs)
			}
			a.printFindings(shown, look)
		}
	})
	if err == nil && !passed {
		return exit(exitFailed)
	}
	return err
}

// How many findings of one rule are listed before the rest are counted.
const (
	errorsPerRule   = 20
	warningsPerRule = 5
)

// printFindings puts errors last, next to the prompt.
func (a *app) printFindings(report check.Report, look reportStyle) {
	for _, level := range []struct {
		severity check.Severity
		colour   style
		limit    int
	}{{check.Warning, yellow, warningsPerRule}, {check.Error, red, errorsPerRule}} {
		counts := map[string]int{}
		for _, f := range report.Findings {
			if f.Severity != level.severity {
				continue
			}
			if counts[f.Rule]++; counts[f.Rule] > level.limit && !look.all {
				continue
			}
			place := bold.of("%s:%d:", oneLine(f.File), f.Line)
			cause := fmt.Sprintf("%s [%s]", oneLine(f.Cause), f.Rule)
			if a.out.columns > 0 && cells(fmt.Sprintf("%s %s: %s", place.text, f.Severity, cause)) > a.out.columns {
				a.out.line("%s", place)
				a.out.wrapped(level.colour.of("  %s: ", f.Severity), cause, 4)
			} else {
				a.out.line("%s %s %s", place, level.colour.of("%s:", f.Severity), cause)
			}
			if f.Context != "" {
				a.out.hint("  > ", f.Context)
			}
			a.out.hint("  fix: ", oneLine(f.Fix))
		}
		for _, rule := range check.Rules() {
			if more := counts[rule.ID] - level.limit; more > 0 && !look.all {
				a.out.line("%s", dim.of("… and %d more %s %ss; add --all to list them", more, rule.ID, level.severity))
			}
		}
	}
	a.out.line("%s", tally(report))
	if fixable := slices.DeleteFunc(slices.Clone(report.Findings), func(f check.Finding) bool { return !f.Fixable }); len(fixable) > 0 {
		a.log.hint("next: ", fmt.Sprintf("`skills-manager validate --fix%s` repairs %d of them", look.arguments(), len(fixable)))
	}
}

// oneLine keeps a name with a line break from passing for a finding of its own.
func oneLine(s string) string { return strings.ReplaceAll(s, "\n", `\n`) }

func tally(report check.Report) string {
	errors := len(report.Errors())
	line := fmt.Sprintf("Checked %s: %s, %s", text.Count(report.Skills, "skill"), text.Count(errors, "error"), text.Count(len(report.Findings)-errors, "warning"))
	if report.Waived > 0 {
		line += fmt.Sprintf(", %d waived", report.Waived)
	}
	return line + "."
}
