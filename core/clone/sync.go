package clone

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/skills-manager/skills-manager/core/diff"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/text"
)

// pushAttempts bounds how often a push that loses a race is merged and tried again.
const pushAttempts = 8

// Options steer one sync.
type Options struct {
	Preview bool
	NoPush  bool
	// Pin is the tag or commit that the clone is held at, if any.
	Pin string
	// PushTo is the remote branch that gets the commits in place of the upstream one.
	PushTo string
	Prefer diff.Side
	Gate   Gate
	// Confirm asks the user, and returns an error unless the answer is yes.
	Confirm func(question string) error
}

// Report is what a sync did or, in a preview, would do.
type Report struct {
	Committed []Change `json:"committed"`
	Incoming  []Change `json:"incoming"`
	Outgoing  []Change `json:"outgoing"`
	// Pushed is the branch that got Outgoing, or "" if they were not sent.
	Pushed string `json:"pushed,omitempty"`
	// UnderReview is the branch that had all of Outgoing already.
	UnderReview string `json:"under_review,omitempty"`
	// Conflicts stopped the merge. Settled are those that Prefer decided.
	Conflicts []Conflict `json:"conflicts,omitempty"`
	Settled   []Conflict `json:"settled,omitempty"`
	// Local holds linked and separately cloned skills, which stay on this machine.
	Local []string `json:"local,omitempty"`
	// Ignored holds the files of committed skills that git's ignore rules left out.
	Ignored  []string       `json:"ignored,omitempty"`
	Problems []*fault.Error `json:"-"`
	// Unsettled is true when the library is in a conflict, so that applying it should wait.
	Unsettled bool `json:"-"`
}

// NewReport returns the report of a sync that did nothing.
func NewReport() Report {
	return Report{Committed: []Change{}, Incoming: []Change{}, Outgoing: []Change{}}
}

// Then returns the report of two syncs in a row.
func (r Report) Then(next Report) Report {
	next.Committed = append(r.Committed, next.Committed...)
	next.Incoming = append(r.Incoming, next.Incoming...)
	next.Outgoing = append(r.Outgoing, next.Outgoing...)
	next.Ignored = append(r.Ignored, next.Ignored...)
	next.Pushed = cmp.Or(next.Pushed, r.Pushed)
	return next
}

type syncer struct {
	*Clone
	Options
	Report
	// vetted is what this sync committed, and so has validated.
	vetted *Snapshot
	// older is HEAD before that commit.
	older string
	// deletion is the user's answer to losing most of the library, once asked.
	deletion *bool
}

// Sync commits, fetches, merges and pushes. What fails is in the report, and leaves the rest done.
func (c *Clone) Sync(ctx context.Context, o Options) Report {
	s := syncer{Clone: c, Options: o, Report: NewReport()}
	if err := s.run(ctx); err != nil && !errors.Is(err, errReported) {
		s.fail(err)
	}
	return s.Report
}

// errReported ends a sync whose reasons are in the report already.
var errReported = errors.New("see the report")

func (s *syncer) fail(err error) { s.Problems = append(s.Problems, fault.From(err)) }

func (s *syncer) run(ctx context.Context) error {
	if err := s.checkReady(ctx); err != nil || s.Pin != "" {
		return err
	}
	s.older = s.Head
	if err := s.commit(ctx); err != nil {
		s.fail(err) // what others pushed can still come in
	}
	if s.Remote.URL == "" {
		return nil
	}
	// Remembered first, so that whatever sync follows a failure keeps to the review too.
	if s.PushTo != "" {
		if err := s.rememberReview(ctx, s.PushTo); err != nil {
			return err
		}
	}
	for attempt := 1; ; attempt++ {
		err := s.exchange(ctx)
		if git.CauseOf(err) != git.Raced || attempt == pushAttempts {
			return explained(err)
		}
		// The jitter keeps the losers of one race from meeting again in the next.
		time.Sleep(rand.N(time.Duration(attempt) * 100 * time.Millisecond)) //nolint:gosec // Not a secret.
	}
}

