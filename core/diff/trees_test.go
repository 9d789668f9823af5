package diff

import (
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/core/tree"
)

// treeOf reads "path=content" words. A * after the path makes the file executable.
func treeOf(spelling string) tree.Tree {
	var files []tree.File
	for word := range strings.FieldsSeq(spelling) {
		name, content, _ := strings.Cut(word, "=")
		f := tree.NewFile(strings.TrimSuffix(name, "*"), []byte(content))
		if f.Path != name {
			f.Mode = 0o755
		}
		files = append(files, f)
	}
	return tree.Of(files...)
}

func TestMergeTrees(t *testing.T) {
	for name, c := range map[string]struct {
		base, ours, theirs string
		prefer             Side
		want               string
		conflicts          int
	}{
		"additions and a deletion": {"a=1 b=1", "a=1 b=1 c=1", "a=2 d=1", Neither, "a=2 c=1 d=1", 0},
		"mode and content":         {"a=1", "a=2", "a*=1", Neither, "a*=2", 0},
		"deleted there":            {"a=1", "a=2", "", Neither, "a=2", 1},
		"deleted there, theirs":    {"a=1", "a=2", "", Theirs, "", 1},
		"binary":                   {"a=\x001", "a=\x002", "a=\x003", Theirs, "a=\x003", 1},
		"file against folder":      {"", "a=1", "a/b=1", Ours, "a=1", 1},
		"folder against file":      {"", "a=1", "a/b=1", Theirs, "a/b=1", 1},
	} {
		merged, conflicts, err := MergeTrees(treeOf(c.base), treeOf(c.ours), treeOf(c.theirs), c.prefer)
		if err != nil || !merged.Same(treeOf(c.want)) || len(conflicts) != c.conflicts {
			t.Errorf("%s: got %+v, %+v, %v", name, merged, conflicts, err)
		}
	}
}
