// Package collect carries an edit of an installed copy back to the skill's source.
// Only the edit travels: what installing repaired or generated does not.
package collect

import (
	"slices"

	"github.com/skills-manager/skills-manager/core/diff"
	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Edit is what was changed in one installed copy.
type Edit struct {
	// Item is the copy as it was written, and Tool one that it serves.
	Item *disk.Item
	Tool *tool.Tool
	// Files are the changed and added files, as they are now.
	Files tree.Tree
	Bases Bases
}

// isMain reports the file that holds the instructions. A rule or a section is one file with no path.
func isMain(f tree.File) bool { return f.Path == skill.MainFile || f.Path == "" }

// Into merges the edit with a skill as its library has it now, which is "ours".
func (e Edit) Into(s *skill.Skill, prefer diff.Side) (*skill.Skill, []diff.Conflict, error) {
	files := s.Files
	var conflicts []diff.Conflict
	if i := slices.IndexFunc(e.Files, isMain); i >= 0 {
		var err error
		if files, conflicts, err = e.mergeMain(s, e.Files[i], prefer); err != nil {
			return nil, nil, err
		}
	}
	for _, theirs := range e.Files {
		if isMain(theirs) {
			continue
		}
		var ours tree.Tree
		if f, ok := files.Find(theirs.Path); ok {
			ours = tree.Tree{f}
		}
		merged, clashes, err := e.mergeResource(ours, theirs, prefer)
		if err != nil {
			return nil, nil, err
		}
		files, conflicts = tree.Of(append(files.Without(theirs.Path), merged...)...), append(conflicts, clashes...)
	}
	if len(files) > tree.MaxFiles || files.Size() > tree.MaxSkillBytes {
		return nil, nil, fault.New("holds more than the limit of %d files or %d MiB for a skill", tree.MaxFiles, tree.MaxSkillBytes>>20)
	}
	merged, err := skill.Read(s.ID, e.Item.Path, files)
	return merged, conflicts, err
}

// mergeResource merges a supporting file. ours is empty if the library lacks it.
func (e Edit) mergeResource(ours tree.Tree, theirs tree.File, prefer diff.Side) (tree.Tree, []diff.Conflict, error) {
	written, wasWritten := e.Item.Files.Find(theirs.Path)
	generated := len(ours) == 0 && e.Tool.ManualOnly.File == theirs.Path
	if !wasWritten || generated {
		return diff.MergeTrees(nil, ours, tree.Tree{theirs}, prefer)
	}
	if data, known := e.Bases[written.Digest]; known {
		return diff.MergeTrees(tree.Tree{written.WithData(data)}, ours, tree.Tree{theirs}, prefer)
	}
	loaded, err := append(tree.Tree{theirs}, ours...).Load(tree.AnyEOL)
	if err != nil || len(ours) > 0 && loaded[0].Same(loaded[1]) {
		return ours, nil, err
	}
	if prefer == diff.Theirs {
		ours = tree.Tree{theirs}
	}
	return ours, withoutBase(theirs.Path), nil
}

func withoutBase(path string) []diff.Conflict {
	return []diff.Conflict{{Path: path, Reason: "differs on the two sides, and the version that was installed cannot be found"}}
}
