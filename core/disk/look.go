package disk

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/skills-manager/skills-manager/core/tree"
)

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// looker reads what is at a path without following any link.
type looker struct {
	root    string
	hashing tree.Hashing
	// known are the trees whose files are read. With allBut, every file is but those.
	known  []tree.Tree
	allBut names

	state State
	infos map[string]tree.Info
}

func look(path string, hashing tree.Hashing, items ...*Item) (State, error) {
	l := looker{root: path, hashing: hashing}
	for _, it := range items {
		l.known = append(l.known, it.files())
	}
	return l.look()
}

// describe returns all that is at a path as an item, apart from the paths in skip.
func describe(from string, key Key, hashing tree.Hashing, skip []string) (*Item, error) {
	state, err := (&looker{root: from, hashing: hashing, allBut: namesOf(skip)}).look()
	if err != nil {
		return nil, err
	}
	return &Item{Key: key, Kind: state.Kind, Content: NewContent(state.Files)}, nil
}

func (l *looker) look() (State, error) {
	info, err := tree.Lstat(l.root)
	if isAbsent(err) {
		return State{}, nil
	}
	l.infos, l.state.mode = map[string]tree.Info{}, info.Mode.Perm()
	switch {
	case err != nil:
	case info.Mode.IsDir():
		l.state.Kind, err = Folder, l.folder("")
	case info.Mode&fs.ModeSymlink != 0:
		l.state.Kind, err = Link, l.file("", info)
	case info.Mode.IsRegular():
		l.state.Kind, err = File, l.file("", info)
	default:
		l.state.Kind = Special
	}
	if err != nil {
		return State{}, err
	}
	return l.read()
}

func (l *looker) folder(rel string) error {
	entries, err := os.ReadDir(filepath.Join(l.root, rel))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(rel, entry.Name())
		switch {
		case entry.IsDir():
			if !slices.ContainsFunc(l.known, func(t tree.Tree) bool { return t.HasFolder(name) }) {
				l.state.Extras = append(l.state.Extras, name+"/")
			}
			err = l.folder(name)
		case entry.Type()&^fs.ModeSymlink == 0 && l.knows(name):
			var info tree.Info
			if info, err = tree.Lstat(filepath.Join(l.root, name)); err == nil {
				err = l.file(name, info)
			}
		default:
			l.state.Extras = append(l.state.Extras, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *looker) knows(name string) bool {
	return l.allBut != nil && !l.allBut[name] || slices.ContainsFunc(l.known, func(t tree.Tree) bool {
		_, found := t.Find(name)
		return found
	})
}

func (l *looker) file(name string, info tree.Info) error {
	source := filepath.Join(l.root, name)
	f := info.File(name, source)
	if info.Mode&fs.ModeSymlink != 0 {
		target, err := os.Readlink(source)
		if err != nil {
			return err
		}
		f = linkFile(name, target)
	}
	l.infos[name] = info
	l.state.Files = append(l.state.Files, f)
	return nil
}

// read fills in the digests, after the stamp has settled.
func (l *looker) read() (State, error) {
	files := tree.Of(l.state.Files...)
	var stamp tree.Stamp
	for _, f := range files {
		stamp.Add(l.infos[f.Path])
	}
	if len(files) > 0 && stamp.Settle() {
		l.state.stamp = stamp
	}
	buffer := tree.BorrowBuffer()
	defer buffer.Return()
	for i, f := range files {
		if f.Source == "" {
			continue
		}
		loaded, err := f.LoadIn(l.hashing, buffer[:])
		if err != nil {
			return State{}, err
		}
		files[i].Digest = loaded.Digest
	}
	l.state.Files = files
	return l.state, nil
}
