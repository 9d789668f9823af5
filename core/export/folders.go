package export

import (
	"cmp"
	"path"
	"strings"

	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

func below(dir string, files tree.Tree) tree.Tree {
	moved := make(tree.Tree, len(files))
	for i, f := range files {
		f.Path = path.Join(dir, f.Path)
		moved[i] = f
	}
	return moved
}

// Folders returns a folder for each skill, as its library has it.
func Folders(skills []*skill.Skill) (files tree.Tree) {
	for _, s := range skills {
		files = append(files, below(s.ID, s.Renamed(s.ID))...)
	}
	return tree.Of(files...)
}

// Files returns a file for each skill, named after it.
func Files(skills []*skill.Skill, suffix string, spell func(*skill.Skill) ([]byte, error)) (tree.Tree, error) {
	contents, err := spellEach(skills, spell)
	if err != nil {
		return nil, err
	}
	files := make(tree.Tree, len(skills))
	for i, s := range skills {
		files[i] = tree.NewFile(s.ID+suffix, contents[i])
	}
	return tree.Of(files...), nil
}

func spellEach(skills []*skill.Skill, spell func(*skill.Skill) ([]byte, error)) ([][]byte, error) {
	contents, errs := make([][]byte, len(skills)), make([]error, len(skills))
	parallel.Each(len(skills), func(i int) { contents[i], errs[i] = spell(skills[i]) })
	return contents, cmp.Or(errs...)
}

// Units divides an export into the folders that are replaced whole, a skill's or a plugin's, and the files outside them.
func Units(files tree.Tree) (folders map[string]tree.Tree, loose tree.Tree) {
	isUnit := map[string]bool{}
	for _, f := range files {
		if dir, isPlugin := strings.CutSuffix(f.Path, pluginFile); isPlugin {
			isUnit[dir] = true
		} else if skill.Defines(path.Base(f.Path)) {
			isUnit[path.Dir(f.Path)] = true
		}
	}
	folders = map[string]tree.Tree{}
	for _, f := range files {
		outermost := ""
		for dir := path.Dir(f.Path); dir != "."; dir = path.Dir(dir) {
			if isUnit[dir] {
				outermost = dir
			}
		}
		if outermost == "" {
			loose = append(loose, f)
			continue
		}
		f.Path = f.Path[len(outermost)+1:]
		folders[outermost] = append(folders[outermost], f)
	}
	return folders, loose
}
