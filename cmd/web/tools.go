package web

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/plan"
)

type toolsPage struct {
	InUse, Others     []toolView
	Serious, Warnings limited[manager.Finding]
	Budgets           []budgetBar
}

type toolView struct {
	manager.ToolInfo
	States []stateCount
	// Unmanaged counts the skills that it sees and that are not ours.
	Unmanaged int
	Last      *manager.LastResult
}

type stateCount struct {
	State plan.State
	Count int
}

// budgetBar is one bar of the chart. Used and Mark are shares of its width.
type budgetBar struct {
	manager.ToolBudget
	Name, Used, Mark string
}

func (p *Panel) tools(*http.Request) (reply, error) {
	diagnosis := p.m.Doctor()
	findings := func(serious bool) limited[manager.Finding] {
		return limit(slices.DeleteFunc(slices.Clone(diagnosis.Findings), func(f manager.Finding) bool { return f.Serious != serious }), 12)
	}
	view := toolsPage{Serious: findings(true), Warnings: findings(false)}
	// What stops either of these is among the findings.
	list, err := p.m.ListTools(false)
	if err != nil {
		list = &manager.ToolList{}
	}
	status, err := p.m.Status(nil)
	if err != nil {
		status = &manager.Status{}
	}
	names := map[string]string{}
	for _, info := range slices.Concat(list.Tools, list.Conventions) {
		names[info.ID] = info.Name
		t := toolView{ToolInfo: info}
		if i := slices.IndexFunc(diagnosis.Tools, func(h manager.ToolHealth) bool { return h.ID == info.ID }); i >= 0 {
			t.Last = diagnosis.Tools[i].Last
		}
		if i := slices.IndexFunc(status.Tools, func(s manager.ToolStatus) bool { return s.ID == info.ID }); i >= 0 {
			t.States, t.Unmanaged = stateCounts(status.Tools[i]), len(status.Tools[i].Unmanaged)
			view.InUse = append(view.InUse, t)
		} else {
			view.Others = append(view.Others, t)
		}
	}
	view.Budgets = budgetBars(status.Budgets, names)
	return page("tools", "Tools", "tools", view), nil
}

func stateCounts(s manager.ToolStatus) []stateCount {
	return slices.DeleteFunc([]stateCount{
		{plan.Current, len(s.Current)}, {plan.Pending, len(s.Pending)}, {plan.Edited, len(s.Edited)},
		{plan.Blocked, len(s.Conflict)}, {plan.Leaked, len(s.Leaked)}, {plan.Failed, len(s.Failed)},
	}, func(c stateCount) bool { return c.Count == 0 })
}

// budgetBars puts all tools on one scale, which reaches the largest use or limit.
func budgetBars(budgets []manager.ToolBudget, names map[string]string) (bars []budgetBar) {
	scale := 1
	for _, b := range budgets {
		scale = max(scale, b.Counted(), b.Limit())
	}
	share := func(tokens int) string { return fmt.Sprintf("%.2f%%", 99*float64(tokens)/float64(scale)) }
	for _, b := range budgets {
		bars = append(bars, budgetBar{ToolBudget: b, Name: cmp.Or(names[b.Tool], b.Tool), Used: share(b.Counted()), Mark: share(b.Limit())})
	}
	return bars
}

func (p *Panel) setPath(r *http.Request) (reply, error) {
	outcome, err := p.m.SetConfig("tools."+r.PathValue("tool")+".path", r.Form.Get("path"), manager.Mode{})
	return told(outcome, err, toast{Message: "Saved the path.", OffersReview: true})
}
