package manager

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/profiles"
)

// ErrPlanChanged means that the plan is no longer the one that was shown.
var ErrPlanChanged = errors.New("the plan has changed since it was shown")

// ApplyRequest says what to bring up to date. The zero value is a plain apply.
type ApplyRequest struct {
	Mode
	// Skills and Tools limit the run to what they name, and keep it selected.
	Skills, Tools []string
	// Profiles become the active ones, and Reset drops the overrides.
	Profiles []string
	Reset    bool
	// Toggles turn skills on or off, for one tool or for all, without limiting the run.
	Toggles     []profiles.Override
	Force, Link bool
	// Rescan ignores the cache.
	Rescan bool
	// Expect, if set, is the Plan of a preview. If the plan differs now, nothing is done and the error is ErrPlanChanged.
	Expect string

	// released lists skills, and libraries by root, that the command has itself taken away, so that their copies are pruned.
	released []string
}

// Apply brings the tools in line with the libraries and the selection.
func (m *Manager) Apply(req ApplyRequest) (*Outcome, error) {
	command := "apply"
	if req.Profiles != nil {
		command += " --profile " + strings.Join(req.Profiles, ",")
	}
	return m.write(commandLine(command, req.Skills, req.Tools), req.Mode, func(s *session) error { return s.apply(req) })
}

func commandLine(command string, skills, tools []string) string {
	words := append([]string{command}, skills[:min(len(skills), 5)]...)
	if len(tools) > 0 {
		words = append(words, "--tools", strings.Join(tools, ","))
	}
	return strings.Join(words, " ")
}

// apply is Apply as part of a larger command. The session's mode counts, not the request's.
func (s *session) apply(req ApplyRequest) error {
	p, before, err := s.prepare(req)
	if err != nil {
		return err
	}
	built := p.build()
	s.noteIdle(p, built)
	if (p.skills != nil || p.only != nil) && !slices.Equal(p.chosen.Profiles, before.Profiles) {
		s.outcome.note("", "only what was named follows the new profile now; `%s` brings the rest in line", s.Command("apply"))
	}
	return s.carryOut(p, built, built.Changes(), before, req.Expect)
}

// prepare returns the planner for a request, and the selection as it was before.
func (s *session) prepare(req ApplyRequest) (p *planner, before Selection, err error) {
	if p, err = s.planner(req.Rescan); err != nil {
		return nil, before, err
	}
	before = p.chosen
	for _, name := range req.released {
		p.released[name] = true
	}
	if p.force, p.link = req.Force, p.link || req.Link; s.Project && p.link {
		return nil, before, fault.Usage("--link cannot be used with --project: a project's files must work in every clone")
	}
	if err := p.switchTo(req.Profiles, req.Reset); err != nil {
		return nil, before, err
	}
	if err := p.name(req.Skills, req.Tools, true); err != nil {
		return nil, before, err
	}
	// A wish for one tool is judged against what the wishes for whole skills have left.
	for _, forOneTool := range []bool{false, true} {
		wishes := slices.DeleteFunc(append(p.wishes(true), req.Toggles...), func(o profiles.Override) bool { return (o.Tool != "") != forOneTool })
		if len(wishes) > 0 {
			p.override(p.grantable(wishes, s.outcome))
		}
	}
	return p, before, nil
}

func (s *session) planner(rescan bool) (*planner, error) {
	w, err := s.loadWith(loading{planning: true, rescan: rescan})
	if err != nil {
		return nil, err
	}
	return w.planner()
}

// switchTo makes other profiles active. Tools that only the old selection asked for are let go.
func (p *planner) switchTo(names []string, reset bool) error {
	if names != nil || reset {
		// The old profiles may be broken or gone, which must not stop a switch away from them.
		old, _ := p.activeProfiles(p.chosen.Profiles)
		p.releaseTools(old)
	}
	if reset {
		p.chosen.Overrides = nil
	}
	if names == nil {
		names = p.chosen.Profiles
	}
	return p.choose(distinct(strings.Fields(strings.Join(names, " "))))
}

// distinct returns names in lower case, each once, in their order.
func distinct(names []string) (once []string) {
	for _, name := range names {
		if name = strings.ToLower(name); !slices.Contains(once, name) {
			once = append(once, name)
		}
	}
	return once
}

// releaseTools lets go of the tools that some profiles and the overrides name, so that being undetected does not keep their skills.
func (p *planner) releaseTools(active []*profiles.Profile) {
	for _, id := range profiles.NewSelector(active, p.chosen.Overrides).NamedTools() {
		p.releasedTools[id] = true
	}
}

