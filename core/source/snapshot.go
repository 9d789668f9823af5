package source

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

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

// offers lists the skills at or below a path, by name. It reads only the files that define them.
func (s *Snapshot) offers(ctx context.Context, below string) ([]Offer, error) {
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

func within(folder, name string) bool {
	return folder == "" || name == folder || strings.HasPrefix(name, folder+"/")
}
