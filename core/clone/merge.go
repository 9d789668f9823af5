package clone

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/diff"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/revision"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Conflict is a skill, or another file, that both sides changed in ways that do not combine.
type Conflict struct {
	Name  string          `json:"name"`
	Files []diff.Conflict `json:"files"`
}

// merger combines two snapshots. The arrays hold the base, ours and theirs, in that order.
type merger struct {
	repo   git.Repo
	sides  [3]*Snapshot
	prefer diff.Side

	merged    map[key]*item
	conflicts []Conflict
	// whole holds the skills whose conflict was settled by taking all of one side.
	whole map[string]bool
}

// merge returns the tree that holds the changes of both commits. It touches no work tree.
// At a conflict the tree has the preferred side or, with none, nothing.
func (c *Clone) merge(ctx context.Context, bases []string, ours, theirs string, prefer diff.Side) (string, []Conflict, error) {
	base, err := c.commonBase(ctx, bases)
	if err != nil {
		return "", nil, err
	}
	m := merger{repo: c.repo, prefer: prefer, merged: map[key]*item{}, whole: map[string]bool{}}
	for i, id := range []string{base, ours, theirs} {
		if m.sides[i], err = c.Snapshot(ctx, id); err != nil {
			return "", nil, err
		}
	}
	// Skills come first, so that the lock can follow what became of them.
	for _, k := range keysOf(m.sides[1:]...) {
		if m.merged[k], err = m.mergeItem(ctx, k); err != nil {
			return "", nil, err
		}
	}
	draft, err := c.repo.NewDraft(ctx, "")
	if err != nil {
		return "", nil, err
	}
	defer draft.Close()
	if err := draft.Set(ctx, m.entries()); err != nil {
		return "", nil, err
	}
	merged, err := draft.Tree(ctx)
	return merged, m.conflicts, err
}

// commonBase merges several merge bases into one, as git does. They arise when
// a reviewed branch is merged upstream while its author merges upstream too.
func (c *Clone) commonBase(ctx context.Context, bases []string) (string, error) {
	if len(bases) < 2 {
		return strings.Join(bases, ""), nil
	}
	older, err := c.repo.MergeBases(ctx, bases[0], bases[1])
	if err != nil {
		return "", err
	}
	merged, _, err := c.merge(ctx, older, bases[0], bases[1], diff.Neither)
	if err != nil {
		return "", err
	}
	both, err := c.repo.Sketch(ctx, merged, "Merge bases", bases[0], bases[1])
	if err != nil {
		return "", err
	}
	return c.commonBase(ctx, append([]string{both}, bases[2:]...))
}

func (m *merger) mergeItem(ctx context.Context, k key) (*item, error) {
	base, ours, theirs := m.sides[0].items[k], m.sides[1].items[k], m.sides[2].items[k]
	isLock := k == key{name: source.LockFile}
	switch {
	case same(ours, theirs):
		return ours, nil
	case isLock && len(m.whole) > 0:
		return m.mergeLock(ctx, k)
	case same(base, theirs):
		return ours, nil
	case same(base, ours):
		return theirs, nil
	case isLock:
		return m.mergeLock(ctx, k)
	case tree.InLitter(k.name):
		return ours, nil
	case ours == nil:
		return m.either(k, "was deleted here and changed there"), nil
	case theirs == nil:
		return m.either(k, "was changed here and deleted there"), nil
	case base == nil:
		return m.either(k, "was added on both sides, with different content"), nil
	}
	return m.mergeContent(ctx, k)
}

// either reports a conflict that only taking all of one side can settle.
func (m *merger) either(k key, reason string) *item {
	m.conflicts = append(m.conflicts, Conflict{k.name, []diff.Conflict{{Path: ".", Reason: reason}}})
	if k.isSkill {
		m.whole[k.name] = true
	}
	if m.prefer == diff.Neither {
		return nil
	}
	return m.preferred().items[k]
}

func (m *merger) preferred() *Snapshot {
	if m.prefer == diff.Theirs {
		return m.sides[2]
	}
	return m.sides[1]
}

