package web

import (
	"bytes"
	"cmp"
	"html/template"
	"net/http"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/plan"
)

type handler func(r *http.Request) (reply, error)

// reply is a whole page or, without a title, a part that the script puts in place of the element with its id.
type reply struct {
	template string
	data     any
	status   int
	// Title and Section are for the layout.
	Title, Section string
	// goTo is the page to show next.
	goTo string
}

func page(section, title, name string, data any) reply {
	return reply{Section: section, Title: title, template: name, data: data}
}

func part(name string, data any) reply { return reply{template: name, data: data} }

// toast is a short word on what an action did.
type toast struct {
	Message  string
	Problems []plan.Problem
	// OffersReview points to the changes that the action has left pending.
	OffersReview bool
}

// told reports an outcome: with the toast if all went well, else with its problems.
func told(outcome *manager.Outcome, err error, t toast) (reply, error) {
	if err := outcome.Absorb(err); err != nil {
		return reply{}, err
	}
	if !outcome.Failed() {
		return part("toast", t), nil
	}
	t = toast{Message: "Nothing was changed.", Problems: outcome.Problems}
	if len(outcome.Changes) > 0 {
		t.Message = "Made " + count(len(outcome.Changes), "change") + ", and left this undone:"
	}
	return reply{template: "toast", data: t, status: http.StatusConflict}, nil
}

func notFound(*http.Request) (reply, error) {
	answer := page("", "Not found", "failure", fault.New("there is no such page"))
	answer.status = http.StatusNotFound
	return answer, nil
}

func (p *Panel) answer(h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		// A form that was cut off must not pass for an empty one.
		if err := r.ParseForm(); err != nil {
			p.write(w, failure(r, fault.New("the request cannot be read: %w", err)))
			return
		}
		answer, err := h(r)
		if err != nil {
			answer = failure(r, err)
		}
		p.write(w, answer)
	}
}

func failure(r *http.Request, err error) reply {
	answer := page("", "Something is wrong", "failure", fault.From(err))
	if r.Method == http.MethodPost || r.Header.Get("Panel-Part") != "" {
		answer = part("toast", toast{Problems: []plan.Problem{{Error: fault.From(err)}}})
	}
	answer.status = http.StatusUnprocessableEntity
	return answer
}

func (p *Panel) write(w http.ResponseWriter, answer reply) {
	var out bytes.Buffer
	var err error
	if answer.template != "" {
		err = p.templates.ExecuteTemplate(&out, answer.template, answer.data)
	}
	if err == nil && answer.Title != "" {
		content := template.HTML(out.String())
		out.Reset()
		err = p.templates.ExecuteTemplate(&out, "layout", struct {
			reply
			Base    string
			Manager *manager.Manager
			Content template.HTML
		}{answer, p.base(), p.m, content})
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if answer.goTo != "" {
		w.Header().Set("Panel-Go", answer.goTo)
	}
	w.WriteHeader(cmp.Or(answer.status, http.StatusOK))
	_, _ = out.WriteTo(w)
}
