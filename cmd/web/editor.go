package web

import (
	"errors"
	"net/http"

	"github.com/skills-manager/skills-manager/core/check"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/manager"
)

func editOf(r *http.Request) manager.FileEdit {
	return manager.FileEdit{Skill: r.PathValue("skill"), File: r.Form.Get("file"), Text: r.Form.Get("text"), Base: r.Form.Get("base")}
}

func (p *Panel) editor(r *http.Request) (reply, error) {
	return p.skillTab(r, "edit", func(s skillPage) (any, error) { return p.m.OpenSkillFile(s.ID, r.Form.Get("file")) })
}

func (p *Panel) checkEdit(r *http.Request) (reply, error) {
	report, stale, err := p.m.CheckEdit(editOf(r))
	return part("findings", struct {
		check.Report
		Stale bool
	}{report, stale}), err
}

func (p *Panel) save(r *http.Request) (reply, error) {
	edit := editOf(r)
	if !r.PostForm.Has("text") {
		return reply{}, fault.Usage("the request has no text")
	}
	digest, outcome, err := p.m.SaveSkillFile(edit)
	if changed, ok := errors.AsType[*manager.ChangedOnDisk](err); ok {
		return reply{template: "changed-on-disk", data: changed, status: http.StatusConflict}, nil
	}
	if err != nil {
		return reply{}, err
	}
	return part("saved", struct {
		Toast  toast
		Digest string
	}{toast{Message: "Saved " + edit.File + ".", OffersReview: len(outcome.Changes) > 0}, digest}), nil
}

func (p *Panel) reset(r *http.Request) (reply, error) {
	outcome, err := p.m.ResetSkill(r.PathValue("skill"), manager.Mode{})
	return told(outcome, err, toast{Message: "Restored the original. Undo on the overview brings your copy back."})
}

func (*Panel) newSkill(*http.Request) (reply, error) { return page("", "New skill", "new", nil), nil }

func newRequest(r *http.Request, preview bool) manager.NewRequest {
	return manager.NewRequest{Mode: manager.Mode{Preview: preview}, Name: r.Form.Get("skill"), Description: r.Form.Get("description")}
}

func (p *Panel) checkNew(r *http.Request) (reply, error) {
	var verdict struct {
		manager.Authored
		Fault *fault.Error
	}
	if r.Form.Get("skill") == "" {
		return part("new-verdict", nil), nil
	}
	var err error
	if verdict.Authored, err = p.m.New(newRequest(r, true)); err != nil {
		verdict.Fault = fault.From(err)
	}
	return part("new-verdict", verdict), nil
}

func (p *Panel) create(r *http.Request) (reply, error) {
	req := newRequest(r, false)
	if _, err := p.m.New(req); err != nil {
		return reply{}, err
	}
	return reply{goTo: skillURL(req.Name) + "/edit"}, nil
}
