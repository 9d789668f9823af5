package clone

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/revision"
	"github.com/skills-manager/skills-manager/core/skill"
)

// Snapshot is a library as a commit or a tree holds it.
type Snapshot struct {
	*revision.Revision
	items map[key]*item
}

// key identifies a skill by its name, wherever it is moved to, and any other file by its path.
type key struct {
	name    string
	isSkill bool
}

// item is the unit of a change: a skill, or one file that belongs to none.
type item struct {
	path    string
	entries []git.Entry
}

// links returns an item's links and submodules, which have no lines to merge, by their path in it.
func (i *item) links() (links []git.Entry) {
	for _, entry := range i.entries {
		if entry.Mode == git.Link || entry.Mode == git.Submodule {
			entry.Path = strings.TrimPrefix(strings.TrimPrefix(entry.Path, i.path), "/")
			links = append(links, entry)
		}
	}
	return links
}

func same(a, b *item) bool {
	if a == nil || b == nil {
		return a == b
	}
	return slices.Equal(a.entries, b.entries)
}

// Snapshot reads a commit or a tree. "" is the empty library.
func (c *Clone) Snapshot(ctx context.Context, id string) (*Snapshot, error) {
	if c.snapshots[id] == nil {
		var entries []git.Entry
		if id != "" {
			var err error
			if entries, err = c.repo.Files(ctx, id); err != nil {
				return nil, err
			}
		}
		c.snapshots[id] = newSnapshot(revision.Of(c.repo, entries))
	}
	return c.snapshots[id], nil
}

// forget frees snapshots, so that a walk through many commits holds few at a time.
func (c *Clone) forget(ids ...string) {
	for _, id := range ids {
		if snapshot := c.snapshots[id]; snapshot != nil {
			snapshot.Close()
			delete(c.snapshots, id)
		}
	}
}

func newSnapshot(rev *revision.Revision) *Snapshot {
	s := &Snapshot{Revision: rev, items: map[key]*item{}}
	skills := map[string]bool{}
	for _, path := range rev.Skills(skillsFolder) {
		location, _ := skill.At(path)
		k := key{location.Name, true}
		if s.items[k] != nil {
			k.name = path // validation reports the two skills of one name
		}
		s.items[k], skills[path] = &item{path, rev.Below(path)}, true
	}
	for _, entry := range rev.Below("") {
		if _, inSkill := revision.Enclosing(entry.Path, skills); !inSkill {
			s.items[key{name: entry.Path}] = &item{entry.Path, []git.Entry{entry}}
		}
	}
	return s
}

// SkillPath returns where a skill lies, or "" if the snapshot lacks it.
func (s *Snapshot) SkillPath(id string) string {
	if found := s.items[key{id, true}]; found != nil {
		return found.path
	}
	return ""
}

// keysOf returns the keys of some snapshots together: skills first, then by name.
func keysOf(snapshots ...*Snapshot) []key {
	all := map[key]*item{}
	for _, s := range snapshots {
		maps.Copy(all, s.items)
	}
	return slices.SortedFunc(maps.Keys(all), func(a, b key) int {
		switch {
		case a.isSkill == b.isSkill:
			return strings.Compare(a.name, b.name)
		case a.isSkill:
			return -1
		}
		return 1
	})
}

// Action is what happened to a skill or a file.
type Action string

// The actions.
const (
	Added   Action = "added"
	Changed Action = "changed"
	Removed Action = "removed"
)

// Change is a skill, or another file of a library, that differs between two snapshots.
type Change struct {
	// Name is a skill's identifier, or else the file's path.
	Name    string `json:"name"`
	IsSkill bool   `json:"skill"`
	Action  Action `json:"action"`
	// Before and After are its paths. One is "" if it was added or removed.
	Before string `json:"-"`
	After  string `json:"-"`
}

func (c Change) key() key { return key{c.Name, c.IsSkill} }

// compare lists what changed from one snapshot to another.
func compare(before, after *Snapshot) []Change {
	changes := []Change{}
	for _, k := range keysOf(before, after) {
		old, current := before.items[k], after.items[k]
		change := Change{Name: k.name, IsSkill: k.isSkill}
		switch {
		case same(old, current):
			continue
		case old == nil:
			change.Action, change.After = Added, current.path
		case current == nil:
			change.Action, change.Before = Removed, old.path
		default:
			change.Action, change.Before, change.After = Changed, old.path, current.path
		}
		changes = append(changes, change)
	}
	return changes
}

// Names returns the names of the changes of one kind.
func Names(changes []Change, action Action) []string {
	var names []string
	for _, change := range changes {
		if change.Action == action {
			names = append(names, change.Name)
		}
	}
	return names
}

// Step is the way from one snapshot to another.
type Step struct {
	Before, After *Snapshot
	Changes       []Change
}

func (c *Clone) step(ctx context.Context, from, to string) (Step, error) {
	before, err := c.Snapshot(ctx, from)
	if err != nil {
		return Step{}, err
	}
	after, err := c.Snapshot(ctx, to)
	if err != nil {
		return Step{}, err
	}
	return Step{before, after, compare(before, after)}, nil
}

// Reached returns the paths whose content a step may change for a tool, by the name of a change that
// stands for each: changed skills, and all that links lead to, since a target can change by itself.
func (s Step) Reached() map[string]string {
	reached := map[string]string{}
	if len(s.Changes) == 0 {
		return reached
	}
	for k, found := range s.After.items {
		inSkills := strings.HasPrefix(found.path+"/", skillsFolder+"/")
		if inSkills && slices.ContainsFunc(found.entries, func(e git.Entry) bool { return e.Mode == git.Link }) {
			reached[found.path] = s.Changes[0].Name
		}
		if k.isSkill && !same(found, s.Before.items[k]) {
			reached[found.path] = k.name
		}
	}
	return reached
}

// lostSkills returns the skills that a step removes, if they are most of the library.
func (s Step) lostSkills() []string {
	skills := slices.DeleteFunc(slices.Clone(s.Changes), func(c Change) bool { return !c.IsSkill })
	removed := Names(skills, Removed)
	if len(removed) > len(Names(skills, Added)) && 2*len(removed) > len(s.Before.Skills(skillsFolder)) {
		return removed
	}
	return nil
}
