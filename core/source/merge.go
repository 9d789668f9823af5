package source

import (
	"github.com/skills-manager/skills-manager/core/diff"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Merge is diff.MergeTrees for a skill. Where both sides changed the version the higher
// one stands, and a version line never clashes with an edit beside it.
func Merge(base, ours, theirs tree.Tree, prefer diff.Side) (tree.Tree, []diff.Conflict, error) {
	merged, conflicts, err := diff.MergeTrees(base, ours, theirs, prefer)
	if len(conflicts) == 0 || err != nil {
		return merged, conflicts, err
	}
	var sides [3]*skill.Skill
	for i, files := range []tree.Tree{base, ours, theirs} {
		if sides[i], _ = skill.Read("", "", files); sides[i] == nil || sides[i].Version == "" {
			return merged, conflicts, nil
		}
	}
	version := skill.HigherVersion(sides[2].Version, sides[1].Version)
	return diff.MergeTrees(sides[0].WithVersion(version), sides[1].WithVersion(version), sides[2].WithVersion(version), prefer)
}