func (m *merger) mergeContent(ctx context.Context, k key) (*item, error) {
	const unmergeable = "was changed on both sides, and holds something that cannot be merged"
	var trees [3]tree.Tree
	var links [3][]git.Entry
	for i, side := range m.sides {
		links[i] = side.items[k].links()
		files, err := side.Read(ctx, []string{side.items[k].path}, func(name string) bool {
			return !slices.ContainsFunc(links[i], func(link git.Entry) bool { return link.Path == name || link.Path == "" })
		})
		if err != nil {
			return nil, err
		}
		if trees[i] = files[0].Files; files[0].Err != nil || len(trees[i]) == 0 {
			return m.either(k, unmergeable), nil //nolint:nilerr // It is reported as a conflict.
		}
	}
	kept := links[1]
	if slices.Equal(links[0], links[1]) {
		kept = links[2]
	} else if !slices.Equal(links[0], links[2]) && !slices.Equal(links[1], links[2]) {
		return m.either(k, unmergeable), nil
	}
	combine := mergeFile
	if k.isSkill {
		combine = mergeSkill
	}
	merged, conflicts, err := combine(trees, m.prefer)
	if err != nil {
		return nil, err
	}
	if k.isSkill && (len(conflicts) == 0 || m.prefer != diff.Neither) && !reads(merged) && reads(trees[1]) && reads(trees[2]) {
		return m.either(k, "was changed on both sides, and the two changes together do not read as a skill"), nil
	}
	if len(conflicts) > 0 {
		if m.conflicts = append(m.conflicts, Conflict{k.name, conflicts}); m.prefer == diff.Neither {
			return nil, nil
		}
	}
	place := m.sides[2].items[k].path
	if place == m.sides[0].items[k].path {
		place = m.sides[1].items[k].path
	}
	return m.store(ctx, k, place, merged, kept...)
}

func reads(files tree.Tree) bool {
	_, err := skill.Read("", "", files)
	return err == nil
}

// mergeSkill gives content that neither side has seen a version that neither has used.
func mergeSkill(trees [3]tree.Tree, prefer diff.Side) (tree.Tree, []diff.Conflict, error) {
	merged, conflicts, err := source.Merge(trees[0], trees[1], trees[2], prefer)
	if err != nil {
		return nil, nil, err
	}
	if merged, err = merged.Load(tree.Exact); err != nil || merged.Same(trees[2]) {
		return merged, conflicts, err
	}
	base, ours, theirs := source.Version(trees[0]), source.Version(trees[1]), source.Version(trees[2])
	if s, err := skill.Read("", "", merged); err == nil && ours != base && theirs != base {
		merged = s.WithVersion(skill.NextVersion(ours, theirs))
	}
	return merged, conflicts, nil
}

func (m *merger) store(ctx context.Context, k key, place string, files tree.Tree, links ...git.Entry) (*item, error) {
	_, single := skill.At(place)
	if single && k.isSkill && len(files)+len(links) > 1 {
		place, single = path.Join(path.Dir(place), k.name), false
	}
	stored := &item{path: place}
	for _, f := range files {
		entry := git.Entry{Path: place, Mode: git.Regular}
		if k.isSkill && !single {
			entry.Path = path.Join(place, f.Path)
		}
		if f.Executable() {
			entry.Mode = git.Executable
		}
		data, err := f.Bytes()
		if err == nil {
			entry.ID, err = m.repo.Store(ctx, data)
		}
		if err != nil {
			return nil, err
		}
		stored.entries = append(stored.entries, entry)
	}
	for _, link := range links {
		if _, taken := files.Find(link.Path); !taken {
			link.Path = path.Join(place, link.Path)
			stored.entries = append(stored.entries, link)
		}
	}
	slices.SortFunc(stored.entries, byPath)
	return stored, nil
}

func byPath(a, b git.Entry) int { return strings.Compare(a.Path, b.Path) }

// entries lists the merged files. A path that is a file on one side and a folder on the other is a conflict.
func (m *merger) entries() []git.Entry {
	var entries []git.Entry
	for _, merged := range m.merged {
		if merged != nil {
			entries = append(entries, merged.entries...)
		}
	}
	slices.SortFunc(entries, byPath)
	all, lost := revision.Of(m.repo, entries), map[string]bool{}
	for _, entry := range entries {
		for dir := path.Dir(entry.Path); dir != "."; dir = path.Dir(dir) {
			if _, clash := all.Entry(dir); !clash {
				continue
			}
			if _, keepFile := m.preferred().Entry(dir); keepFile {
				lost[entry.Path] = true
			} else {
				lost[dir] = true
			}
			m.conflicts = append(m.conflicts, Conflict{dir, []diff.Conflict{{Path: ".", Reason: "is a file on one side and a folder on the other"}}})
		}
	}
	m.conflicts = slices.CompactFunc(m.conflicts, func(a, b Conflict) bool { return a.Name == b.Name })
	return slices.DeleteFunc(entries, func(e git.Entry) bool { return lost[e.Path] })
}
