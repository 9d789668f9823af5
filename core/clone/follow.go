package clone

import (
	"cmp"
	"context"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/source"
)

// Target is what a remote has under a ref.
type Target struct {
	URL string
	// Branch is set if the ref is a branch, or is "" and stands for the main one. Otherwise Pin is.
	Branch, Pin string
}

// Locate asks a remote what a ref is. It changes nothing.
func Locate(ctx context.Context, url, ref string, network git.Network) (Target, error) {
	refs, head, err := git.Remote{Name: git.Redact(url), URL: url, Network: network}.Refs(ctx)
	switch {
	case err != nil:
		return Target{}, explained(err)
	case ref == "":
		return Target{URL: url, Branch: cmp.Or(git.MainBranch(refs, head), git.DefaultBranch)}, nil
	case refs["refs/heads/"+ref] != "":
		return Target{URL: url, Branch: ref}, nil
	case refs["refs/tags/"+ref] == "" && !source.IsCommit(ref):
		return Target{}, noSuchRef(url, ref)
	}
	return Target{URL: url, Pin: ref}, nil
}

func noSuchRef(url, ref string) error {
	return fault.New("%s %s: %s", git.Redact(url), git.NoSuchRef, ref).Next("`git ls-remote` lists what it has")
}

// Tie makes the current branch follow a branch of a remote. The next Sync joins the two histories.
func (c *Clone) Tie(ctx context.Context, target Target) error {
	c.Remote.URL, c.Upstream = target.URL, target.Branch
	if c.Head == "" && target.Branch != "" {
		if _, err := c.repo.Run(ctx, "symbolic-ref", "HEAD", "refs/heads/"+target.Branch); err != nil {
			return err
		}
		c.Branch = target.Branch
	}
	remote := "remote." + c.Remote.Name
	settings := []string{remote + ".url", git.Redact(target.URL), remote + ".fetch", "+refs/heads/*:" + c.tracking("*")}
	if c.Branch != "" && target.Branch != "" {
		settings = append(settings, "branch."+c.Branch+".remote", c.Remote.Name, "branch."+c.Branch+".merge", "refs/heads/"+target.Branch)
	}
	return c.configure(ctx, settings...)
}

// Follow checks out a branch, or pins the clone to a tag or commit, if check accepts what that changes.
// A branch with unpublished commits keeps them.
func (c *Clone) Follow(ctx context.Context, target Target, check Check, preview bool) Report {
	s := syncer{Clone: c, Options: Options{Preview: preview}, Report: NewReport()}
	if err := s.follow(ctx, target, check); err != nil {
		s.fail(explained(err))
	}
	return s.Report
}

func (s *syncer) follow(ctx context.Context, target Target, check Check) error {
	if s.Remote.URL == "" {
		if err := s.Tie(ctx, target); err != nil {
			return err
		}
	}
	s.Remote.URL = target.URL
	commit, checkout, err := s.find(ctx, target)
	if commit == "" {
		return err // an empty remote has nothing to check out
	}
	step, err := s.step(ctx, s.Head, commit)
	if err != nil {
		return err
	}
	if refused, err := s.vet(ctx, step, check); err != nil || len(refused) > 0 {
		return err
	}
	if s.Incoming = step.Changes; s.Preview {
		return nil
	}
	if _, err := s.repo.Run(ctx, append([]string{"switch", "--quiet", "--no-overwrite-ignore"}, checkout...)...); err != nil {
		return fault.In(s.repo.Dir, err)
	}
	s.Head, s.Branch = commit, target.Branch
	return s.Tie(ctx, target)
}

// find returns a target's commit, and the arguments with which git switch goes there.
func (s *syncer) find(ctx context.Context, target Target) (commit string, checkout []string, err error) {
	if err := s.Remote.Fetch(ctx, []string{"--tags"}, "+refs/heads/*:"+s.tracking("*")); err != nil {
		return "", nil, err
	}
	if target.Pin != "" {
		if commit, err = s.repo.Resolve(ctx, target.Pin); commit == "" {
			err = cmp.Or(err, noSuchRef(target.URL, target.Pin))
		}
		return commit, []string{"--detach", commit}, err
	}
	if commit, err = s.repo.Resolve(ctx, s.tracking(target.Branch)); commit == "" {
		return "", nil, err
	}
	if own, _ := s.repo.Resolve(ctx, "refs/heads/"+target.Branch); own != "" {
		if bases, err := s.repo.MergeBases(ctx, own, commit); err != nil || len(bases) != 1 || bases[0] != own {
			return own, []string{target.Branch}, err
		}
	}
	return commit, []string{"--force-create", target.Branch, commit}, nil
}
