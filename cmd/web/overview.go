package web

import (
	"net/http"
	"net/url"
	"strconv"

	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/plan"
)

// rowsPerPage keeps the page light, however large the library.
const rowsPerPage = 50

type overview struct {
	*manager.Grid
	Filter manager.GridFilter
	Facets manager.GridFacets
	Plan   planView
	// Shown is one page of the Matching rows, which runs from First to Last.
	Shown                 []manager.GridRow
	Matching, First, Last int
	Previous, Next        string
	Undoable              *manager.Undoable
}

func (overview) States() []plan.State {
	return []plan.State{plan.Current, plan.Pending, plan.Edited, plan.Blocked, plan.Leaked, plan.Failed, plan.Excluded}
}

func (overview) Layers() []library.Layer {
	return []library.Layer{library.Project, library.Personal, library.Team, library.Bundled}
}

func (o overview) Filtered() bool { return o.Filter != manager.GridFilter{} }

// Fresh reports that the user has no skill of their own, and has turned none on.
func (o overview) Fresh() bool {
	return o.Facets.Layers[library.Bundled] == len(o.Rows) && o.Facets.States[plan.Current]+o.Facets.States[plan.Pending] == 0
}

// cellView is how a cell looks, and what a click on it does.
type cellView struct {
	manager.GridCell
	Tool        string
	Icon, Label string
	// Explains is true where toggling is no way forward, so that a click opens the why.
	Explains bool
}

func (o overview) Cells(row manager.GridRow) []cellView {
	cells := make([]cellView, len(row.Cells))
	for i, cell := range row.Cells {
		view := cellView{GridCell: cell, Tool: o.Tools[i].ID, Icon: string(cell.State), Label: string(cell.State), Explains: cell.Locked}
		switch {
		case cell.State == plan.Pending && !cell.On && cell.Had:
			view.Icon, view.Label = "remove", "pending removal"
		case cell.State == plan.Pending && cell.Had:
			view.Icon, view.Label = "update", "pending update"
		case cell.State == plan.Pending:
			view.Icon, view.Label = "install", "pending install"
		case cell.State == plan.Excluded && cell.Locked:
			view.Icon, view.Label = "locked", "not applicable"
		case cell.State != plan.Current && cell.State != plan.Excluded:
			view.Explains = true
		}
		cells[i] = view
	}
	return cells
}

func filterOf(form url.Values) manager.GridFilter {
	return manager.GridFilter{Words: form.Get("q"), Tag: form.Get("tag"), Layer: form.Get("layer"), State: plan.State(form.Get("state"))}
}

func (p *Panel) overview(r *http.Request) (reply, error) {
	stage, version := p.staged()
	grid, err := p.m.Grid(stage)
	if err != nil && (stage.Profiles != nil || stage.Toggles != nil) {
		return page("overview", "Overview", "broken-stage", err.Error()), nil
	}
	if err != nil {
		return reply{}, err
	}
	if !grid.Staged {
		p.dropIdleStage(version)
	}
	o := overview{Grid: grid, Filter: filterOf(r.Form), Facets: grid.Facets(), Plan: planView{Outcome: grid.Preview, Version: version}, Undoable: p.m.Undoable()}
	rows := grid.Filter(o.Filter)
	pages := max(1, (len(rows)+rowsPerPage-1)/rowsPerPage)
	at, _ := strconv.Atoi(r.Form.Get("page"))
	at = min(max(at, 1), pages)
	o.Matching, o.First, o.Last = len(rows), (at-1)*rowsPerPage+1, min(at*rowsPerPage, len(rows))
	o.Shown = rows[o.First-1 : o.Last]
	link := func(to int) string {
		if to < 1 || to > pages {
			return ""
		}
		r.Form.Set("page", strconv.Itoa(to))
		return "?" + r.Form.Encode()
	}
	o.Previous, o.Next = link(at-1), link(at+1)
	return page("overview", "Overview", "overview", o), nil
}

func (p *Panel) why(r *http.Request) (reply, error) {
	toolID := r.Form.Get("tool")
	x, err := p.m.Why(r.PathValue("skill"), []string{toolID})
	if err != nil {
		return reply{}, err
	}
	stage, _ := p.staged()
	return part("why", struct {
		*manager.Explanation
		// Turn is on or off where the cell can be toggled.
		Turn   string
		Staged bool
	}{x, r.Form.Get("turn"), stage.Concerns(x.Skill)}), nil
}
