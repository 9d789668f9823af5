package sandbox

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Tree holds everything below a folder, by slash-separated relative path.
type Tree map[string]Entry

// Entry is one file, folder or link.
type Entry struct {
	Mode    fs.FileMode
	Content string // a file's bytes, or a link's target
}

// ReadTree reads everything below root but the relative paths in skip, following no link.
// A missing root is an empty tree.
func ReadTree(root string, skip ...string) (Tree, error) {
	tree := Tree{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case name == "." && (err == nil || errors.Is(err, fs.ErrNotExist)):
			return nil
		case err != nil:
			return err
		case !slices.Contains(skip, name):
			tree[name], err = readEntry(filepath.Join(root, name), d)
			return err
		case d.IsDir():
			return fs.SkipDir
		}
		return nil
	})
	return tree, err
}

func readEntry(path string, d fs.DirEntry) (Entry, error) {
	info, err := d.Info()
	if err != nil {
		return Entry{}, err
	}
	entry := Entry{Mode: info.Mode()}
	switch info.Mode().Type() {
	case 0:
		var content []byte
		content, err = os.ReadFile(path)
		entry.Content = string(content)
	case fs.ModeSymlink:
		entry.Content, err = os.Readlink(path)
	}
	return entry, err
}

// Diff lists how after differs from t, sorted, as "added PATH", "changed PATH" and "removed PATH".
func (t Tree) Diff(after Tree) []string {
	var changes []string
	for name, was := range t {
		if now, ok := after[name]; !ok {
			changes = append(changes, "removed "+name)
		} else if now != was {
			changes = append(changes, "changed "+name)
		}
	}
	for name := range after {
		if _, ok := t[name]; !ok {
			changes = append(changes, "added "+name)
		}
	}
	slices.Sort(changes)
	return changes
}
