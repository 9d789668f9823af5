package clone

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/text"
)

// Check returns the reasons, by the name of a change, why it may not go on.
type Check func(ctx context.Context, step Step) (map[string][]*fault.Error, error)

// Gate decides what may go out and what may come in.
type Gate struct {
	// Send validates changes, which are in the work tree. Receive audits changes that are not yet.
	Send, Receive Check
	// Secrets screens the commits on the way to what Send saw, since they are pushed too.
	Secrets Check
}

// vet reports what a check refuses, and returns those changes.
func (s *syncer) vet(ctx context.Context, step Step, check Check) ([]Change, error) {
	reasons, err := check(ctx, step)
	refused := slices.DeleteFunc(slices.Clone(step.Changes), func(c Change) bool { return len(reasons[c.Name]) == 0 })
	for _, change := range refused {
		s.Problems = append(s.Problems, reasons[change.Name]...)
	}
	return refused, err
}

// mayDelete asks once before most of a shared library is deleted for everybody.
func (s *syncer) mayDelete(step Step) bool {
	lost := step.lostSkills()
	if len(lost) == 0 || s.Remote.URL == "" || s.Preview {
		return true
	}
	if s.deletion == nil {
		err := s.Confirm(fmt.Sprintf("Publish the deletion of most of %s (%s)?", s.repo.Dir, text.List(lost, 5)))
		if s.deletion = new(err == nil); err != nil {
			s.fail(err)
		}
	}
	return *s.deletion
}

// checkOutgoing refuses a push of commits that were made with git alone and would not have passed.
func (s *syncer) checkOutgoing(ctx context.Context, published string, step Step) error {
	unchecked := step
	unchecked.Changes = slices.DeleteFunc(slices.Clone(step.Changes), func(c Change) bool {
		k := c.key()
		return slices.ContainsFunc(s.Committed, func(own Change) bool { return own.Name == c.Name }) && same(s.vetted.items[k], step.After.items[k])
	})
	if refused, err := s.vet(ctx, unchecked, s.Gate.Send); err != nil || len(refused) > 0 || !s.mayDelete(step) {
		return cmp.Or(err, errReported)
	}
	if s.older == "" || s.older == published {
		return nil
	}
	commits, err := s.repo.Unpushed(ctx, s.older, s.Remote.Name)
	if err != nil {
		return err
	}
	for _, commit := range commits {
		own, err := s.introduced(ctx, commit)
		if err != nil {
			return err
		}
		refused, err := s.vet(ctx, own, s.Gate.Secrets)
		if s.forget(append(commit.Parents, commit.ID)...); err != nil {
			return err
		}
		if len(refused) > 0 {
			restart := "git update-ref -d HEAD"
			if published != "" {
				restart = "git reset --soft " + s.Remote.Name + "/" + s.Upstream
			}
			return fault.At(s.repo.Dir, 0, "nothing was pushed: the commit %s holds a secret", git.Short(commit.ID)).
				Next("drop the unpushed commits and keep their changes with `%s` in that folder, then sync again", restart)
		}
	}
	return nil
}

// introduced returns what a commit has and none of its parents had.
func (c *Clone) introduced(ctx context.Context, commit git.Lineage) (Step, error) {
	step, err := c.step(ctx, cmp.Or(commit.Parents...), commit.ID)
	if err != nil {
		return step, err
	}
	for _, id := range commit.Parents {
		parent, err := c.Snapshot(ctx, id)
		if err != nil {
			return step, err
		}
		step.Changes = slices.DeleteFunc(step.Changes, func(c Change) bool { return same(parent.items[c.key()], step.After.items[c.key()]) })
	}
	return step, nil
}
