package source

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/revision"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Snapshot is a source at one moment.
type Snapshot struct {
	URL string
	Ref string
	// Commit is "" for a plain folder.
	Commit  string
	source  *Source
	content content
}

// content is a revision.Revision or a plainFolder.
type content interface {
	AllSkills(below string) []string
	Resolve(ctx context.Context, name string) (string, error)
	Read(ctx context.Context, paths []string, keep func(string) bool) ([]revision.Folder, error)
	Close()
}

// Offer is a skill that a source holds.
type Offer struct {
	// Name is the identifier that it gets in a library.
	Name        string `json:"name"`
	Description string `json:"description"`
	Path        string `json:"path"`
	// Plugin is the marketplace plugin that it belongs to.
	Plugin string `json:"plugin,omitempty"`
	// Elsewhere is set for a whole plugin that lies in another repository, which is not fetched yet.
	Elsewhere string `json:"source,omitempty"`

	// inner marks a skill inside another, such as an example. It is taken only by name.
	inner    bool
	ownName  string
	plugin   Spec
	snapshot *Snapshot
}

// Offers lists the skills at or below a path, by name. It reads only the files that define them.
func (s *Snapshot) Offers(ctx context.Context, below string) ([]Offer, error) {
	below, err := s.content.Resolve(ctx, below)
	if err != nil {
		return nil, err
	}
	paths := slices.DeleteFunc(s.content.AllSkills(below), func(name string) bool {
		return strings.Contains("/"+strings.TrimPrefix(name, below), "/node_modules/")
	})
	offers, err := s.describe(ctx, paths)
	if err != nil {
		return nil, err
	}
	// A repository that is a skill may still keep more of them in skills/.
	outer := append(revision.Outermost(paths), revision.Outermost(s.content.AllSkills(path.Join(below, "skills")))...)
	slices.Sort(outer)
	for i := range offers {
		_, isOuter := slices.BinarySearch(outer, offers[i].Path)
		offers[i].inner = !isOuter
	}
	if offers, err = s.addPlugins(ctx, below, offers); err != nil {
		return nil, err
	}
	slices.SortStableFunc(offers, func(a, b Offer) int { return strings.Compare(a.Name, b.Name) })
	return offers, nil
}

func (s *Snapshot) describe(ctx context.Context, paths []string) ([]Offer, error) {
	folders, err := s.content.Read(ctx, paths, skill.Defines)
	if err != nil {
		return nil, err
	}
	offers := make([]Offer, len(paths))
	for i, name := range paths {
		// A skill that does not read is still listed; taking it says what is wrong.
		definition := definitionOf(folders[i].Files)
		location, _ := skill.At(cmp.Or(name, RepositoryName(s.URL)))
		own := cmp.Or(definition.OwnName(), location.Name)
		offers[i] = Offer{
			Name: skill.Portable(own), Description: text.OneLine(definition.Field("description").Text()),
			Path: name, ownName: own, snapshot: s,
		}
	}
	return offers, nil
}

// definitionOf reads a skill's keys without needing the files that they refer to.
func definitionOf(files tree.Tree) *skill.Skill {
	var s skill.Skill
	for _, f := range files {
		if f.Size > skill.MaxDefinitionBytes || !skill.Defines(f.Path) {
			continue
		}
		data, _ := f.Bytes()
		if strings.EqualFold(f.Path, skill.MainFile) {
			s.Main, _ = skill.ParseMarkdown(f.Path, data)
		} else {
			s.Manifest, _ = skill.ParseYAML(f.Path, data)
		}
	}
	return &s
}

// Copy is a skill as it goes into a library.
type Copy struct {
	ID    string
	Skill *skill.Skill
	Pin   Pin
	// Err is why this skill alone cannot be had.
	Err error
}

// copies reads the skills at some paths in one batch, under the given identifiers.
func (s *Snapshot) copies(ctx context.Context, paths, ids []string) ([]Copy, error) {
	folders, err := s.content.Read(ctx, paths, nil)
	if err != nil {
		return nil, err
	}
	copies := make([]Copy, len(paths))
	for i, folder := range folders {
		c := &copies[i]
		c.ID, c.Pin, c.Err = ids[i], Pin{URL: s.URL, Ref: s.Ref, Path: paths[i], Commit: s.Commit}, folder.Err
		if c.Err == nil {
			c.Err = c.read(folder)
		}
	}
	return copies, nil
}

func (c *Copy) read(folder revision.Folder) (err error) {
	origin := cmp.Or(c.Pin.Path, RepositoryName(c.Pin.URL))
	original, err := skill.Read(c.ID, origin, folder.Files)
	if err != nil {
		return err
	}
	location, _ := skill.At(origin)
	if own := skill.Portable(cmp.Or(original.OwnName(), location.Name)); own != c.ID {
		c.Pin.Name = own
	}
	if c.Skill, err = skill.Read(c.ID, c.ID, original.Renamed(c.ID)); err != nil {
		return err
	}
	c.Skill.Skipped = folder.Skipped
	c.Pin.Digest, err = Digest(c.Skill.Files)
	return err
}

// LFSPointers names the files that only stand for content in Git LFS, which is never fetched.
func LFSPointers(files tree.Tree) (names []string) {
	for _, f := range files {
		if bytes.HasPrefix(f.Data, []byte("version https://git-lfs.github.com/spec/")) {
			names = append(names, f.Path)
		}
	}
	return names
}

// CopyOf returns a skill of another library under an identifier. It has no pin.
func CopyOf(original *skill.Skill, id string) Copy {
	c := Copy{ID: id}
	c.Skill, c.Err = skill.Read(id, id, original.Renamed(id))
	return c
}

// Take reads offered skills in full, one batch for each source. as renames a lone one.
func Take(ctx context.Context, offers []Offer, as string) ([]Copy, error) {
	var copies []Copy
	var paths, ids []string
	for i, offer := range offers {
		if as == "" && (slices.Contains(strings.FieldsFunc(offer.ownName, isSlash), "..") || isSlash(rune(offer.ownName[0]))) {
			refusal := fault.At(offer.Path, 0, "its name %q is a path", offer.ownName).Next("if you trust it, name it yourself with --as NAME")
			copies = append(copies, Copy{ID: offer.Name, Err: refusal})
		} else {
			paths, ids = append(paths, offer.Path), append(ids, cmp.Or(as, offer.Name))
		}
		if i+1 == len(offers) || offers[i+1].snapshot != offer.snapshot {
			batch, err := offer.snapshot.copies(ctx, paths, ids)
			if err != nil {
				return nil, err
			}
			copies, paths, ids = append(copies, batch...), nil, nil
		}
	}
	return copies, nil
}

func isSlash(r rune) bool { return r == '/' || r == '\\' }

func within(folder, name string) bool {
	return folder == "" || name == folder || strings.HasPrefix(name, folder+"/")
}
