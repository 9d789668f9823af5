package manager

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/machine"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/profiles"
)

// Diagnosis is what doctor found.
type Diagnosis struct {
	Findings []Finding    `json:"findings"`
	Tools    []ToolHealth `json:"tools"`

	seen map[string]bool
}

// Finding is something wrong, with its fix in Hint.
type Finding struct {
	// Check is settings, library, profile, adapter, state, folder, link, conflict, failed, duplicate, leak or git.
	Check string `json:"check"`
	// Serious findings keep a skill from a tool; the others are warnings.
	Serious bool `json:"serious"`
	*fault.Error
}

// ToolHealth is a tool's last result.
type ToolHealth struct {
	ID       string      `json:"id"`
	Detected bool        `json:"detected"`
	Last     *LastResult `json:"last_result"`
}

// Serious reports whether any finding is.
func (d *Diagnosis) Serious() bool {
	return slices.ContainsFunc(d.Findings, func(f Finding) bool { return f.Serious })
}

func (d *Diagnosis) add(check string, serious bool, err error) {
	if err != nil && !d.seen[err.Error()] {
		d.seen[err.Error()] = true
		d.Findings = append(d.Findings, Finding{Check: check, Serious: serious, Error: fault.From(err)})
	}
}

// Doctor checks all that it can. What is broken becomes a finding, and the rest is checked with defaults in its place.
func (m *Manager) Doctor() *Diagnosis {
	d := &Diagnosis{Findings: []Finding{}, Tools: []ToolHealth{}, seen: map[string]bool{}}
	w, err := m.load()
	if err != nil {
		d.add("settings", true, withHint(err, "correct that file"))
		defaults := *m
		defaults.Settings = func() (machine.Settings, error) { return machine.Settings{}, nil }
		if w, err = defaults.load(); err != nil {
			d.add("settings", true, err)
			return d
		}
	}
	w.checkLibraries(d)
	p, err := w.planner()
	if err != nil {
		d.add("state", true, err)
		return d
	}
	if err := p.choose(p.chosen.Profiles); err != nil {
		d.add("profile", true, err)
		p.active, p.skills = []*profiles.Profile{{ListsSkills: true}}, []string{}
	}
	built := p.build()
	p.saveCache()
	p.checkPlan(d, built)
	results, err := m.LastResults()
	d.add("state", false, err)
	for _, t := range built.Targets {
		health := ToolHealth{ID: t.ID, Detected: t.Detected != ""}
		if last, ok := results[t.ID]; ok {
			health.Last = &last
		}
		d.Tools = append(d.Tools, health)
		checkFolders(d, t)
	}
	return d
}

func withHint(err error, hint string) error {
	problem := fault.From(err)
	if problem.Hint == "" {
		problem.Hint = hint
	}
	return problem
}

func (w *workspace) checkLibraries(d *Diagnosis) {
	hasTeam := slices.ContainsFunc(w.Stack.Libraries, func(l *library.Library) bool { return l.Layer == library.Team })
	if root := w.Top().Root; !tree.Exists(root) && !hasTeam {
		d.add("library", false, fault.At(root, 0, "there is no library yet").Next("%s", w.Command("init")))
	}
	if !git.Installed() {
		d.add("git", false, fault.New("git is not on PATH; sync and the hook need it").Next("install git"))
	}
	for _, e := range w.Skills {
		if e.Err != nil {
			d.add("library", true, withHint(e.Err, w.Command("edit "+e.ID)))
		}
	}
	for _, name := range w.ProfileNames() {
		if _, err := w.Profile(name, w.tools); err != nil {
			d.add("profile", true, withHint(err, "correct that line"))
		}
	}
	for _, file := range w.untrusted {
		d.add("adapter", false, fault.At(file.Path, 0, "has no effect until it is trusted").Next("%s", w.Command("trust "+file.Name)))
	}
	for _, problem := range w.lockProblems() {
		d.add("library", true, problem.Error)
	}
	if disk.Interrupted(w.Machine.StateDir) {
		d.add("state", false, fault.New("a command is running or was interrupted").Next("%s", w.Command("apply")))
	}
	_, err := w.lastRun()
	d.add("state", true, err)
}

func (p *planner) checkPlan(d *Diagnosis, built *plan.Plan) {
	outcome := newOutcome(true)
	p.report(outcome, built, built.Changes())
	for _, problem := range outcome.Problems {
		if problem.Conflict {
			d.Findings = append(d.Findings, Finding{Check: "conflict", Serious: true, Error: problem.Error})
		} else {
			d.add("failed", true, problem.Error)
		}
	}
	skills, kinds := map[string][]string{}, map[string]plan.NoteKind{}
	for _, note := range outcome.Notes {
		if note.Kind == plan.Leak || note.Kind == plan.Duplicate {
			skills[note.Message], kinds[note.Message] = append(skills[note.Message], note.Skill), note.Kind
		}
	}
	for _, message := range slices.Sorted(maps.Keys(skills)) {
		problem := fault.New("%s: %s", text.List(skills[message], 3), message)
		d.add(string(kinds[message]), false, problem.Next("%s", p.Command("why "+skills[message][0])))
	}
}

func checkFolders(d *Diagnosis, t *plan.Target) {
	for i, l := range t.Locations {
		if info, err := tree.Lstat(l.Nominal); err == nil && !info.Mode.IsDir() && !tree.Exists(l.Path) {
			d.add("link", false, fault.At(l.Nominal, 0, "is a dangling link to %s", l.Path).Next("remove the link, or restore what it points to"))
		}
		if i == 0 {
			d.add("folder", true, unwritable(l))
		}
		if l.Kind != tool.Skills {
			continue
		}
		entries, _ := os.ReadDir(l.Path)
		for _, entry := range entries {
			if path := filepath.Join(l.Path, entry.Name()); !entry.IsDir() && !tree.Exists(tree.Real(path)) {
				d.add("link", false, fault.At(path, 0, "is a dangling link").Next("remove the link, or restore what it points to"))
			}
		}
	}
}

// unwritable checks the nearest existing folder of a location, without writing.
func unwritable(l tool.Location) error {
	dir := l.Path
	if l.Kind == tool.Merged || l.Kind == tool.Listed {
		dir = filepath.Dir(dir)
	}
	for !tree.Exists(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	switch info, err := tree.Stat(dir); {
	case err != nil:
		return err
	case !info.Mode.IsDir():
		return fault.At(dir, 0, "is a file where a folder is needed, so it cannot be written").Next("move it away")
	case !tree.Writable(dir):
		return fault.At(dir, 0, "cannot be written").Next("make it yours and writable: chmod u+w %q", dir)
	}
	return nil
}
