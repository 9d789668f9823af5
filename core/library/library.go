// Package library finds the skills, profiles and adapters of the stacked libraries.
package library

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// The parts of a library.
const (
	DirName     = ".skills-manager"
	SkillsDir   = "skills"
	ProfilesDir = "profiles"
	AdaptersDir = "adapters"
	HookScript  = "hooks/pre-commit.sh"
)

// Layer is a library's place in the stack.
type Layer string

// The layers, lowest first.
const (
	Bundled  Layer = "bundled"
	Team     Layer = "team"
	Personal Layer = "personal"
	Project  Layer = "project"
)

// Library is one folder of skills, profiles and adapters.
type Library struct {
	// Name is the layer's, or a team library's own.
	Name  string
	Layer Layer
	// Root is the real path. The bundled library has SkillsFS and ProfilesFS instead.
	Root                 string
	SkillsFS, ProfilesFS fs.FS

	// The rest is filled in by Open.

	// Skills is sorted by identifier and includes those that failed to read.
	Skills []*Entry
	// Problems is what could not be read, so that skills may be missing.
	Problems []error
	// Unfinished maps a name to a folder or link that is no skill now, but may have been one.
	Unfinished map[string]string
}

// Origin names the library in the record.
func (l *Library) Origin() string {
	if l.Root == "" {
		return l.Name
	}
	return l.Root
}

// SkillPath is where a new skill of the library goes.
func (l *Library) SkillPath(id string) string { return filepath.Join(l.Root, SkillsDir, id) }

// Find returns the library's own skill, or nil.
func (l *Library) Find(id string) *Entry { return find(l.Skills, id) }

func find(sorted []*Entry, id string) *Entry {
	i, found := slices.BinarySearchFunc(sorted, id, func(e *Entry, id string) int { return strings.Compare(e.ID, id) })
	if !found {
		return nil
	}
	return sorted[i]
}

// Stack is libraries on top of each other.
type Stack struct {
	// Libraries is lowest first.
	Libraries []*Library
	// Skills holds the highest skill of each identifier, sorted.
	Skills []*Entry

	cache    *Cache
	profiles func() profileFiles
}

// Open discovers the skills of some libraries, lowest first. It reads only those that the cache does not know.
func Open(cache *Cache, libraries ...*Library) *Stack {
	s := &Stack{Libraries: libraries, cache: cache}
	s.profiles = sync.OnceValue(s.findProfiles)
	for _, l := range libraries {
		l.discover(cache)
	}
	s.merge()
	return s
}

func (s *Stack) merge() {
	var all []*Entry
	for _, l := range slices.Backward(s.Libraries) {
		all = append(all, l.Skills...)
	}
	slices.SortStableFunc(all, byID)
	s.Skills = nil
	for _, e := range all {
		if e.Shadows = nil; len(s.Skills) > 0 && s.Skills[len(s.Skills)-1].ID == e.ID {
			top := s.Skills[len(s.Skills)-1]
			top.Shadows = append(top.Shadows, e)
		} else {
			s.Skills = append(s.Skills, e)
		}
	}
}

func byID(a, b *Entry) int { return strings.Compare(a.ID, b.ID) }

// Pretend shows the stack as if some skills, keyed by their path, had other files or, with nil, were gone. Previews use it.
func (s *Stack) Pretend(skills map[string]tree.Tree) {
	for _, l := range s.Libraries {
		if l.Root == "" {
			continue
		}
		l.Skills = slices.DeleteFunc(l.Skills, func(e *Entry) bool {
			_, changed := skills[e.Path]
			return changed
		})
		for path, files := range skills {
			if files != nil && tree.Within(filepath.Join(l.Root, SkillsDir), path) {
				e := &Entry{Library: l, Path: path, cache: s.cache, files: files}
				e.ID = filepath.Base(path)
				e.summarize()
				l.Skills = append(l.Skills, e)
			}
		}
		slices.SortFunc(l.Skills, byID)
	}
	s.merge()
}

// Lookup returns the highest skill with an identifier, or nil.
func (s *Stack) Lookup(id string) *Entry { return find(s.Skills, id) }

// Find is Lookup for a name that a user typed.
func (s *Stack) Find(name string) (*Entry, error) {
	if e := s.Lookup(name); e != nil {
		return e, nil
	}
	if e := s.Lookup(strings.ToLower(name)); e != nil {
		return e, nil
	}
	return nil, fault.New("unknown skill %q%s", name, text.DidYouMean(name, s.IDs())).Next("skills-manager list-skills")
}

// IDs returns the identifier of each skill.
func (s *Stack) IDs() []string {
	ids := make([]string, len(s.Skills))
	for i, e := range s.Skills {
		ids[i] = e.ID
	}
	return ids
}

// Top is the library that commands write to: the project's or the personal one.
func (s *Stack) Top() *Library { return s.Libraries[len(s.Libraries)-1] }

// Library returns the library with a name.
func (s *Stack) Library(name string) (*Library, error) {
	var names []string
	for _, l := range s.Libraries {
		if names = append(names, l.Name); l.Name == name {
			return l, nil
		}
	}
	return nil, fault.New("unknown library %q%s", name, text.DidYouMean(name, names)).Next("skills-manager library list")
}

// Unfinished returns the folder that may have been a skill of some name, or "".
func (s *Stack) Unfinished(name string) string {
	for _, l := range s.Libraries {
		if path := l.Unfinished[name]; path != "" {
			return path
		}
	}
	return ""
}

// Loose returns the skill in a folder that belongs to no library, or nil if the folder holds none.
func (s *Stack) Loose(path string) *Entry {
	l := &Library{Name: "unmanaged", Root: filepath.Dir(path)}
	dir := tree.OpenDir(l.Root)
	defer dir.Close()
	if e := l.cached(s.cache, dir, l.Root, filepath.Base(path)); e != nil {
		return e
	}
	if entries, err := os.ReadDir(path); err != nil || !skill.IsFolder(entries) {
		return nil
	}
	e := &Entry{Library: l, Path: path, cache: s.cache, boundary: path}
	e.ID = filepath.Base(path)
	e.summarize()
	return e
}
