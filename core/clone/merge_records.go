package clone

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/skills-manager/skills-manager/core/diff"
	"github.com/skills-manager/skills-manager/core/revision"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// mergeLock merges pin by pin, so that neighbouring entries never conflict.
func (m *merger) mergeLock(ctx context.Context, k key) (*item, error) {
	var pins [3]map[string]source.Pin
	for i, side := range m.sides {
		lock, err := source.LockIn(ctx, side.Revision)
		if err != nil && i > 0 {
			return m.either(k, "was changed on both sides, and one does not read: "+err.Error()), nil
		}
		pins[i] = lock.Skills
	}
	merged := source.Lock{Skills: maps.Clone(pins[1])}
	maps.Copy(merged.Skills, pins[2])
	for _, id := range merged.IDs() {
		if merged.Skills[id] = m.mergePin(ctx, id, pins[0][id], pins[1][id], pins[2][id]); merged.Skills[id] == (source.Pin{}) {
			delete(merged.Skills, id)
		}
	}
	return m.store(ctx, k, source.LockFile, tree.Tree{tree.NewFile(source.LockFile, merged.Bytes())})
}

func (m *merger) mergePin(ctx context.Context, id string, base, ours, theirs source.Pin) source.Pin {
	preferred := ours
	if m.prefer == diff.Theirs {
		preferred = theirs
	}
	switch {
	case m.whole[id]:
		return preferred
	case base == theirs, ours == theirs:
		return ours
	case base == ours, ours.URL == theirs.URL && ours.Ref == theirs.Ref && ours.Digest == theirs.Digest:
		return theirs
	}
	// Both updated the skill: the pin to keep is the one that describes the result.
	if merged := m.merged[key{id, true}]; merged != nil {
		rev := revision.Of(m.repo, merged.entries)
		defer rev.Close()
		files, _ := rev.ReadOne(ctx, merged.path) // what does not read matches no pin
		switch digest, _ := source.Digest(files); digest {
		case theirs.Digest:
			return theirs
		case ours.Digest:
			return ours
		}
	}
	if !slices.ContainsFunc(m.conflicts, func(c Conflict) bool { return c.Name == id }) {
		m.conflicts = append(m.conflicts, Conflict{id, []diff.Conflict{{Path: ".", Reason: "was pinned to different upstream versions on the two sides"}}})
	}
	return preferred
}

// mergeFile merges a file that belongs to no skill. Where both sides added to
// the same list of a profile, it takes our additions out, merges, and adds them again.
func mergeFile(trees [3]tree.Tree, prefer diff.Side) (tree.Tree, []diff.Conflict, error) {
	merged, conflicts, err := diff.MergeTrees(trees[0], trees[1], trees[2], prefer)
	file := trees[1][0]
	large := slices.ContainsFunc(trees[:], func(t tree.Tree) bool { return !t[0].InMemory() })
	if err != nil || len(conflicts) == 0 || large || !slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(file.Path)) {
		return merged, conflicts, err
	}
	base, ours, theirs := trees[0][0].Data, file.Data, trees[2][0].Data
	added := additions(string(base), string(ours))
	without, ok := editLists(string(ours), added, yamldoc.RemoveItem)
	if !ok || len(added) == 0 {
		return merged, conflicts, nil
	}
	text, clashes := diff.Merge(base, []byte(without), theirs, diff.Neither)
	if with, ok := editLists(string(text), added, yamldoc.Append); ok && len(clashes) == 0 {
		return tree.Tree{file.WithData([]byte(with))}, nil, nil
	}
	return merged, conflicts, nil
}

type listItem struct{ list, value string }

func additions(before, after string) []listItem {
	old, _ := yamldoc.Parse(before) // a file that does not parse has no lists
	current, _ := yamldoc.Parse(after)
	var added []listItem
	for _, list := range []string{"skills", "exclude", "extends", "tools"} {
		had := yamldoc.Get(old, list)
		for _, value := range yamldoc.Strings(yamldoc.Get(current, list)) {
			if had != nil && !slices.Contains(yamldoc.Strings(had), value) {
				added = append(added, listItem{list, value})
			}
		}
	}
	return added
}

func editLists(src string, items []listItem, edit func(src string, path []string, item string) (string, error)) (string, bool) {
	for _, item := range items {
		var err error
		if src, err = edit(src, []string{item.list}, item.value); err != nil {
			return "", false
		}
	}
	return src, true
}
