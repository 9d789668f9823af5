package web

import (
	"context"
	"net/http"

	"github.com/skills-manager/skills-manager/core/diff"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/plan"
)

func (p *Panel) syncPage(r *http.Request) (reply, error) {
	libraries, err := p.m.ListLibraries(r.Context(), nil)
	return page("sync", "Sync", "sync", libraries), err
}

// checkRemotes fetches every library's remote and every pinned skill's source, and changes nothing.
func (p *Panel) checkRemotes(r *http.Request) (reply, error) {
	libraries, err := p.m.ListLibraries(r.Context(), &git.Network{})
	if err != nil {
		return reply{}, err
	}
	updated, err := p.m.Update(r.Context(), manager.UpdateRequest{Check: true})
	checked := struct {
		Updated manager.Updated
		Toast   toast
	}{updated, toast{Message: "Checked the remotes."}}
	for _, l := range libraries {
		if l.Error != nil {
			checked.Toast.Problems = append(checked.Toast.Problems, plan.Problem{Error: l.Error})
		}
	}
	return part("checked", checked), err
}

// exchange reads the button that started a sync or an update: preview, now, or the side that wins a conflict.
// What it starts is not cut short by leaving the page.
func exchange(r *http.Request) (context.Context, manager.Mode, diff.Side, error) {
	ctx := r.Context().Value(lifetime{}).(context.Context)
	switch how := r.Form.Get("how"); how {
	case "preview", "now":
		return ctx, manager.Mode{Preview: how == "preview"}, diff.Neither, nil
	case string(diff.Ours), string(diff.Theirs):
		return ctx, manager.Mode{}, diff.Side(how), nil
	default:
		return ctx, manager.Mode{}, diff.Neither, fault.Usage("unknown way %q", how)
	}
}

type synced struct {
	planView
	Libraries []manager.LibrarySync
}

// Clashing names the libraries whose conflicts are shown, so that choosing a side settles no other.
func (s synced) Clashing() (names []string) {
	for _, l := range s.Libraries {
		if len(l.Conflicts) > 0 {
			names = append(names, l.Name)
		}
	}
	return names
}

func (p *Panel) sync(r *http.Request) (reply, error) {
	ctx, mode, prefer, err := exchange(r)
	if err != nil {
		return reply{}, err
	}
	result, err := p.m.Sync(ctx, manager.SyncRequest{Mode: mode, Libraries: r.Form["library"], Prefer: prefer})
	if err != nil && len(result.Libraries) == 0 {
		return reply{}, err
	}
	// What was pushed and received is shown also if the rest then fails.
	result.AddFailure(err)
	return part("synced", synced{planView{Outcome: result.Outcome}, result.Libraries}), nil
}

type updated struct {
	planView
	Skills []manager.SkillUpdate
}

// Clashing names the skills whose conflicts are shown.
func (u updated) Clashing() (names []string) {
	for _, s := range u.Skills {
		if s.State == manager.Conflicting {
			names = append(names, s.Name)
		}
	}
	return names
}

func (p *Panel) update(r *http.Request) (reply, error) {
	ctx, mode, prefer, err := exchange(r)
	if err != nil {
		return reply{}, err
	}
	result, err := p.m.Update(ctx, manager.UpdateRequest{Mode: mode, Skills: r.Form["skill"], Prefer: prefer})
	err = result.Absorb(err)
	return part("updated", updated{planView{Outcome: result.Outcome}, result.Skills}), err
}
