package manager

import (
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// PathsOf turns the names of libraries and skills into their paths. What exists as a path is one.
func (m *Manager) PathsOf(typed []string) ([]string, error) {
	paths := slices.Clone(typed)
	var w *workspace
	for i, name := range typed {
		if filepath.Base(name) != name || tree.Exists(m.Machine.Abs(name)) {
			continue
		}
		var err error
		if w == nil {
			if w, err = m.load(); err != nil {
				return nil, err
			}
		}
		if paths[i], err = w.pathOf(name); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

func (w *workspace) pathOf(name string) (string, error) {
	if l, err := w.Library(name); err == nil && l.Layer != library.Bundled {
		return l.Root, nil
	}
	switch e := w.Lookup(name); {
	case e == nil:
		return "", fault.New("%s: no such file, skill or library%s", name, text.DidYouMean(name, w.IDs())).Next("%s", w.Command("list-skills"))
	case e.Library.Layer == library.Bundled:
		return "", fault.New("%s is bundled, and has no files on this machine", name).Next("copy it to your library with `%s`", w.Command("edit "+name))
	default:
		return e.Path, nil
	}
}
