package source

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/skills-manager/skills-manager/core/diff"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// historyLimit is how many upstream versions are tried as the base of a skill whose commit is unknown.
const historyLimit = 50

// parallelSources is how many sources are fetched at once.
const parallelSources = 8

// Pinned is a library's skill and where it came from. Files is nil if the skill is missing.
type Pinned struct {
	ID    string
	Pin   Pin
	Files tree.Tree
}

// Update is what upstream holds for a pinned skill.
type Update struct {
	Pinned
	// Upstream is the newest copy. Its Skill is nil if the skill vanished or Err is set.
	Upstream Copy
	// Newer is true when upstream changed since the pin.
	Newer bool
	// Patched is true when the library's copy changed since the pin.
	Patched   bool
	Merged    tree.Tree
	Conflicts []diff.Conflict
}

// Check compares pinned skills with their sources, each fetched once, and returns them by identifier.
// Call release when the files are no longer needed.
func (s Store) Check(ctx context.Context, pinned []Pinned, prefer diff.Side) (updates []Update, release func()) {
	bySource := map[string][]Pinned{}
	for _, p := range pinned {
		bySource[p.Pin.URL] = append(bySource[p.Pin.URL], p)
	}
	urls := slices.Sorted(maps.Keys(bySource))
	sources, found := make([]*Source, len(urls)), make([][]Update, len(urls))
	check := func(store Store, i int) {
		sources[i] = store.open(urls[i])
		found[i] = sources[i].check(ctx, bySource[urls[i]], prefer)
	}
	// Several logins cannot be asked for on one terminal at once, so those sources get a second turn, alone.
	together := s
	together.Network.Interactive = s.Network.Interactive && len(urls) == 1
	parallel.EachAmong(parallelSources, len(urls), func(_, i int) { check(together, i) })
	for i := range urls {
		if together.Network.Interactive != s.Network.Interactive && git.CauseOf(found[i][0].Upstream.Err) == git.Refused {
			sources[i].close()
			check(s, i)
		}
	}
	updates = slices.Concat(found...)
	slices.SortFunc(updates, func(a, b Update) int { return cmp.Compare(a.ID, b.ID) })
	return updates, func() {
		for _, opened := range sources {
			opened.close()
		}
	}
}

func (s *Source) check(ctx context.Context, pinned []Pinned, prefer diff.Side) []Update {
	updates := make([]Update, len(pinned))
	type line struct {
		ref   string
		plain bool
	}
	batches := map[line][]*Update{}
	for i, p := range pinned {
		updates[i].Pinned = p
		key := line{p.Pin.Ref, p.Pin.Commit == "" && p.Pin.Ref == "" && filepath.IsAbs(s.url) && !git.IsBare(s.url)}
		batches[key] = append(batches[key], &updates[i])
	}
	for key, batch := range batches {
		var snapshot *Snapshot
		var err error
		if key.plain {
			snapshot, err = s.folder()
		} else {
			snapshot, err = s.at(ctx, key.ref)
		}
		if err == nil {
			err = snapshot.readUpstream(ctx, batch)
		}
		for _, u := range batch {
			if err != nil {
				u.Upstream.Err = err
			} else if u.Upstream.Skill != nil && u.Upstream.Err == nil {
				u.Upstream.Err = s.merge(ctx, u, prefer)
			}
		}
	}
	return updates
}

// Compare is Check for a skill that is taken again from its source, perhaps at another ref.
func (c *Catalog) Compare(ctx context.Context, pinned Pinned, upstream Copy) Update {
	u := Update{Pinned: pinned, Upstream: upstream}
	u.Upstream.Err = c.sources[upstream.Pin.URL].merge(ctx, &u, diff.Neither)
	return u
}

func (s *Snapshot) readUpstream(ctx context.Context, batch []*Update) error {
	var found []*Update
	var paths, ids []string
	var offers []Offer
	skills := s.content.AllSkills("")
	for _, u := range batch {
		name := folderOf(u.Pin.Path)
		if _, stays := slices.BinarySearch(skills, name); !stays {
			var err error
			if offers == nil {
				if offers, err = s.offers(ctx, ""); err != nil {
					return err
				}
			}
			var moved bool
			if name, moved = movedTo(listed(offers), u.Pinned); !moved {
				continue
			}
		}
		found, paths, ids = append(found, u), append(paths, name), append(ids, u.ID)
	}
	copies, err := s.copies(ctx, paths, ids)
	for i := range copies {
		found[i].Upstream = copies[i]
	}
	return err
}

