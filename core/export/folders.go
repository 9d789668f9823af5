package export

import (
	"path"
	"strings"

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
