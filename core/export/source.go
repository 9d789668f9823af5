// Package export spells skills for places that no adapter serves: archives, single files,
// plugin marketplaces and prompts. It returns files and writes none.
package export

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// Where a format needs another SKILL.md than the skill has, the files that define the skill travel
// in this folder, under names that nothing loads. The folder's name holds the format's version.
const (
	sourceDir    = ".skills-manager-source-1/"
	sourceSuffix = ".txt"
)

// form is a way to write a skill's SKILL.md.
type form func(*skill.Skill) ([]byte, error)

// standardMain is the SKILL.md that every client loads.
func standardMain(s *skill.Skill) ([]byte, error) {
	files, _ := s.Standard()
	main, _ := files.Find(skill.MainFile)
	return main.Bytes()
}

// specKeys are the keys of the Agent Skills specification, apart from metadata and allowed-tools.
var specKeys = []string{"name", "description", "license", "compatibility"}

// specMain is standardMain with only what the specification allows: uploads to chat apps refuse anything else.
func specMain(s *skill.Skill) ([]byte, error) {
	data, err := standardMain(s)
	if err != nil {
		return nil, err
	}
	doc, err := skill.ParseMarkdown(skill.MainFile, data)
	if err != nil {
		return nil, err
	}
	var edits []skill.Edit
	for _, f := range doc.Fields {
		switch {
		case f.Key == "description" && strings.ContainsAny(f.Text(), "<>"):
			// Uploads take angle brackets for markup, and refuse them.
			edits = append(edits, skill.Edit{Field: f, YAML: "description: " + yamldoc.DoubleQuote(strings.NewReplacer("<", "‹", ">", "›").Replace(f.Text()))})
		case f.Key == "allowed-tools" && f.Value.Kind == yamldoc.Sequence:
			edits = append(edits, skill.Edit{Field: f, YAML: f.Key + ": " + yamldoc.DoubleQuote(strings.Join(f.List(), " "))})
		case f.Key == "metadata":
			edits = append(edits, flatMetadata(f)...)
		case f.Key != "allowed-tools" && !slices.Contains(specKeys, f.Key), f.Value.Kind != yamldoc.Scalar:
			edits = append(edits, skill.Edit{Field: f})
		}
	}
	return []byte(doc.Rewrite(edits...)), nil
}

// flatMetadata makes every value a string.
func flatMetadata(f *skill.Field) []skill.Edit {
	if f.Value.Kind != yamldoc.Mapping {
		return []skill.Edit{{Field: f}}
	}
	spelt, flat := "metadata:", true
	for pair := range slices.Chunk(f.Value.Content, 2) {
		value := pair[1].Value
		if pair[1].Kind != yamldoc.Scalar {
			converted, _ := yamldoc.JSON(pair[1])
			value = string(converted)
		}
		flat = flat && pair[1].Tag == "!!str"
		spelt += fmt.Sprintf("\n  %s: %s", yamldoc.Quote(pair[0].Value), yamldoc.DoubleQuote(value))
	}
	if flat {
		return nil
	}
	return []skill.Edit{{Field: f, YAML: spelt}}
}

// inForm returns a skill's files with its SKILL.md in some form, and all that Source needs to go back.
func inForm(s *skill.Skill, write form) (tree.Tree, error) {
	main, err := write(s)
	if err != nil {
		return nil, err
	}
	files := s.Resources()
	definition := slices.DeleteFunc(slices.Clone(s.Files), func(f tree.File) bool {
		_, isResource := files.Find(f.Path)
		return isResource
	})
	if len(definition) == 1 && definition[0].Path == skill.MainFile && bytes.Equal(definition[0].Data, main) {
		return s.Files, nil
	}
	for _, f := range definition {
		f.Path = sourceDir + f.Path + sourceSuffix
		files = append(files, f)
	}
	return tree.Of(append(files, tree.NewFile(skill.MainFile, main))...), nil
}

// Source returns the skill that some files were exported from. The kept definition is believed only if
// it gives the SKILL.md that is there, so neither an edit to that file is lost nor other text slipped in.
func Source(files tree.Tree) tree.Tree {
	if !files.HasFolder(strings.TrimSuffix(sourceDir, "/")) {
		return files
	}
	var visible, source tree.Tree
	for _, f := range files {
		name, kept := strings.CutPrefix(f.Path, sourceDir)
		if !kept {
			visible = append(visible, f)
		}
		if kept {
			f.Path = strings.TrimSuffix(name, sourceSuffix)
		}
		if kept || f.Path != skill.MainFile {
			source = append(source, f)
		}
	}
	source = slices.CompactFunc(tree.Of(source...), func(a, b tree.File) bool { return a.Path == b.Path })
	exported, err := skill.Read("", "", visible)
	if err != nil || exported.Main == nil {
		return visible
	}
	s, err := skill.Read(exported.OwnName(), "", source)
	if err != nil {
		return visible
	}
	for _, write := range []form{standardMain, specMain} {
		if main, err := write(s); err == nil && tree.AnyEOL.Bytes(main) == tree.AnyEOL.Bytes([]byte(exported.Main.Text)) {
			return source
		}
	}
	return visible
}