// movedTo looks for the one skill with the same name, else folder name, else description.
func movedTo(offers []Offer, p Pinned) (string, bool) {
	description := text.OneLine(definitionOf(p.Files).Field("description").Text())
	for _, same := range []func(Offer) bool{
		func(o Offer) bool { return o.Name == cmp.Or(p.Pin.Name, p.ID) },
		func(o Offer) bool { return path.Base(o.Path) == path.Base(p.Pin.Path) },
		func(o Offer) bool { return description != "" && o.Description == description },
	} {
		if found := slices.DeleteFunc(slices.Clone(offers), func(o Offer) bool { return o.Elsewhere != "" || !same(o) }); len(found) == 1 {
			return found[0].Path, true
		}
	}
	return "", false
}

func (s *Source) merge(ctx context.Context, u *Update, prefer diff.Side) error {
	theirs := u.Upstream.Skill.Files
	if u.Files == nil {
		u.Newer, u.Merged = true, theirs
		return nil
	}
	digest, err := Digest(u.Files)
	if err != nil {
		return err
	}
	ours, modesAgree := alignModes(u.Files, theirs)
	u.Patched, u.Merged = digest != u.Pin.Digest, u.Files
	if modesAgree && (u.Upstream.Pin.Digest == u.Pin.Digest || u.Upstream.Pin.Digest == digest) {
		u.Patched = digest != u.Upstream.Pin.Digest
		return nil
	}
	base := ours
	if u.Patched || !modesAgree {
		if base, err = s.base(ctx, u, digest); err != nil {
			return err
		}
	}
	switch {
	case base == nil && !u.Patched:
		base = ours
	case base == nil:
		// A patch cannot be told from an upstream change, so the two sides conflict as wholes.
		u.Conflicts = []diff.Conflict{{Path: ".", Reason: "differs from upstream, and the version that it was copied from cannot be found"}}
		if u.Newer = true; prefer == diff.Theirs {
			u.Merged = theirs
		}
		return nil
	}
	baseDigest, err := Digest(base)
	if err != nil {
		return err
	}
	_, modesStayed := alignModes(base, theirs)
	u.Patched, u.Newer = digest != baseDigest, baseDigest != u.Upstream.Pin.Digest || !modesStayed
	u.Merged, u.Conflicts, err = Merge(base, ours, theirs, prefer)
	return err
}

// alignModes reports whether the files that two trees share agree in their execute bits.
// Windows has none to compare, so there ours takes theirs.
func alignModes(ours, theirs tree.Tree) (aligned tree.Tree, agree bool) {
	aligned, agree = slices.Clone(ours), true
	for i, f := range aligned {
		if other, ok := theirs.Find(f.Path); ok && runtime.GOOS == "windows" {
			aligned[i].Mode = other.Mode
		} else if ok && other.Executable() != f.Executable() {
			agree = false
		}
	}
	return aligned, agree
}

// base returns the skill as it arrived, or nil if that can no longer be known.
func (s *Source) base(ctx context.Context, u *Update, digest string) (tree.Tree, error) {
	if u.Pin.Commit != "" {
		files, err := s.copyAt(ctx, u, u.Pin.Commit)
		if git.CauseOf(err) != git.NoSuchRef && (files != nil || err != nil) {
			return files, err
		}
	}
	if kept := s.store.kept(u.Pin); kept != nil || u.Upstream.Pin.Commit == "" {
		return kept, nil
	}
	// The history was rewritten, or another manager recorded no commit: look for the same content.
	commits, err := s.mirror.History(ctx, u.Upstream.Pin.Commit, folderOf(u.Pin.Path), historyLimit)
	for _, commit := range commits {
		files, err := s.copyAt(ctx, u, commit)
		if err != nil {
			return nil, err
		}
		if found, _ := Digest(files); found == cmp.Or(u.Pin.Digest, digest) {
			return files, nil
		}
	}
	return nil, err
}

func (s *Source) copyAt(ctx context.Context, u *Update, commit string) (tree.Tree, error) {
	snapshot, err := s.at(ctx, commit)
	if err != nil {
		return nil, err
	}
	old := &Update{Pinned: u.Pinned}
	if err := snapshot.readUpstream(ctx, []*Update{old}); err != nil || old.Upstream.Skill == nil {
		return nil, err
	}
	return old.Upstream.Skill.Files, nil
}

// Version returns the version that a skill's files state, or "".
func Version(files tree.Tree) string { return definitionOf(files).StatedVersion() }
