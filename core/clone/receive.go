package clone

import (
	"cmp"
	"context"
	"slices"

	"github.com/skills-manager/skills-manager/core/diff"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/text"
)

// receive brings in a branch of the remote. Until its last step, it changes nothing.
func (s *syncer) receive(ctx context.Context, branch, theirs string) error {
	if theirs == "" {
		return nil
	}
	next, settled, err := s.combine(ctx, branch, theirs)
	if err != nil || next == s.Head {
		return err
	}
	step, err := s.step(ctx, s.Head, next)
	if err != nil {
		return err
	}
	if refused, err := s.vet(ctx, step, s.Gate.Receive); err != nil || len(refused) > 0 {
		return cmp.Or(err, errReported)
	}
	if !s.Preview {
		if err := s.repo.FastForward(ctx, next); err != nil {
			return fault.At(s.repo.Dir, 0, "nothing came in: %s", text.OneLine(err.Error())).
				Next("make those files fit to commit, or move them away, and run `skills-manager sync` again")
		}
	}
	s.Head, s.Settled = next, append(s.Settled, settled...)
	for _, change := range step.Changes {
		if !slices.ContainsFunc(s.Incoming, func(c Change) bool { return c.Name == change.Name }) {
			s.Incoming = append(s.Incoming, change)
		}
	}
	return nil
}

// combine returns a commit that descends from both HEAD and theirs.
func (s *syncer) combine(ctx context.Context, branch, theirs string) (commit string, settled []Conflict, err error) {
	if s.Head == "" {
		return theirs, nil, nil
	}
	bases, err := s.repo.MergeBases(ctx, s.Head, theirs)
	if err != nil || slices.Contains(bases, s.Head) {
		return theirs, nil, err
	}
	if err := s.checkNotRewritten(ctx, branch, bases); err != nil || slices.Contains(bases, theirs) {
		return s.Head, nil, err
	}
	merged, conflicts, err := s.merge(ctx, bases, s.Head, theirs, s.Prefer)
	if err != nil {
		return "", nil, err
	}
	name := s.Remote.Name + "/" + branch
	if len(conflicts) > 0 && s.Prefer == diff.Neither {
		s.Conflicts, s.Unsettled = conflicts, true
		return "", nil, fault.At(s.repo.Dir, 0, "%s in conflict with %s; nothing was merged or pushed", conflicting(conflicts), name).
			Next("settle the clashing lines with `skills-manager sync --ours` or `--theirs`; or by hand: edit your copy to say what you want, then use --ours")
	}
	record := s.repo.CommitTree
	if s.Preview {
		record = s.repo.Sketch
	}
	message := "Merge " + name + "\n"
	if len(conflicts) > 0 {
		message += "\n" + conflicting(conflicts) + " in conflict, settled as " + string(s.Prefer) + ".\n"
	}
	commit, err = record(ctx, merged, message, s.Head, theirs)
	return commit, conflicts, err
}

func conflicting(conflicts []Conflict) string {
	names := make([]string, len(conflicts))
	for i, conflict := range conflicts {
		names[i] = conflict.Name
	}
	if len(names) == 1 {
		return names[0] + " is"
	}
	return text.List(names, 10) + " are"
}

// checkNotRewritten keeps a merge from publishing again what somebody took out of the remote's history.
func (s *syncer) checkNotRewritten(ctx context.Context, branch string, bases []string) error {
	fork, err := s.repo.ForkPoint(ctx, s.tracking(branch), s.Head)
	if err != nil || fork == "" || slices.Contains(bases, fork) || branch != s.Upstream {
		return err
	}
	name := s.Remote.Name + "/" + branch
	if older, err := s.repo.MergeBases(ctx, fork, s.tracking(branch)); err != nil || slices.Contains(older, fork) {
		return err
	}
	return fault.At(s.repo.Dir, 0, "the history of %s was rewritten, and this clone still holds commits that were taken out of it", name).
		Next("in that folder, follow the rewrite with `git rebase --onto %s %s`, or put them back with `git pull --no-rebase` and `git push`", name, git.Short(fork))
}
