// Package revision reads skills straight out of git's objects. Nothing is checked out,
// so no setting for line endings, links or filters can change what is read.
package revision

import (
	"context"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Objects gives the content of blobs. A git.Repo is one.
type Objects interface {
	Stream(ctx context.Context, entries []git.Entry, visit func(entry git.Entry, size int64, content io.Reader) error) error
}

// Revision is the files of a commit, a tree or an index.
type Revision struct {
	objects Objects
	entries []git.Entry       // in path order
	links   map[string]string // targets by path, once the first link is met
	spool   string            // holds what is too large for memory
}

// Of makes a revision of entries that are already listed, in path order.
func Of(objects Objects, entries []git.Entry) *Revision {
	return &Revision{objects: objects, entries: entries}
}

// Close removes the temporary copies of large files.
func (r *Revision) Close() {
	if r.spool != "" {
		_ = os.RemoveAll(r.spool)
	}
}

// Entry returns the file at a path.
func (r *Revision) Entry(name string) (git.Entry, bool) {
	if i := r.search(name); i < len(r.entries) && r.entries[i].Path == name {
		return r.entries[i], true
	}
	return git.Entry{}, false
}

// Below returns the file at a path, or the files below it. "" is the root.
func (r *Revision) Below(name string) []git.Entry {
	if name == "" {
		return r.entries
	}
	if entry, ok := r.Entry(name); ok {
		return []git.Entry{entry}
	}
	return r.entries[r.search(name+"/"):r.search(name+"0")] // "0" follows "/"
}

func (r *Revision) search(name string) int {
	i, _ := slices.BinarySearchFunc(r.entries, name, func(e git.Entry, name string) int { return strings.Compare(e.Path, name) })
	return i
}

// Skills returns the folders and single files at or below a path that are skills,
// in path order, without those that lie inside another.
func (r *Revision) Skills(below string) []string { return Outermost(r.AllSkills(below)) }

// AllSkills is Skills, with the skills inside skills.
func (r *Revision) AllSkills(below string) []string {
	var found []string
	for _, entry := range r.Below(below) {
		if at, ok := SkillOf(entry.Path); ok {
			found = append(found, at)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// SkillOf returns the skill that a file defines: its folder, or the single file itself.
func SkillOf(file string) (string, bool) {
	dir, name := path.Split(file)
	if _, single := skill.At(name); single {
		return file, !tree.InLitter(dir)
	}
	return strings.TrimSuffix(dir, "/"), skill.Defines(name) && !tree.InLitter(dir)
}

// Outermost drops from sorted paths those that lie inside another.
func Outermost(paths []string) []string {
	var outer []string
	kept := map[string]bool{}
	for _, name := range paths {
		if _, inside := Enclosing(name, kept); !inside {
			outer, kept[name] = append(outer, name), true
		}
	}
	return outer
}

// Enclosing returns the one of some folders that a path is or lies in. "" holds every path.
func Enclosing[T any](name string, folders map[string]T) (string, bool) {
	for {
		if _, ok := folders[name]; ok || name == "" {
			return name, ok
		}
		name = name[:max(strings.LastIndexByte(name, '/'), 0)]
	}
}