// noteIdle says why a plan gives nothing to any tool.
func (s *session) noteIdle(p *planner, built *plan.Plan) {
	for _, file := range p.untrusted {
		s.outcome.note("", "the adapter %s has no effect until you run `%s`", file.Path, s.Command("trust "+file.Name))
	}
	busy := func(row *plan.Row) bool {
		// Taking a named skill out is not what was asked for.
		given := p.skills == nil || row.Frozen || slices.Contains(row.Roles, plan.Want) || slices.Contains(row.Roles, plan.Lapsed)
		return !row.Skip && given && len(row.Current)+len(row.Changes)+len(row.Problems) > 0
	}
	if slices.ContainsFunc(built.Rows, busy) {
		return
	}
	served := slices.ContainsFunc(built.Targets, func(t *plan.Target) bool { return p.selector.Serves(t.ID, t.Detected != "") })
	var problem *fault.Error
	switch {
	case served || p.only != nil:
		problem = fault.New("no skill is selected for these tools").Next("write one with `%s`, or try `%s`", s.Command("new NAME"), s.Command("apply --profile default,starter"))
	case slices.ContainsFunc(p.chosen.Overrides, func(o profiles.Override) bool { return o.Skill == "" && !o.On }):
		problem = fault.New("every selected tool was dropped with `remove --all --tools`").Next("bring one back with `%s`", s.Command("apply --tools TOOL"))
	case s.Project:
		problem = fault.New("the project's profile names no tools").Next("%s", s.Command("init --tools claude-code,codex"))
	default:
		problem = fault.New("no AI tool was detected").Next("name one: `skills-manager apply --tools claude-code`")
	}
	if p.skills != nil && !s.outcome.Failed() {
		s.outcome.fail("", problem)
	} else if !s.outcome.Failed() {
		s.outcome.note("", "%s; %s", problem.Cause, problem.Hint)
	}
}

// carryOut runs a plan's changes, or previews them, and reports on both.
func (s *session) carryOut(p *planner, built *plan.Plan, changes []disk.Change, before Selection, expect string) error {
	if expect != "" && expect != planID(changes) {
		return ErrPlanChanged
	}
	if !p.chosen.equal(before) {
		if err := s.saveSelection(p.chosen); err != nil {
			return err
		}
	}
	s.outcome.Notes = append(s.outcome.Notes, p.eclipseNotes(built, changes)...)
	var err error
	if s.Preview {
		s.outcome.Plan = planID(changes)
		s.outcome.addDiffs(s.Mode, p.record.Hashing(), changes)
	} else {
		err = s.execute(p, changes)
	}
	p.report(s.outcome, built, changes)
	s.outcome.Budgets = p.budgets(built, 3)
	if !s.Preview {
		s.saveResults(built.Targets)
	}
	return err
}

// execute makes a plan's changes, and saves beside them what decides no outcome.
func (s *session) execute(p *planner, changes []disk.Change) error {
	pack, cached := "", false
	s.tx.Beside = disk.Beside{
		Swapping: func() { pack, _ = s.written().Keep(changes) }, // Without it, collect keeps both sides.
		Recording: func(proofs []disk.Proof) {
			p.inspector.Learn(proofs...)
			p.saveCache()
			cached = true
		},
	}
	err := s.tx.Run(p.record, changes)
	if s.tx.Beside = (disk.Beside{}); !cached {
		p.saveCache()
	}
	switch {
	case err == nil:
		_ = s.written().Prune(p.record) // The next run tries again.
	case pack != "" && errors.Is(err, syscall.ENOSPC):
		_ = disk.RemoveOwn(pack) // The record, which the next run completes, needs the room more.
	}
	return err
}

// report adds a plan's changes, problems and notes to an outcome.
func (p *planner) report(o *Outcome, built *plan.Plan, changes []disk.Change) {
	o.Problems, o.Notes = append(o.Problems, p.problems...), append(o.Notes, p.notes...)
	reported := map[string]bool{}
	for _, row := range append(slices.Clip(built.Rows), built.Common) {
		if row.Skip {
			continue
		}
		o.Unchanged += len(row.Current)
		o.Notes = append(append(o.Notes, row.AllNotes()...), p.dependencyNotes(built, row)...)
		for _, problem := range row.Problems {
			// A place that is refused, or a shared file that is damaged, stops every skill in the same way.
			if message := problem.Error.Error(); !reported[message] {
				reported[message], o.Problems = true, append(o.Problems, problem)
			}
		}
	}
	o.addResults(changes, p.wayOut)
}

// dependencyNotes names what an installed skill needs and does not get.
func (p *planner) dependencyNotes(built *plan.Plan, row *plan.Row) (notes []plan.Note) {
	if row.Layout == nil || !slices.Contains(row.Roles, plan.Want) {
		return nil
	}
	for _, name := range row.Entry.Dependencies {
		dependency := p.indexOf(name)
		if dependency < 0 {
			notes = append(notes, plan.Note{Kind: plan.Info, Skill: row.Name, Message: "depends on " + name + ", which is in no library"})
			continue
		}
		var without []string
		for i, t := range built.Targets {
			if row.Roles[i] == plan.Want && !p.verdicts[i][dependency].Selected() {
				without = append(without, t.ID)
			}
		}
		if without != nil {
			message := fmt.Sprintf("depends on %s, which is not selected for %s; see `%s`", name, text.List(without, 3), p.Command("why "+name))
			notes = append(notes, plan.Note{Kind: plan.Info, Skill: row.Name, Message: message})
		}
	}
	return notes
}

// wayOut says how to get past a conflict.
func (m *Manager) wayOut(c *disk.Change) string {
	skill := c.Item().Skill
	switch {
	case c.After == nil && c.Before != nil:
		return "keep the edit with `" + m.Command("collect "+skill) + "`, or add --force to back it up and remove it"
	case c.Before != nil:
		return "keep the edit with `" + m.Command("collect "+skill) + "`, or back it up and replace it with `" + m.Command("apply "+skill+" --force") + "`"
	case c.After != nil:
		return "bring it into the library with `" + m.Command("import") + "`, or back it up and replace it with `" + m.Command("apply "+skill+" --force") + "`"
	}
	return "move it away, or add --force to back it up first"
}
