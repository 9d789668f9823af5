package collect

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skills-manager/skills-manager/core/diff"
	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/intake"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// key is one key of a header. value compares equal whatever the quoting, and yaml is the key as its author wrote it.
type key struct{ value, yaml string }

// metadataPrefix marks a key that stands under metadata.
const metadataPrefix = "metadata."

func spelt(name, value string) key { return key{value, name + ": " + value} }

func meaningKeys(m intake.Meaning) map[string]key {
	keys := map[string]key{"activation": spelt("activation", string(m.Activation))}
	if m.Description != "" {
		keys["description"] = spelt("description", yamldoc.Quote(m.Description))
	}
	if m.Activation == skill.Glob {
		keys["globs"] = spelt("globs", yamldoc.List(m.Globs))
	}
	return keys
}

// keysOf reads an installed header under the names that the skill's source has for its keys.
func (e Edit) keysOf(s *skill.Skill, header *skill.Document) map[string]key {
	if e.Item.Kind == disk.File {
		return meaningKeys(intake.ReadHeader(header, e.Tool))
	}
	keys := map[string]key{}
	for _, f := range header.Fields {
		if s.Spelling != skill.Manifest || f.Key != "metadata" || f.Value.Kind != yamldoc.Mapping {
			keys[f.Key] = key{f.Inline(), text.LF(f.Raw)}
			continue
		}
		for pair := range slices.Chunk(f.Value.Content, 2) {
			name := pair[0].Value
			if !slices.Contains([]string{"display-name", "version", "author", "tags"}, name) {
				name = metadataPrefix + name
			}
			keys[name] = spelt(name, yamldoc.Quote(pair[1].Value))
		}
	}
	return keys
}

func (e Edit) mergeKeys(s *skill.Skill, files tree.Tree, base, theirs *skill.Document, prefer diff.Side) (tree.Tree, []diff.Conflict, error) {
	before, after := e.keysOf(s, base), e.keysOf(s, theirs)
	now := meaningKeys(intake.Meaning{Activation: s.Activation, Globs: s.Globs, Description: s.ListedDescription()})
	if e.Item.Kind == disk.Folder {
		installed, err := skill.ParseMarkdown(skill.MainFile, standardText(s))
		if err != nil {
			return nil, nil, err
		}
		now = e.keysOf(s, installed)
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(names)
	var conflicts []diff.Conflict
	for _, name := range slices.Compact(names) {
		was, is, ours := before[name], after[name], now[name]
		switch {
		case was.value == is.value:
			continue
		case name == e.Tool.ManualOnly.Key && s.Field(name) == nil && s.Activation == skill.Manual && is.value != "true":
			name, is = "activation", spelt("activation", string(skill.Auto))
		case ours.value == is.value, e.Item.Kind == disk.File && name == "description" && is.value == "":
			continue
		case ours.value != was.value && (was.value != "" || e.Item.Kind == disk.Folder), name == "description" && wasCut(s):
			clash := diff.Clash{Line: cmp.Or(s.Field(name), &skill.Field{}).Line, Ours: ours.yaml, Theirs: is.yaml}
			conflicts = append(conflicts, diff.Conflict{Path: homeOf(s, name).File, Reason: "has another " + name + " than the copy was made from", Clashes: []diff.Clash{clash}})
			if prefer != diff.Theirs {
				continue
			}
		}
		var err error
		if files, err = setKey(s, files, name, is); err != nil {
			return nil, nil, err
		}
	}
	return files, conflicts, nil
}

// wasCut reports that copies hold only the start of the description.
func wasCut(s *skill.Skill) bool {
	return utf8.RuneCountInString(text.OneLine(s.Description)) > skill.MaxDescriptionChars
}

// homeOf is the document that a key belongs in.
func homeOf(s *skill.Skill, name string) *skill.Document {
	if s.Main == nil || s.Manifest.Field(name) != nil {
		return s.Manifest
	}
	return s.Main
}

// setKey writes a key into the skill's source, or drops it if it has no value.
func setKey(s *skill.Skill, files tree.Tree, name string, k key) (tree.Tree, error) {
	home, parse := homeOf(s, name), skill.ParseMarkdown
	if home == s.Manifest {
		parse = skill.ParseYAML
	}
	file, _ := files.Find(home.File)
	doc, err := parse(file.Path, file.Data)
	if err != nil {
		return nil, err
	}
	edit := skill.Edit{Field: doc.Field(name), YAML: k.yaml}
	if inner, nested := strings.CutPrefix(name, metadataPrefix); nested && s.Main == nil {
		edit.Field = doc.Field("metadata")
		raw, path := text.LF(cmp.Or(edit.Field, &skill.Field{}).Raw), []string{"metadata", inner}
		if k.value == "" {
			edit.YAML, err = yamldoc.Delete(raw, path)
		} else {
			edit.YAML, err = yamldoc.Set(raw, path, k.value)
		}
	}
	return files.With(file.WithData([]byte(doc.Rewrite(edit)))), err
}
