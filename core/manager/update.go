package manager

import (
	"context"
	"slices"

	"github.com/skills-manager/skills-manager/core/diff"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/text"
)

// UpdateRequest says which pinned skills to bring up to date. The zero value is all of the top library's.
type UpdateRequest struct {
	Mode
	Skills []string
	// Team names a team library to update in its place.
	Team string
	// Check only asks what is newer.
	Check   bool
	Prefer  diff.Side
	Network git.Network
}

// UpdateState is where a pinned skill stands.
type UpdateState string

// The states.
const (
	UpToDate UpdateState = "up to date"
	// Newer is an update that a check or a preview found, or that the audit refused.
	Newer       UpdateState = "newer"
	WasUpdated  UpdateState = "updated"
	Conflicting UpdateState = "conflict"
	// Vanished is gone from its source, and Missing from the library.
	Vanished UpdateState = "vanished"
	Missing  UpdateState = "missing"
	// Unchecked has a source that could not be reached or read.
	Unchecked UpdateState = "unchecked"
)

// SkillUpdate is one pinned skill against its source.
type SkillUpdate struct {
	Name  string      `json:"name"`
	State UpdateState `json:"state"`
	From  source.Pin  `json:"from"`
	To    source.Pin  `json:"to,omitzero"`
	// Patched is true if the library's copy has changes of its own.
	Patched   bool            `json:"patched"`
	Conflicts []diff.Conflict `json:"conflicts,omitempty"`
}

// Updated is the result of Update.
type Updated struct {
	Skills []SkillUpdate `json:"skills"`
	*Outcome
}

// Available reports whether some source has something that the library lacks.
func (u Updated) Available() bool {
	return slices.ContainsFunc(u.Skills, func(s SkillUpdate) bool { return s.State == Newer || s.State == Conflicting })
}

// Update merges what is new upstream into pinned skills, keeping local patches, and applies it.
func (m *Manager) Update(ctx context.Context, req UpdateRequest) (Updated, error) {
	result := Updated{Skills: []SkillUpdate{}}
	req.Preview = req.Preview || req.Check
	var err error
	result.Outcome, err = m.write(commandLine("update", req.Skills, nil), req.Mode, func(s *session) error {
		v, err := s.vendoring(req.Team, req.Network)
		if err != nil {
			return err
		}
		pinned, err := v.pinned(req.Skills)
		if err != nil {
			return err
		}
		updates, release := v.store.Check(ctx, pinned, req.Prefer)
		defer release()
		var arrivals []arrival
		for _, u := range updates {
			state, a := v.weigh(u, req)
			result.Skills = append(result.Skills, SkillUpdate{u.ID, state, u.Pin, u.Upstream.Pin, u.Patched, u.Conflicts})
			arrivals = append(arrivals, a...)
		}
		if req.Check || len(updates) == 0 || len(arrivals) == 0 && s.outcome.Failed() {
			return nil
		}
		if len(arrivals) == 0 {
			// An interrupted update may have reached the library and not the tools.
			return s.apply(ApplyRequest{})
		}
		ids, err := v.admit(arrivals)
		for i, u := range result.Skills {
			if u.State == Newer && !req.Preview && slices.Contains(ids, u.Name) {
				result.Skills[i].State = WasUpdated
			}
		}
		if err != nil || len(ids) == 0 {
			return err
		}
		return s.apply(ApplyRequest{})
	})
	return result, err
}

// pinned returns the named skills, or all in the lock, in order.
func (v *vendoring) pinned(names []string) (pinned []source.Pinned, err error) {
	if len(names) == 0 {
		names = v.lock.IDs()
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(names))) {
		pin, ok := v.lock.Skills[id]
		if !ok {
			return nil, v.notPinned(id)
		}
		files, err := filesOf(v.library, id)
		if err != nil {
			v.outcome.fail(id, err)
			continue
		}
		pinned = append(pinned, source.Pinned{ID: id, Pin: pin, Files: files})
	}
	return pinned, nil
}

func (v *vendoring) notPinned(id string) error {
	switch e := v.w.Lookup(id); {
	case e == nil:
		return fault.New("unknown skill %q%s", id, text.DidYouMean(id, v.lock.IDs())).Next("%s", v.Command("update --check"))
	case e.Library != v.library && e.Library.Root != "" && e.Library != v.w.Top():
		return fault.New("%s belongs to the team library %s", id, e.Library.Name).Next("skills-manager update %s --team %s", id, e.Library.Name)
	}
	return fault.New("%s has no source in %s", id, source.LockFile).Next("only skills that `skills-manager add` took from a repository or folder are updated")
}

// weigh says where a skill stands, and returns what would change in the library.
func (v *vendoring) weigh(u source.Update, req UpdateRequest) (UpdateState, []arrival) {
	a := arrival{Copy: u.Upstream, old: u.Files, files: u.Merged}
	switch {
	case u.Upstream.Err != nil:
		v.failOnce(u.ID, source.Explained(u.Upstream.Err))
		return Unchecked, nil
	case u.Upstream.Skill == nil:
		v.outcome.note(u.ID, "is no longer in %s; your copy stays", u.Pin.URL)
		return Vanished, nil
	case u.Files == nil && len(req.Skills) == 0:
		v.outcome.note(u.ID, "is in %s but not in the library; restore it with `%s`, or forget it with `%s`",
			source.LockFile, v.Command("update "+u.ID), v.Command("remove "+u.ID+" --purge"))
		return Missing, nil
	case len(u.Conflicts) > 0 && req.Prefer == diff.Neither:
		if !req.Check {
			v.outcome.fail(u.ID, fault.At(v.library.Find(u.ID).Path, 0, "your changes conflict with upstream's; the skill is as it was").
				Next("settle the clashing lines with `%s` or `--theirs`; or by hand: edit your copy, then use --ours", v.Command("update "+u.ID+" --ours")))
		}
		return Conflicting, nil
	case u.Upstream.Pin.Path != u.Pin.Path && u.Pin.Digest != "":
		v.outcome.note(u.ID, "moved to %s in its source", u.Upstream.Pin.Path)
	case !u.Newer && u.Upstream.Pin.Digest == u.Pin.Digest:
		return UpToDate, nil
	}
	if !u.Newer {
		a.files = nil
		return UpToDate, []arrival{a}
	}
	return Newer, []arrival{a}
}

// failOnce reports a source that is down once, however many skills came from it.
func (v *vendoring) failOnce(id string, err error) {
	for _, problem := range v.outcome.Problems {
		if problem.Error.Error() == fault.From(err).Error() {
			return
		}
	}
	v.outcome.fail(id, err)
}
