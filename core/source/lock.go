// Package source brings in skills that other people publish: it reads the spellings of
// a source, fetches it, finds its skills, and keeps the lock that lets them be updated.
package source

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/revision"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// LockFile is the lock's name in a library.
const LockFile = "skills.lock"

const lockVersion = 1

// Lock says where each third-party skill of a library came from.
type Lock struct {
	Version int            `yaml:"version"`
	Skills  map[string]Pin `yaml:"skills"`
}

// Pin is the origin of one skill. Only URL is always known.
type Pin struct {
	// URL is a git remote or a folder.
	URL string `yaml:"url" json:"url"`
	// Ref is the branch, tag or commit that updates follow. "" is the default branch.
	Ref string `yaml:"ref,omitempty" json:"ref,omitempty"`
	// Path is the skill's folder or single file in the source. "" is its root.
	Path string `yaml:"path,omitempty" json:"path,omitempty"`
	// Name is the skill's name in the source, if the library has it under another.
	Name   string `yaml:"name,omitempty" json:"name,omitempty"`
	Commit string `yaml:"commit,omitempty" json:"commit,omitempty"`
	// Digest identifies the files as they arrived, before any local patch.
	Digest string `yaml:"digest,omitempty" json:"digest,omitempty"`
}

// ReadLock reads a library's lock. A library without one has an empty lock.
func ReadLock(libraryDir string) (Lock, error) {
	path := filepath.Join(libraryDir, LockFile)
	src, err := yamldoc.ReadFile(path)
	if err != nil {
		return Lock{}, err
	}
	return ParseLock(path, []byte(src))
}

// LockIn is ReadLock for a library in git.
func LockIn(ctx context.Context, library *revision.Revision) (Lock, error) {
	files, err := library.ReadOne(ctx, LockFile)
	var data []byte
	if err == nil && len(files) > 0 {
		data, err = files[0].Bytes()
	}
	if err != nil {
		return Lock{}, err
	}
	return ParseLock(LockFile, data)
}

// ParseLock reads a lock's content. path only names it in errors.
func ParseLock(path string, data []byte) (Lock, error) {
	src := text.Decode(data)
	var lock Lock
	if err := yamldoc.Unmarshal(path, src, lockVersion, &lock); err != nil {
		return Lock{}, err
	}
	if lock.Skills == nil {
		lock.Skills = map[string]Pin{}
	}
	for _, id := range lock.IDs() {
		if problem := lock.Skills[id].problem(id); problem != "" {
			return Lock{}, fault.At(path, lineOf(src, id), "%s: %s", id, problem).Next("correct or delete the entry")
		}
	}
	return lock, nil
}

func (p Pin) problem(id string) string {
	switch {
	case !skill.ValidID(id):
		return "not a skill's identifier"
	case p.URL == "":
		return "has no url"
	case git.Redact(p.URL) != p.URL:
		return "the url holds credentials"
	case p.Path != "" && !filepath.IsLocal(p.Path):
		return "the path leaves its source"
	case p.Commit != "" && !IsCommit(p.Commit):
		return "the commit is not a commit ID"
	}
	if err := checkAddress(p.URL, p.Ref); err != nil {
		return err.Cause
	}
	return ""
}

func lineOf(src, id string) int {
	root, _ := yamldoc.Parse(src) // it was just decoded
	if skills := yamldoc.Get(root, "skills"); skills != nil {
		for pair := range slices.Chunk(skills.Content, 2) {
			if pair[0].Value == id {
				return pair[0].Line
			}
		}
	}
	return 0
}

// IDs returns the pinned skills in order.
func (l Lock) IDs() []string { return slices.Sorted(maps.Keys(l.Skills)) }

// Bytes spells the lock. The same pins always give the same bytes.
func (l Lock) Bytes() []byte {
	l.Version = lockVersion
	data, _ := yamldoc.Marshal(l) // strings always marshal
	return data
}

// Digest identifies a skill's files on any system: line endings and modes play no part.
func Digest(files tree.Tree) (string, error) {
	loaded, err := files.Load(tree.AnyEOL)
	for i := range loaded {
		loaded[i].Mode = 0
	}
	return "sha256:" + loaded.Sum().String(), err
}

// IsCommit reports whether a ref looks like a commit ID, whole or abbreviated.
func IsCommit(ref string) bool {
	return len(ref) >= 4 && len(ref) <= 64 && strings.Trim(strings.ToLower(ref), "0123456789abcdef") == ""
}
