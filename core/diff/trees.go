package diff

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/tree"
)

// maxTextBytes is the size past which a file is compared and merged only as a whole.
const maxTextBytes = 8 << 20

// Conflict is a file that both sides changed in ways that do not combine.
type Conflict struct {
	Path    string  `json:"path"`
	Reason  string  `json:"reason"`
	Clashes []Clash `json:"clashes,omitempty"`
}

// Trees returns the unified diff of two trees, with prefix before every path. Line endings play no part.
func Trees(prefix string, before, after tree.Tree) (string, error) {
	var out strings.Builder
	for _, name := range paths(before, after) {
		files, err := versions(name, before, after)
		if err != nil {
			return "", err
		}
		shown := path.Join(prefix, name)
		if files[0] != nil && files[1] != nil && !sameMode(files[0], files[1]) {
			fmt.Fprintf(&out, "Mode of %s changed from %o to %o\n", shown, files[0].Mode, files[1].Mode)
		}
		if sameContent(files[0], files[1]) {
			continue
		}
		texts, err := contents(files)
		if err != nil {
			return "", err
		}
		from, to := label("a/"+shown, files[0]), label("b/"+shown, files[1])
		if texts == nil {
			fmt.Fprintf(&out, "Large files %s and %s differ\n", from, to)
		} else {
			out.WriteString(Unified(from, to, withLF(texts[0]), withLF(texts[1])))
		}
	}
	return out.String(), nil
}

func label(name string, f *tree.File) string {
	if f == nil {
		return None
	}
	return name
}

// MergeTrees combines the changes that two trees made to a common base, file by file and then
// line by line. Conflicts are always reported; the tree settles them as Merge does.
func MergeTrees(base, ours, theirs tree.Tree, prefer Side) (tree.Tree, []Conflict, error) {
	var merged tree.Tree
	var conflicts []Conflict
	for _, name := range paths(ours, theirs) {
		files, err := versions(name, base, ours, theirs)
		if err != nil {
			return nil, nil, err
		}
		file, conflict, err := mergeFile(files, prefer)
		if err != nil {
			return nil, nil, err
		}
		if file != nil {
			merged = append(merged, *file)
		}
		if conflict != nil {
			conflict.Path = name
			conflicts = append(conflicts, *conflict)
		}
	}
	for _, f := range merged {
		if merged.HasFolder(f.Path) {
			conflicts = append(conflicts, Conflict{Path: f.Path, Reason: "is a file on one side and a folder on the other"})
			_, keepFile := pick(prefer, ours, theirs).Find(f.Path)
			merged = slices.DeleteFunc(slices.Clone(merged), func(other tree.File) bool {
				return keepFile && strings.HasPrefix(other.Path, f.Path+"/") || !keepFile && other.Path == f.Path
			})
		}
	}
	return merged, conflicts, nil
}

func mergeFile(files []*tree.File, prefer Side) (*tree.File, *Conflict, error) {
	base, ours, theirs := files[0], files[1], files[2]
	same := func(a, b *tree.File) bool { return sameContent(a, b) && (a == nil || sameMode(a, b)) }
	switch {
	case same(base, theirs), same(ours, theirs):
		return ours, nil, nil
	case same(base, ours):
		return theirs, nil, nil
	case ours == nil:
		return pick(prefer, ours, theirs), &Conflict{Reason: "was deleted here and changed there"}, nil
	case theirs == nil:
		return pick(prefer, ours, theirs), &Conflict{Reason: "was changed here and deleted there"}, nil
	}
	texts, err := contents(files)
	if texts == nil {
		return pick(prefer, ours, theirs), &Conflict{Reason: "was changed on both sides, and is too large to merge"}, err
	}
	text, clashes := Merge(texts[0], texts[1], texts[2], prefer)
	merged := ours.WithData(text)
	if base != nil && sameMode(base, ours) {
		merged.Mode = theirs.Mode
	}
	if len(clashes) == 0 {
		return &merged, nil, nil
	}
	return &merged, &Conflict{Reason: "was changed in the same place on both sides", Clashes: clashes}, nil
}

func paths(a, b tree.Tree) []string {
	var names []string
	for _, f := range slices.Concat(a, b) {
		names = append(names, f.Path)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// versions returns a file as each tree has it, with a digest that ignores line endings, or nil.
func versions(name string, trees ...tree.Tree) ([]*tree.File, error) {
	files := make([]*tree.File, len(trees))
	for i, t := range trees {
		if f, ok := t.Find(name); ok {
			loaded, err := f.Load(tree.AnyEOL)
			if err != nil {
				return nil, err
			}
			files[i] = &loaded
		}
	}
	return files, nil
}

// contents returns the bytes of some files, or nil if one is too large to compare by lines.
func contents(files []*tree.File) ([][]byte, error) {
	texts := make([][]byte, len(files))
	for i, f := range files {
		if f == nil {
			continue
		}
		if f.Size > maxTextBytes {
			return nil, nil
		}
		var err error
		if texts[i], err = f.Bytes(); err != nil {
			return nil, err
		}
	}
	return texts, nil
}

func sameContent(a, b *tree.File) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Digest == b.Digest
}

func sameMode(a, b *tree.File) bool { return a.Executable() == b.Executable() }
