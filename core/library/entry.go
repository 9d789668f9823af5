package library

import (
	"path/filepath"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Entry is a skill in a library. Its summary is there without reading it.
type Entry struct {
	skill.Summary
	Library *Library
	// Path is the skill's folder or single file. A bundled skill has none.
	Path string
	// Err is why the skill could not be read. Only ID is known then.
	Err error
	// Ambiguous is true when its library has another skill of the same identifier, as Err says.
	Ambiguous bool
	// Shadows lists the skills of the same name in lower libraries.
	Shadows []*Entry
	// Target is the real folder of a skill that the user linked into the library, or "".
	Target string

	cache    *Cache
	memo     *memo
	boundary string
	// files is set for a skill that is not on disk.
	files tree.Tree
	// kept is the skill as discovery read it, while memory lasts.
	kept *skill.Skill
}

// Load reads the whole skill. Callers must not change the result.
func (e *Entry) Load() (*skill.Skill, error) {
	if e.Err != nil || e.kept != nil {
		return e.kept, e.Err
	}
	s, _, err := e.read()
	return s, err
}

// Location is where the skill is, for messages.
func (e *Entry) Location() string {
	if e.Path == "" {
		return e.Library.Name + ":" + e.ID
	}
	return e.Path
}

// HasLinks reports whether some file of the skill is reached through a link.
func (e *Entry) HasLinks() bool { return e.memo != nil && e.memo.Linked }

func (e *Entry) read() (s *skill.Skill, listing tree.Listing, err error) {
	files := e.files
	if e.Library.SkillsFS != nil {
		if files, err = tree.FromFS(e.Library.SkillsFS, e.ID); err != nil {
			return nil, listing, err
		}
	}
	if files != nil {
		s, err = skill.Read(e.ID, e.Location(), files)
		return s, listing, err
	}
	at := skill.Location{Name: e.ID, Path: e.Path}
	if listing, err = at.Scan(e.boundary); err != nil {
		return nil, listing, err
	}
	if !listing.Stamp.Settle() {
		listing.Paths = nil
	}
	s, err = at.Read(listing)
	return s, listing, err
}

// summarize reads the skill and remembers what the next run needs.
func (e *Entry) summarize() {
	s, listing, err := e.read()
	if e.Err = err; err != nil {
		return
	}
	e.Summary = s.Summary
	e.memo = &memo{Key: e.Location(), Summary: s.Summary, Paths: listing.Paths, Stamp: listing.Stamp.Sum, Linked: listing.Linked, Boundary: e.boundary}
	if listing.Paths != nil || e.Library.SkillsFS != nil {
		e.cache.put(e.memo)
	}
	if e.cache.Afford(int64(len(s.Body)) + parsedBytes) {
		e.kept = s
	}
}

// Rendering is what is remembered of one way to render a skill.
type Rendering struct {
	Variant string
	// Sum is zero if the files were not hashed.
	Sum            tree.Digest
	Verbatim       bool
	Repairs, Notes []string
}

// Rendering returns what a variant came to when the skill was last as it is now.
func (e *Entry) Rendering(variant string) (Rendering, bool) {
	for _, r := range e.memo.Renderings {
		if r.Variant == variant {
			return r, true
		}
	}
	return Rendering{}, false
}

// Remember notes a rendering for the next run.
func (e *Entry) Remember(r Rendering) {
	for i, old := range e.memo.Renderings {
		if old.Variant == r.Variant {
			if r.Sum != old.Sum && r.Sum != (tree.Digest{}) {
				e.memo.Renderings[i] = r
				e.cache.dirty.Store(true)
			}
			return
		}
	}
	e.memo.Renderings = append(e.memo.Renderings, r)
	e.cache.dirty.Store(true)
}

// repositoryOf is the git repository that holds a folder, or else the folder.
func repositoryOf(dir string) string {
	for at := dir; at != filepath.Dir(at); at = filepath.Dir(at) {
		if _, err := tree.Lstat(filepath.Join(at, ".git")); err == nil {
			return at
		}
	}
	return dir
}
