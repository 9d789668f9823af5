package manager

import (
	"cmp"
	"context"
	"strings"

	"github.com/skills-manager/skills-manager/core/clone"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/text"
)

// InitRemote ties the personal library to a remote, and joins the two.
func (m *Manager) InitRemote(ctx context.Context, url string, req SyncRequest) (Synced, error) {
	return m.share("init --remote", req, func(s *sharing) error {
		w, err := s.load()
		if err != nil {
			return err
		}
		target, err := s.locate(ctx, url, "")
		if err != nil {
			return err
		}
		if target.Pin != "" {
			return fault.Usage("%s is not a branch, and the personal library cannot be pinned", target.Pin)
		}
		l, isNew := w.Top(), !git.IsRoot(w.Top().Root)
		if err := s.mayTie(ctx, l, target); err != nil {
			return err
		}
		if s.session.Preview {
			s.outcome.note("", "%s would be tied to %s, and its %s published", l.Root, git.Redact(target.URL), text.Count(len(l.Skills), "skill"))
			_, err := s.cloneTeam(ctx, l, target)
			return err
		}
		if err := target.Init(l.Root); err != nil {
			return err
		}
		return s.join(ctx, l, target, isNew)
	})
}

// locate reads a URL as `add` does, and asks the remote what its ref is.
func (s *sharing) locate(ctx context.Context, url, ref string) (clone.Target, error) {
	spec, err := s.parseSource(url)
	if err == nil && spec.Path+spec.Page+spec.Skill != "" {
		err = fault.Usage("a library is a whole repository").Next("take single skills with `skills-manager add %s`", git.Redact(url))
	}
	if err != nil {
		return clone.Target{}, err
	}
	if spec.URL != git.Redact(spec.URL) {
		s.outcome.note("", "the login in the URL is used this once and not stored; later syncs need it in git's credential helper")
	}
	return clone.Locate(ctx, spec.URL, cmp.Or(ref, spec.Ref), s.Network)
}

func (m *Manager) parseSource(spelling string) (source.Spec, error) {
	if strings.HasPrefix(spelling, "~") {
		spelling = m.Machine.Abs(spelling)
	}
	return source.Parse(spelling, m.Machine.WorkDir)
}

// mayTie asks before skills that were private so far, or a history that held some, go to a remote.
func (s *sharing) mayTie(ctx context.Context, l *library.Library, target clone.Target) error {
	var names []string
	for _, e := range l.Skills {
		names = append(names, e.ID)
	}
	what := "the " + text.Count(len(names), "skill") + " already here (" + text.List(names, 5) + ")"
	if git.IsRoot(l.Root) {
		c, err := s.open(ctx, l.Root)
		switch {
		case err != nil, source.SameRepository(c.Remote.URL, target.URL):
			return err
		case c.Remote.URL != "":
			return fault.At(l.Root, 0, "is already tied to %s", c.Remote.URL).
				Next("stack another library with `skills-manager library add URL`, or untie it with `git remote remove %s` in that folder", c.Remote.Name)
		case c.Head != "" && names == nil:
			what, names = "the history of "+l.Root, []string{}
		}
	}
	if names == nil || s.session.Preview {
		return nil
	}
	return s.Ask.confirm("Publish " + what + " to " + git.Redact(target.URL) + "?")
}

func (s *sharing) join(ctx context.Context, l *library.Library, target clone.Target, isNew bool) error {
	c, err := s.open(ctx, l.Root)
	if err != nil {
		return err
	}
	if err := cmp.Or(c.Tie(ctx, target), s.tx.Final("it tied the library to a remote")); err != nil {
		return err
	}
	report := s.exchange(ctx, l, c, "")
	if isNew {
		// The remote's own attributes and hook came first, so that ours never conflict with them.
		if err := cmp.Or(s.scaffold(ctx, l.Root), c.Refresh(ctx)); err != nil {
			return err
		}
		if len(c.Changed) > 0 && len(report.Problems) == 0 {
			report = report.Then(s.exchange(ctx, l, c, ""))
		}
	}
	return s.record(ctx, l, c, "", report)
}
