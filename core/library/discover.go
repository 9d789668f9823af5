package library

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

func (l *Library) discover(cache *Cache) {
	l.Skills, l.Problems, l.Unfinished = nil, nil, map[string]string{}
	if l.SkillsFS != nil {
		l.discoverEmbedded(cache)
		return
	}
	root := filepath.Join(l.Root, SkillsDir)
	entries, err := os.ReadDir(root)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return
	case err != nil:
		l.Problems = append(l.Problems, fault.From(err))
		return
	case l.Layer != Personal && !tree.Within(l.Root, tree.Real(root)):
		l.Problems = append(l.Problems, fault.At(root, 0, "links outside the library").Next("replace the link with a folder"))
		return
	}
	w := walker{Library: l, cache: cache}
	w.category(root, entries, tree.Real(root), []string{tree.Real(root)})
	slices.SortFunc(l.Skills, func(a, b *Entry) int {
		if a.ID != b.ID {
			return byID(a, b)
		}
		return strings.Compare(a.Path, b.Path)
	})
	l.Skills = slices.CompactFunc(l.Skills, func(a, b *Entry) bool {
		if a.ID == b.ID {
			first, second := min(a.Path, b.Path), max(a.Path, b.Path)
			a.Err = fault.At(second, 0, "the identifier %s is also that of %s", a.ID, first).Next("rename or delete one of them")
			b.Err, a.Ambiguous, b.Ambiguous = a.Err, true, true
		}
		return a.ID == b.ID
	})
}

func (l *Library) discoverEmbedded(cache *Cache) {
	entries, _ := fs.ReadDir(l.SkillsFS, ".")
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() })
	l.Skills = make([]*Entry, len(entries))
	parallel.Each(len(entries), func(i int) {
		e := &Entry{Library: l, cache: cache}
		e.ID, l.Skills[i] = entries[i].Name(), e
		// The cache belongs to this build, and so do the bundled skills.
		if e.memo = cache.get(e.Location()); e.memo != nil {
			e.memo.current, e.Summary = true, e.memo.Summary
		} else {
			e.summarize()
		}
	})
}

// cached returns the skill at a name in a folder, if no file of it has changed since it was read.
func (l *Library) cached(cache *Cache, dir tree.Dir, dirPath, name string) *Entry {
	path := dirPath + string(filepath.Separator) + name
	m := cache.get(path)
	if m == nil {
		return nil
	}
	var stamp tree.Stamp
	for _, below := range m.Paths {
		// A dangling link was stamped as nothing.
		info, _ := dir.Stat(name, below)
		stamp.Add(info)
	}
	if stamp.Sum != m.Stamp {
		return nil
	}
	m.current = true
	return &Entry{Summary: m.Summary, Library: l, Path: path, cache: cache, memo: m, boundary: m.Boundary}
}

type walker struct {
	*Library
	cache *Cache
	mu    sync.Mutex
}

// category takes in a folder of skills and further categories. real is its real
// path, and above holds those of the folders that led to it.
func (w *walker) category(path string, entries []fs.DirEntry, real string, above []string) {
	dir := tree.OpenDir(path)
	defer dir.Close()
	found := make([]*Entry, len(entries))
	w.cache.Afford(int64(len(entries)) * planBytes)
	parallel.Each(len(entries), func(i int) {
		name := entries[i].Name()
		if name[0] == '.' || tree.IsLitter(name) {
			return
		}
		target := real + string(filepath.Separator) + name
		if entries[i].Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			target = tree.Real(target)
		}
		outside := !tree.Within(w.Root, target)
		if !outside || w.Layer == Personal {
			found[i] = w.cached(w.cache, dir, path, name)
		}
		if found[i] == nil || !skill.ValidID(found[i].ID) {
			found[i] = w.visit(filepath.Join(path, name), target, above)
		}
		if found[i] != nil && outside {
			found[i].Target = target
		}
	})
	w.mu.Lock()
	defer w.mu.Unlock()
	w.Skills = append(w.Skills, slices.DeleteFunc(found, func(e *Entry) bool { return e == nil })...)
}

// visit returns the skill at a path, or else looks into it as a category.
func (w *walker) visit(path, real string, above []string) *Entry {
	at, single := skill.At(path)
	e := &Entry{Library: w.Library, Path: path, cache: w.cache, boundary: w.Root}
	e.ID = at.Name
	if !tree.Within(w.Root, real) {
		if w.Layer != Personal {
			e.Err = fault.At(path, 0, "links outside the library").Next("replace the link with a copy")
			return e
		}
		e.boundary = repositoryOf(real)
	}
	// Most folders are standard skills, and one stat says so.
	if main, err := tree.Stat(path + string(filepath.Separator) + skill.MainFile); !single && (err != nil || main.Mode.IsDir()) {
		info, err := tree.Stat(path)
		if err == nil && !info.Mode.IsDir() {
			return nil
		}
		entries, err := os.ReadDir(path)
		if !skill.IsFolder(entries) {
			w.notASkill(path, entries, err, real, above)
			return nil
		}
	}
	if skill.ValidID(e.ID) {
		e.summarize()
	} else {
		e.Err = fault.At(path, 0, "%q is not an identifier: use at most %d lower-case letters, digits and single hyphens", e.ID, skill.MaxNameChars).
			Next("rename it to %s", skill.Portable(e.ID))
	}
	return e
}

func (w *walker) notASkill(path string, entries []fs.DirEntry, err error, real string, above []string) {
	switch {
	case slices.ContainsFunc(above, func(dir string) bool { return tree.Within(real, dir) }):
		err = fault.At(path, 0, "the link is a loop").Next("remove it")
	case len(above) > tree.MaxDepth:
		err = fault.At(path, 0, "deeper than the limit of %d folders", tree.MaxDepth)
	case err == nil:
		w.category(path, entries, real, append(slices.Clone(above), real))
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if err != nil {
		w.Problems = append(w.Problems, fault.From(err).Next("fix or remove it; nothing is pruned until then"))
	}
	// A folder of other folders is a category. One with files may be a skill in the middle of an edit.
	if err != nil || slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		_, single := skill.At(e.Name())
		return !e.IsDir() && !single && !tree.IsLitter(e.Name())
	}) {
		w.Unfinished[filepath.Base(path)] = path
	}
}