func (s *syncer) checkReady(ctx context.Context) error {
	command, err := s.repo.Unfinished(ctx)
	switch s.Unsettled = command != "" || len(s.Unmerged) > 0; {
	case err != nil:
		return err
	case command != "":
		return fault.At(s.repo.Dir, 0, "a git %s is not finished", command).
			Next("in that folder, finish it with `git add` and `git %s --continue`, or drop it with `git %[1]s --abort`", command)
	case len(s.Unmerged) > 0:
		return fault.At(s.repo.Dir, 0, "git left a conflict in %s", text.List(s.Unmerged, 3)).Next("settle it, and mark it with `git add`")
	case s.Pin != "" && len(s.Changed) > 0:
		return fault.At(s.repo.Dir, 0, "is pinned to %s, so the changes to %s cannot be shared", s.Pin, text.List(s.Changed, 3)).
			Next("follow its main branch with `skills-manager library add %s`", s.Remote.URL)
	case s.Pin == "" && s.Branch == "":
		return fault.At(s.repo.Dir, 0, "is not on a branch").Next("run `git switch BRANCH` in that folder")
	}
	return nil
}

func (s *syncer) exchange(ctx context.Context) error {
	if err := s.Fetch(ctx); err != nil {
		return err
	}
	published, err := s.Published(ctx)
	switch {
	case err != nil:
		return err
	case published == s.Head:
		return s.endReview(ctx, published)
	case published == "":
		if err := s.checkNotDropped(ctx); err != nil {
			return err
		}
	}
	if err := s.receive(ctx, s.Upstream, published); err != nil {
		return err
	}
	step, err := s.step(ctx, published, s.Head)
	if s.Outgoing = step.Changes; err != nil {
		return err
	}
	// Commits under review go on to their branch, until upstream has what they changed.
	switch target := cmp.Or(s.Review, s.Upstream); {
	case s.Head == published, len(step.Changes) == 0 && target != s.Upstream:
		return s.endReview(ctx, published)
	case s.NoPush:
		return nil
	default:
		return s.push(ctx, target, published, step)
	}
}

func (s *syncer) push(ctx context.Context, branch, published string, step Step) error {
	if err := s.checkOutgoing(ctx, published, step); err != nil {
		return err
	}
	if branch != s.Upstream {
		reviewed, err := s.repo.Resolve(ctx, s.tracking(branch))
		if err == nil {
			err = s.receive(ctx, branch, reviewed)
		}
		if err != nil {
			return err
		}
		if reviewed == s.Head {
			s.UnderReview = branch
			return nil
		}
	}
	if !s.Preview {
		if err := s.Remote.Push(ctx, branch); err != nil {
			return err
		}
	}
	s.Pushed = branch
	return nil
}

// checkNotDropped keeps a push from making a branch again that was renamed or deleted, where nobody would see it.
func (s *syncer) checkNotDropped(ctx context.Context) error {
	if !s.tied || s.PushTo == s.Upstream {
		return nil
	}
	refs, head, err := s.Remote.Refs(ctx)
	delete(refs, "refs/heads/"+s.Review)
	other := git.MainBranch(refs, head)
	if other == "" || refs["refs/heads/"+s.Upstream] != "" {
		return err
	}
	return fault.At(s.repo.Dir, 0, "%s has no branch %s, which this library follows", s.Remote.Name, s.Upstream).
		Next("in that folder, follow %s with `git branch --set-upstream-to %s/%[1]s`; or create it with `skills-manager sync LIBRARY --branch %[3]s`", other, s.Remote.Name, s.Upstream)
}

// endReview is called when upstream has all that this clone has changed.
func (s *syncer) endReview(ctx context.Context, published string) error {
	if s.Review == "" {
		return nil
	}
	// After a squash or a rebase, upstream has the same files in other commits. Ours would be pushed for ever.
	if s.Head != published && published != "" && !s.Preview {
		if _, err := s.repo.Run(ctx, "update-ref", "-m", "skills-manager: "+s.Review+" was merged", "HEAD", published, s.Head); err != nil {
			return err
		}
		s.Head = published
	}
	if len(s.Problems) > 0 {
		return nil // what was held back is still meant for review
	}
	return s.rememberReview(ctx, "")
}

func (s *syncer) rememberReview(ctx context.Context, branch string) error {
	if branch == s.Upstream {
		branch = ""
	}
	known := s.Review == branch
	if s.Review = branch; known || s.Preview {
		return nil
	}
	return s.configure(ctx, reviewKey, branch)
}
