// Package intake finds what people already have and reads it as skills: skill folders, archives,
// older rule files, workflow templates, and the records of other managers. It changes none of them.
package intake

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"github.com/skills-manager/skills-manager/core/export"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Kind is what a skill was made from.
type Kind string

// The kinds.
const (
	Skill    Kind = "skill"
	Rule     Kind = "rule"
	Section  Kind = "section"
	Template Kind = "template"
)

// Found is one skill, or something that might have been one and the reason why it is not.
type Found struct {
	// Path is the folder, file or link. For a part of a file, it is the file.
	Path string
	Kind Kind
	// Part is true when the file holds other things too, and so must stay.
	Part bool
	// Name is the identifier that it asks for.
	Name string
	// Summary and Files are set when it was read. The files have their digests.
	Summary skill.Summary
	Files   tree.Tree
	// Identity is the same for copies of one skill.
	Identity tree.Digest
	Notes    []string
	// Skipped says why it is rightly left alone, and Err why it could not be read.
	Skipped string
	Err     error
}

// Readable reports whether there is a skill to import.
func (f *Found) Readable() bool { return f.Err == nil && f.Skipped == "" }

// Reader reads one import's sources. Close it when their files are no longer needed.
type Reader struct {
	Tools tool.Catalog
	Home  string
	// Sections also reads the instruction files that are always in the prompt, such as AGENTS.md.
	Sections bool
	// Demotes, if set, reports a file whose always-on rules are to become manual.
	Demotes func(path string) bool

	held     atomic.Int64
	mu       sync.Mutex
	unpacked []string
}

// maxHeldBytes bounds the memory of an import. Further files are read again when they are written.
const maxHeldBytes = 96 << 20

// Close deletes what was unpacked from archives.
func (r *Reader) Close() {
	for _, dir := range r.unpacked {
		_ = os.RemoveAll(dir) // It lies in the system's temporary folder.
	}
}

func failed(path string, kind Kind, err error) []*Found {
	return []*Found{{Path: path, Kind: kind, Err: err}}
}

func skipped(path string, kind Kind, format string, args ...any) []*Found {
	return []*Found{{Path: path, Kind: kind, Skipped: fmt.Sprintf(format, args...)}}
}

// skill reads a skill's folder or single file, and lists the skills inside it.
func (r *Reader) skill(at, boundary string) []*Found {
	l, single := skill.At(at)
	listing, err := l.Scan(boundary)
	if err != nil {
		return failed(at, Skill, err)
	}
	f := &Found{Path: at, Kind: Skill}
	for _, left := range listing.Skipped {
		if skill.Defines(left.Path) {
			return failed(at, Skill, errors.New(left.Path+": "+left.Reason))
		}
		f.Notes = append(f.Notes, fmt.Sprintf("left out %s: %s", left.Path, left.Reason))
	}
	if single {
		return r.single(at, l.Name, listing.Files[0])
	}
	r.fill(f, l.Name, export.Source(listing.Files))
	return append([]*Found{f}, nested(f)...)
}

// single reads a skill that is one file, with the other files that an export put into it.
func (r *Reader) single(at, name string, main tree.File) []*Found {
	files, err := export.Unbundle(main)
	if err != nil {
		return failed(at, Skill, err)
	}
	f := &Found{Path: at, Kind: Skill}
	r.fill(f, name, export.Source(files))
	return []*Found{f}
}

func nested(outer *Found) (inner []*Found) {
	seen := map[string]bool{".": true}
	for _, file := range outer.Files {
		if dir := path.Dir(file.Path); skill.Defines(path.Base(file.Path)) && !seen[dir] {
			seen[dir] = true
			inner = append(inner, skipped(filepath.Join(outer.Path, dir), Skill, "is part of the skill %s and comes with it; import this path to have it by itself", outer.Name)...)
		}
	}
	return inner
}

// fill reads a skill's files into what was found. name is that of the folder or file.
func (r *Reader) fill(f *Found, name string, files tree.Tree) {
	if files, f.Err = files.Load(tree.Exact); f.Err != nil {
		return
	}
	s, err := skill.Read(skill.Portable(name), f.Path, files)
	if f.Err = err; err != nil {
		return
	}
	f.Name, f.Summary, f.Files = nameFor(s.OwnName(), name), s.Summary, s.Files
	f.Identity, f.Err = identity(s)
	if r.held.Add(files.Size()) > maxHeldBytes {
		f.Files = f.Files.Released()
	}
}

// nameFor prefers what a skill calls itself, unless an identifier would keep little of that.
func nameFor(own, fallback string) string {
	if own == "" || isForeign(own) && !isForeign(fallback) {
		return skill.Portable(fallback)
	}
	return skill.Portable(own)
}

// isForeign reports a name with letters that no identifier can hold.
func isForeign(name string) bool {
	return strings.ContainsFunc(name, func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) })
}

// IsCopyOf reports whether what was found is a skill, as its library has it or as it is installed.
func (f *Found) IsCopyOf(s *skill.Skill) bool {
	same := func(s *skill.Skill) bool {
		id, err := identity(s)
		return err == nil && id == f.Identity
	}
	if same(s) {
		return true
	}
	files, _ := s.Standard()
	installed, err := skill.Read(s.ID, f.Path, files)
	return err == nil && same(installed)
}

// identity is equal for skills that differ only in name, encoding, line endings and file modes.
func identity(s *skill.Skill) (tree.Digest, error) {
	files := slices.Clone(s.Files)
	for i, f := range files {
		plain := func(path, content string) {
			files[i] = tree.NewFile(path, []byte(strings.TrimSpace(text.LF(content))))
		}
		switch {
		case s.Main != nil && f.Path == s.Main.File:
			plain(skill.MainFile, without(s.Main, "name"))
		case s.Manifest != nil && f.Path == s.Manifest.File:
			plain(skill.ManifestFile, without(s.Manifest, "id"))
		case f.Path == s.BodyFile:
			plain(f.Path, s.Body)
		case f.Data == nil || f.Digest == (tree.Digest{}) || bytes.IndexByte(f.Data, '\r') >= 0:
			loaded, err := f.Load(tree.AnyEOL)
			if err != nil {
				return tree.Digest{}, err
			}
			files[i].Digest = loaded.Digest
		}
		files[i].Mode = 0
	}
	return tree.Of(files...).Sum(), nil
}

func without(d *skill.Document, key string) string {
	return d.Rewrite(skill.Edit{Field: d.Field(key)})
}
