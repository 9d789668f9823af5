package check

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/revision"
	"github.com/skills-manager/skills-manager/core/skill"
)

// Checkout is a folder in a git repository, which links may not leave. Close it once its sources are checked.
type Checkout struct {
	// repo runs in the folder, so git's paths start there.
	repo   git.Repo
	opened []*revision.Revision
}

// OpenCheckout returns nil for a folder that is in no repository, and where git is not installed.
func OpenCheckout(dir string) *Checkout {
	if _, _, ok := git.Find(dir); !ok || !git.Installed() {
		return nil
	}
	return &Checkout{repo: git.Repo{Dir: dir}}
}

// Close removes the temporary copies of large files.
func (c *Checkout) Close() {
	for _, r := range c.opened {
		r.Close()
	}
}

// inRepo and onDisk convert between a path in the folder and git's name for it.
func (c *Checkout) inRepo(file string) string {
	rel, _ := filepath.Rel(c.repo.Dir, file)
	return strings.TrimPrefix(path.Join("/", filepath.ToSlash(rel)), "/")
}

func (c *Checkout) onDisk(name string) string {
	return filepath.Join(c.repo.Dir, name)
}

// AddHistory gives each changed skill its earlier states. A skill with no pending
// change is compared across the last commit, which is what a CI run has to judge.
func (c *Checkout) AddHistory(ctx context.Context, sources []*Source, staged bool) error {
	if len(sources) == 0 {
		return nil
	}
	head, err := c.repo.Resolve(ctx, "HEAD")
	if head == "" {
		return err
	}
	since := func(rev, name string, set func(*Source, *Past)) error {
		changes, err := c.repo.Differing(ctx, rev, staged)
		if err != nil {
			return err
		}
		return c.readPast(ctx, rev, name, changes, sources, set)
	}
	setPrevious := func(s *Source, p *Past) { s.Previous = cmp.Or(s.Previous, p) }
	if err := since(head, "commit "+git.Short(head), setPrevious); err != nil {
		return err
	}
	if !staged {
		parent, err := c.repo.Resolve(ctx, head+"^")
		if parent != "" {
			err = since(parent, "commit "+git.Short(parent), setPrevious)
		}
		if err != nil {
			return err
		}
	}
	tag, err := c.repo.LastTag(ctx)
	if tag == "" {
		return err
	}
	return since("refs/tags/"+tag, "tag "+tag, func(s *Source, p *Past) { s.Tagged = p })
}

// readPast reads, as they were in rev, the sources that some changes touch.
func (c *Checkout) readPast(ctx context.Context, rev, name string, changes []git.Change, sources []*Source, set func(*Source, *Past)) error {
	byPath := make(map[string]*Source, len(sources))
	for _, s := range sources {
		byPath[c.inRepo(s.Path)] = s
	}
	touched, movedFrom := map[string]bool{}, map[string]string{}
	for _, change := range changes {
		if at, ok := revision.Enclosing(change.Path, byPath); ok {
			touched[at] = true
		} else if at, ok := revision.SkillOf(change.Path); ok && change.New.Mode == git.Absent {
			movedFrom[c.locate(at).Name] = at
		}
	}
	now := slices.Sorted(maps.Keys(touched))
	if len(now) == 0 {
		return nil
	}
	then := slices.Clone(now)
	for i, at := range now {
		then[i] = cmp.Or(movedFrom[byPath[at].ID], at)
	}
	old, err := c.open(then, func(paths ...string) ([]git.Entry, error) { return c.repo.Files(ctx, rev, paths...) })
	if err != nil {
		return err
	}
	folders, err := old.Read(ctx, then, nil)
	for i, folder := range folders {
		if folder.Err == nil && len(folder.Files) > 0 {
			set(byPath[now[i]], &Past{Name: name, Files: folder.Files})
		}
	}
	return err
}

func (c *Checkout) locate(name string) skill.Location {
	l, _ := skill.At(c.onDisk(name))
	return l
}

// maxPathArguments stays well within the length of a command line.
const maxPathArguments = 100

// open lists some paths of a revision, or all of it if links may lead out of them.
func (c *Checkout) open(paths []string, list func(paths ...string) ([]git.Entry, error)) (*revision.Revision, error) {
	if len(paths) > maxPathArguments {
		paths = nil
	}
	entries, err := list(paths...)
	if err == nil && paths != nil && slices.ContainsFunc(entries, func(e git.Entry) bool { return e.Mode == git.Link }) {
		entries, err = list()
	}
	r := revision.Of(c.repo, entries)
	c.opened = append(c.opened, r)
	return r, err
}
