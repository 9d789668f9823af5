package web

import (
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/manager"
)

func (p *Panel) staged() (stage manager.Stage, version int) {
	p.stageLock.Lock()
	defer p.stageLock.Unlock()
	return p.stage, p.stageVersion
}

// setStage needs stageLock.
func (p *Panel) setStage(stage manager.Stage) {
	p.stage = stage
	p.stageVersion++
	p.changes.signal()
}

// dropIdleStage forgets steps that cancel out, which would otherwise come back to life when the selection next changes.
// The plan is the same without them, so the version stays.
func (p *Panel) dropIdleStage(version int) {
	p.stageLock.Lock()
	defer p.stageLock.Unlock()
	if version == p.stageVersion {
		p.stage = manager.Stage{}
	}
}

// changeStage takes one step, spelt VERB/TOOL/NAME: on or off for a cell or, without a tool, a skill;
// use or drop for a profile; all-on or all-off for the skills that match the filter; reset; or discard.
func (p *Panel) changeStage(r *http.Request) (reply, error) {
	verb, rest, _ := strings.Cut(r.Form.Get("step"), "/")
	toolID, name, _ := strings.Cut(rest, "/")
	p.stageLock.Lock()
	defer p.stageLock.Unlock()
	switch toggles := (verb == "on" || verb == "off") && name != ""; {
	case toggles && toolID != "":
		p.setStage(p.stage.WithCell(name, toolID, verb == "on"))
	case toggles:
		p.setStage(p.stage.WithSkills([]string{name}, verb == "on"))
	case verb == "use" || verb == "drop":
		saved, err := p.m.Selection()
		if err != nil {
			return reply{}, err
		}
		p.setStage(p.stage.WithProfile(saved, name, verb == "use"))
	case verb == "all-on" || verb == "all-off":
		grid, err := p.m.Grid(p.stage)
		if err != nil {
			return reply{}, err
		}
		p.setStage(p.stage.WithRows(grid.Filter(filterOf(r.Form)), verb == "all-on"))
	case verb == "reset":
		p.setStage(p.stage.WithoutOverrides())
	case verb == "discard":
		p.setStage(manager.Stage{})
	default:
		return reply{}, fault.Usage("unknown step %q", r.Form.Get("step"))
	}
	return reply{}, nil
}

func (p *Panel) review(*http.Request) (reply, error) {
	stage, version := p.staged()
	return p.reviewOf(stage, planView{Version: version})
}

func (p *Panel) reviewOf(stage manager.Stage, view planView) (answer reply, err error) {
	view.Outcome, err = p.m.Apply(stage.Request(manager.Mode{Preview: true}))
	if answer = part("review", view); view.Again {
		answer.status = http.StatusConflict
	}
	return answer, err
}

// apply carries out the plan that a page showed, or else shows the present one.
func (p *Panel) apply(r *http.Request) (reply, error) {
	p.stageLock.Lock()
	defer p.stageLock.Unlock()
	again := planView{Version: p.stageVersion, Again: true}
	req := p.stage.Request(manager.Mode{})
	if req.Expect = r.Form.Get("plan"); req.Expect == "" || r.Form.Get("version") != strconv.Itoa(p.stageVersion) {
		return p.reviewOf(p.stage, again)
	}
	outcome, err := p.m.Apply(req)
	if errors.Is(err, manager.ErrPlanChanged) {
		return p.reviewOf(p.stage, again)
	}
	if err == nil {
		p.setStage(manager.Stage{})
	}
	return told(outcome, err, toast{Message: "Applied " + count(len(outcome.Changes), "change") + "."})
}

func (p *Panel) undo(r *http.Request) (reply, error) {
	shown := r.Form.Get("run")
	if shown == "" {
		return reply{}, fault.Usage("the request does not say what to undo")
	}
	undone, err := p.m.Undo(manager.UndoRequest{Expect: shown})
	return told(undone.Outcome, err, toast{Message: "Undid `" + undone.Command + "`."})
}
