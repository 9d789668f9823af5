// Package clone shares a library through git. It commits, merges and pushes by skills
// rather than by lines, and changes the work tree only once a merge is known to be good.
package clone

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/tree"
)

const (
	skillsFolder = "skills"
	// reviewKey remembers Clone.Review in the clone's own git configuration.
	reviewKey = "skills-manager.review"
)

// content lists what is a library's own. Nothing else is ever committed.
func content() []string {
	return []string{skillsFolder, "profiles", "adapters", "hooks", "waivers", source.LockFile, ".gitattributes", ".gitignore"}
}

// Clone is a library that is a git repository. It is for one goroutine; Close it after use.
type Clone struct {
	git.Status
	// Remote has no URL if the library is not shared.
	Remote git.Remote
	// Upstream is the remote's branch that this clone follows.
	Upstream string
	// Review is the branch that holds commits still waiting to be merged upstream, if any.
	Review string

	repo git.Repo
	// tied is false for a branch that was made here and follows none.
	tied      bool
	snapshots map[string]*Snapshot
}

// Open reads the state of the repository whose root is dir. It does not reach for the remote.
func Open(ctx context.Context, dir string, network git.Network) (*Clone, error) {
	c := &Clone{repo: git.Repo{Dir: dir}, snapshots: map[string]*Snapshot{}}
	if err := c.Refresh(ctx); err != nil {
		return nil, fault.In(dir, err)
	}
	settings, err := c.repo.Settings(ctx, `^(remote|branch|skills-manager)\.`)
	if err != nil {
		return nil, fault.In(dir, err)
	}
	name := cmp.Or(settings["branch."+c.Branch+".remote"], "origin")
	c.Remote = git.Remote{Repo: c.repo, Name: name, URL: git.Redact(settings["remote."+name+".url"]), Network: network}
	c.Upstream = strings.TrimPrefix(cmp.Or(settings["branch."+c.Branch+".merge"], c.Branch), "refs/heads/")
	c.Review, c.tied = settings[reviewKey], settings["branch."+c.Branch+".merge"] != ""
	return c, nil
}

// Close frees what was read from the repository.
func (c *Clone) Close() {
	for _, snapshot := range c.snapshots {
		snapshot.Close()
	}
}

// Fetch learns the remote's branches. It changes nothing that a tool or the user sees.
func (c *Clone) Fetch(ctx context.Context) error {
	return explained(c.Remote.Fetch(ctx, []string{"--prune"}, c.branches()))
}

// branches is the refspec for all of the remote's branches.
func (c *Clone) branches() string { return "+refs/heads/*:" + c.tracking("*") }

func (c *Clone) tracking(branch string) string { return "refs/remotes/" + c.Remote.Name + "/" + branch }

// Refresh reads the state again, after an edit.
func (c *Clone) Refresh(ctx context.Context) (err error) {
	c.Status, err = c.status(ctx, content()...)
	return err
}

// status leaves out the litter of editors and file managers, which is nobody's work.
func (c *Clone) status(ctx context.Context, paths ...string) (git.Status, error) {
	status, err := c.repo.Status(ctx, paths...)
	status.Changed = slices.DeleteFunc(status.Changed, func(name string) bool {
		return tree.InLitter(name) && tree.Exists(filepath.Join(c.repo.Dir, name))
	})
	return status, err
}

// Published returns the upstream branch as it was last fetched, or "" if there is none.
func (c *Clone) Published(ctx context.Context) (string, error) {
	if c.Branch == "" {
		return c.Head, nil
	}
	return c.repo.Resolve(ctx, c.tracking(c.Upstream))
}

// Standing counts the commits that only this clone has, and those that only the remote had at the last fetch.
func (c *Clone) Standing(ctx context.Context) (ahead, behind int, err error) {
	published, err := c.Published(ctx)
	if err != nil || c.Remote.URL == "" {
		return 0, 0, err
	}
	if ahead, err = c.repo.Count(ctx, c.Head, published); err == nil {
		behind, err = c.repo.Count(ctx, published, c.Head)
	}
	return ahead, behind, err
}

// Origin returns a pin that follows a skill of this library, from the last commit
// that the remote has too. It is the zero Pin if the skill was not published.
func (c *Clone) Origin(ctx context.Context, id string) (source.Pin, error) {
	published, err := c.Published(ctx)
	if err != nil || published == "" || c.Head == "" || c.Remote.URL == "" {
		return source.Pin{}, err
	}
	bases, err := c.repo.MergeBases(ctx, c.Head, published)
	if len(bases) == 0 {
		return source.Pin{}, err
	}
	snapshot, err := c.Snapshot(ctx, bases[0])
	if err != nil || snapshot.SkillPath(id) == "" {
		return source.Pin{}, err
	}
	pin := source.Pin{URL: c.Remote.URL, Ref: c.Upstream, Path: snapshot.SkillPath(id), Commit: bases[0]}
	files, err := snapshot.ReadOne(ctx, pin.Path)
	if err == nil {
		pin.Digest, err = source.Digest(files)
	}
	return pin, err
}

// Unpublished reports whether the repository holds anything that its remote lacks.
func (c *Clone) Unpublished(ctx context.Context) (bool, error) {
	status, err := c.status(ctx)
	if err != nil || len(status.Changed) > 0 || c.Head == "" {
		return len(status.Changed) > 0, err
	}
	commit, err := c.repo.Line(ctx, "rev-list", "--max-count=1", "--all", "--not", "--remotes", "--tags")
	return commit != "", err
}

func (c *Clone) configure(ctx context.Context, keysAndValues ...string) error {
	for pair := range slices.Chunk(keysAndValues, 2) {
		if _, err := c.repo.Run(ctx, "config", "--", pair[0], pair[1]); err != nil {
			return err
		}
	}
	return nil
}

// explained adds the way out to a failure of the remote.
func explained(err error) error {
	if git.CauseOf(err) == git.Rejected {
		return fault.From(err).Next("your commits are kept; send them for review with `skills-manager sync --branch NAME`, or only receive with --no-push")
	}
	return source.Explained(err)
}
