package manager

import (
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/check"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/tree"
)

// checkTarget is a library, or a folder of skills that belongs to none.
type checkTarget struct {
	// layers ends with the library. It is nil for a loose folder.
	layers []*library.Library
	root   string
	// only holds the paths that were asked for.
	only []string
}

func (t *checkTarget) covers(path string) bool {
	return slices.ContainsFunc(t.only, func(asked string) bool { return tree.Within(asked, path) || tree.Within(path, asked) })
}

func isFolder(path string) bool {
	info, err := tree.Stat(path)
	return err == nil && info.Mode.IsDir()
}

func (m *Manager) requireTarget(t *checkTarget) error {
	if !tree.Exists(t.root) {
		return fault.At(t.root, 0, "there is no library here yet").Next("run `%s`, or name a folder of skills", m.Command("init"))
	}
	return nil
}

// checkTargets sorts paths by the library that they lie in. No path means the default library.
func (m *Manager) checkTargets(paths []string) ([]*checkTarget, error) {
	registered, err := m.Libraries()
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return []*checkTarget{m.defaultTarget(registered)}, nil
	}
	var targets []*checkTarget
	for _, typed := range paths {
		path := m.Machine.Abs(typed)
		if _, err := tree.Stat(path); err != nil {
			return nil, fault.From(err)
		}
		path = resolveForCheck(path, registered)
		if project := filepath.Join(path, library.DirName); isFolder(project) {
			path = tree.Real(project)
		}
		t := m.libraryHolding(path, registered)
		if t == nil {
			t = &checkTarget{root: path}
		}
		if i := slices.IndexFunc(targets, func(other *checkTarget) bool { return other.root == t.root }); i >= 0 {
			t = targets[i]
		} else {
			targets = append(targets, t)
		}
		t.only = append(t.only, path)
	}
	return targets, nil
}

// resolveForCheck resolves a path's links, except those among a library's skills: there the link's name is the identifier.
func resolveForCheck(path string, registered []*library.Library) string {
	for dir := path; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if filepath.Base(dir) != library.SkillsDir {
			continue
		}
		root := tree.Real(filepath.Dir(dir))
		if slices.ContainsFunc(registered, func(l *library.Library) bool { return l.Root == root }) {
			return filepath.Join(root, library.SkillsDir, path[len(dir):])
		}
	}
	return tree.Real(path)
}

// defaultTarget is the library that holds the working folder, or that of its project, else the scope's.
func (m *Manager) defaultTarget(registered []*library.Library) *checkTarget {
	var t *checkTarget
	if !m.Project {
		root := m.projectRoot()
		t = m.libraryHolding(m.Machine.WorkDir, registered)
		if project := filepath.Join(root, library.DirName); root != m.Machine.Home && isFolder(project) {
			t = m.libraryHolding(tree.Real(project), registered)
		} else if t == nil {
			t = m.libraryHolding(root, registered)
		}
	}
	if t == nil {
		t = &checkTarget{layers: registered, root: registered[len(registered)-1].Root}
	}
	t.only = []string{t.root}
	return t
}

// libraryHolding returns the library that a real path is, or is a part of, or nil.
func (m *Manager) libraryHolding(path string, registered []*library.Library) *checkTarget {
	for i, l := range slices.Backward(registered) {
		if l.Root != "" && tree.Within(l.Root, path) {
			return &checkTarget{layers: registered[:i+1], root: l.Root}
		}
	}
	parts := []string{"", library.SkillsDir, library.ProfilesDir, library.AdaptersDir, check.WaiversDir, source.LockFile, filepath.Dir(library.HookScript)}
	for dir, part := path, ""; dir != m.Machine.Home && dir != filepath.Dir(dir); dir, part = filepath.Dir(dir), filepath.Base(dir) {
		isProject := filepath.Base(dir) == library.DirName
		marked := isFolder(filepath.Join(dir, library.SkillsDir)) || tree.Exists(filepath.Join(dir, source.LockFile)) || tree.Exists(filepath.Join(dir, library.HookScript))
		if !isProject && (!marked || !slices.Contains(parts, part)) {
			continue
		}
		l := &library.Library{Name: filepath.Base(dir), Layer: library.Personal, Root: dir}
		if isProject || git.IsRoot(dir) {
			l.Layer = library.Team // It is shared, so its links must stay inside it.
		}
		return &checkTarget{layers: []*library.Library{registered[0], l}, root: dir}
	}
	return nil
}
