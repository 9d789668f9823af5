// Package manager holds the use cases. The CLI, the web panel and the MCP server all call these.
package manager

import (
	"cmp"
	"io/fs"
	"path/filepath"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/machine"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
)

// ToolTable supplies the tools and their adapters.
type ToolTable interface {
	Builtin() tool.Catalog
	// Extend applies one adapter file.
	Extend(tools tool.Catalog, path, src string) (tool.Catalog, error)
}

// Options is what a face passes in.
type Options struct {
	Machine *machine.Machine
	// Settings returns the settings in force, flags and variables included. It is asked each time, so servers see changes.
	Settings func() (machine.Settings, error)
	Project  bool
	Table    ToolTable
	Hooks    Hooks
	// BundledSkills and BundledProfiles are the bundled library.
	BundledSkills, BundledProfiles fs.FS
	// Build identifies the program, so that another one does not trust its cache.
	Build string
	// Progress, if set, is told how long work is going.
	Progress func(done, total int)
}

// Manager runs use cases in one scope. It keeps nothing between them, and is safe for concurrent use.
type Manager struct {
	Options
	// Scope's root is the home folder or the project.
	Scope disk.Scope
}

// projectRecord is the record's name in a project's library.
const projectRecord = "installed.tsv"

// Open settles the scope. It reads no library.
func Open(o Options) (*Manager, error) {
	m := &Manager{Options: o, Scope: disk.Scope{Root: o.Machine.Home, RecordPath: filepath.Join(o.Machine.StateDir, "record.tsv")}}
	if !o.Project {
		return m, nil
	}
	root := m.projectRoot()
	if tree.Within(root, o.Machine.Home) {
		return nil, fault.At(root, 0, "the home folder, or one above it, is never a project").Next("change to the project's folder, or leave out --project")
	}
	dir := filepath.Join(root, library.DirName)
	m.Scope = disk.Scope{Root: root, Project: true, RecordPath: filepath.Join(dir, projectRecord)}
	for _, path := range []string{dir, m.Scope.RecordPath, m.selectionPath()} {
		if tree.Real(path) != path {
			return nil, fault.At(path, 0, "is a link, and a project's links are not followed for writing").Next("replace it with what it points to")
		}
	}
	return m, nil
}

// projectRoot is the nearest folder with a library or a git repository, else the working folder.
func (m *Manager) projectRoot() string {
	for dir := m.Machine.WorkDir; !tree.Within(dir, m.Machine.Home) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if filepath.Base(dir) == library.DirName {
			continue
		}
		if tree.Exists(filepath.Join(dir, library.DirName)) || tree.Exists(filepath.Join(dir, ".git")) {
			return dir
		}
	}
	if tree.Within(filepath.Join(m.Machine.Home, library.DirName), m.Machine.WorkDir) {
		return m.Machine.Home
	}
	return m.Machine.WorkDir
}

// LibraryRoot is the real folder of the library that commands write to: the project's or the personal one.
func (m *Manager) LibraryRoot() (string, error) {
	if m.Project {
		return filepath.Join(m.Scope.Root, library.DirName), nil
	}
	settings, err := m.Settings()
	return m.personalRoot(settings), err
}

func (m *Manager) personalRoot(settings machine.Settings) string {
	return tree.Real(m.Machine.Abs(cmp.Or(settings.Library, "~/"+library.DirName)))
}

// Libraries returns the libraries of the scope, lowest first, without reading them.
func (m *Manager) Libraries() ([]*library.Library, error) {
	libraries := []*library.Library{{Name: string(library.Bundled), Layer: library.Bundled, SkillsFS: m.BundledSkills, ProfilesFS: m.BundledProfiles}}
	root, err := m.LibraryRoot()
	if err != nil {
		return nil, err
	}
	if m.Project {
		return append(libraries, &library.Library{Name: string(library.Project), Layer: library.Project, Root: root}), nil
	}
	teams, err := library.LoadTeams(m.Machine)
	if err != nil {
		return nil, err
	}
	for _, link := range teams.Libraries {
		libraries = append(libraries, &library.Library{Name: link.Name, Layer: library.Team, Root: library.TeamRoot(m.Machine, link.Name)})
	}
	return append(libraries, &library.Library{Name: string(library.Personal), Layer: library.Personal, Root: root}), nil
}

// Command spells a command line to suggest, in this scope.
func (m *Manager) Command(args string) string { return fault.Command(args, m.Project) }
