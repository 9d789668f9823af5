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
	// Main is true when Branch is the remote's main one.
	Main bool
	// sample is any of the remote's commits, or "" if it has none.
	sample string
	isTag  bool
}

// Init makes dir a repository that can fetch from the target, unless it is a repository already.
func (t Target) Init(dir string) error { return git.InitLike(dir, t.sample) }

// Locate asks a remote what a ref is. It changes nothing.
func Locate(ctx context.Context, url, ref string, network git.Network) (Target, error) {
	refs, head, err := git.ListRemote(ctx, url, network)
	main := git.MainBranch(refs, head)
	target := Target{URL: url, Main: ref == "" || ref == main, sample: refs["refs/heads/"+main]}
	switch {
	case err != nil:
		return Target{}, explained(err)
	case ref == "":
		target.Branch = cmp.Or(main, git.DefaultBranch)
	case refs["refs/heads/"+ref] != "":
		target.Branch = ref
	case refs["refs/tags/"+ref] != "":
		target.Pin, target.isTag = ref, true
	case source.IsCommit(ref):
		target.Pin = ref
	default:
		return Target{}, noSuchRef(url, ref)
	}
	return target, nil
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
	settings := []string{remote + ".url", git.Redact(target.URL), remote + ".fetch", c.branches()}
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
	if s.Preview {
		s.Incoming = step.Changes
		return nil
	}
	if _, err := s.repo.Run(ctx, append([]string{"switch", "--quiet", "--no-overwrite-ignore"}, checkout...)...); err != nil {
		return fault.In(s.repo.Dir, err)
	}
	s.Head, s.Branch, s.Incoming = commit, target.Branch, step.Changes
	return s.Tie(ctx, target)
}

// find returns a target's commit, and the arguments with which git switch goes there.
func (s *syncer) find(ctx context.Context, target Target) (commit string, checkout []string, err error) {
	refspecs := []string{s.branches()}
	if target.isTag {
		refspecs = append(refspecs, "+refs/tags/"+target.Pin+":refs/tags/"+target.Pin) // it may have been moved
	}
	if err := s.Remote.Fetch(ctx, nil, refspecs...); err != nil {
		return "", nil, err
	}
	if target.Pin != "" {
		commit, err = s.findPin(ctx, target)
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

func (s *syncer) findPin(ctx context.Context, target Target) (string, error) {
	commit, err := s.repo.Resolve(ctx, target.Pin)
	if commit != "" || err != nil {
		return commit, err
	}
	// Only a tag may lead to it. This fetch fails if any tag was moved, and still brings the others.
	fetchErr := s.Remote.Fetch(ctx, []string{"--tags"})
	if commit, err = s.repo.Resolve(ctx, target.Pin); commit == "" {
		err = cmp.Or(err, fetchErr, noSuchRef(target.URL, target.Pin))
	}
	return commit, err
}
