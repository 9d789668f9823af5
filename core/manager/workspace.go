package manager

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/machine"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
)

// workspace is the libraries and tools as they are now. A use case loads one and drops it.
type workspace struct {
	*Manager
	*library.Stack
	settings machine.Settings
	tools    tool.Catalog
	// untrusted lists the adapter files that wait for trust.
	untrusted []library.ConfigFile
	cache     *library.Cache
	// places resolves tools' paths.
	places *tool.Scope
	// record and signs are read while the libraries are, by use cases that plan.
	record func() (*disk.Record, error)
	signs  func() (map[string]string, error)
}

// load reads the libraries, through the cache.
func (m *Manager) load() (*workspace, error) { return m.loadWith(loading{}) }

type loading struct {
	// rescan ignores the cache, and planning starts reading the record and detecting tools at once.
	rescan, planning bool
}

func (m *Manager) loadWith(how loading) (*workspace, error) {
	w := &workspace{Manager: m, record: sync.OnceValues(func() (*disk.Record, error) { return disk.LoadRecord(m.Scope) })}
	if how.planning {
		go func() { _, _ = w.record() }()
	}
	libraries, err := w.loadTools()
	if err != nil {
		return nil, err
	}
	if w.signs = sync.OnceValues(w.detect); how.planning && !m.Project {
		var detecting sync.WaitGroup
		defer detecting.Wait()
		detecting.Go(func() { _, _ = w.signs() })
	}
	key := m.Build + m.Scope.Root
	for _, t := range w.tools {
		if t.Source != "" {
			key += fmt.Sprint(t.ID, t.Template, t.RulesDir, t.Config)
		}
	}
	path := filepath.Join(m.Machine.CacheDir, "skills-"+m.scopeName())
	if how.rescan {
		w.cache = library.NewCache(path, key)
	} else {
		w.cache = library.LoadCache(path, key)
	}
	w.Stack = library.Open(w.cache, libraries...)
	return w, nil
}

// scopeName tells the scope's files in our own folders from those of other scopes.
func (m *Manager) scopeName() string {
	if !m.Project {
		return "user"
	}
	return tree.Exact.Bytes([]byte(m.Scope.Root)).String()[:16]
}

// loadTools reads the settings and the tool table, with the trusted adapters. It returns the unread libraries.
func (w *workspace) loadTools() (libraries []*library.Library, err error) {
	if w.settings, err = w.Settings(); err != nil {
		return nil, err
	}
	if libraries, err = w.Manager.Libraries(); err != nil {
		return nil, err
	}
	w.tools = w.Table.Builtin()
	trust := sync.OnceValues(w.loadTrust)
	for _, l := range libraries {
		files, err := l.ConfigFiles(library.AdaptersDir)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if err := w.addAdapter(file, trust); err != nil {
				return nil, err
			}
		}
	}
	w.places = &tool.Scope{Machine: w.Machine, Root: w.Scope.Root, Project: w.Project, Paths: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(w.settings.Tools)) {
		setting := w.settings.Tools[name]
		switch t, err := w.tools.Find(name); {
		case err != nil && !w.Project && len(w.untrusted) == 0:
			return nil, fault.At(w.Machine.SettingsPath(), 0, "%s", fault.From(err).Cause).Next(`skills-manager config set tools.%s.path ""`, name)
		case err == nil && setting.Path != "" && (name == t.ID || w.places.Paths[t.ID] == ""):
			// The id beats an alias.
			w.places.Paths[t.ID] = setting.Path
		}
	}
	return libraries, nil
}

func (w *workspace) addAdapter(file library.ConfigFile, trust func() (*trustFile, error)) error {
	trusted, err := trust()
	if err != nil {
		return err
	}
	src, err := file.Read()
	if err != nil || !trusted.holds(adapterGrant(file, src)) {
		w.untrusted = append(w.untrusted, file)
		return nil //nolint:nilerr // An unreadable file is not the trusted one; `trust` shows why.
	}
	w.tools, err = w.Table.Extend(w.tools, file.Path, src)
	return err
}

// toolIDs resolves the tool names that a user typed.
func (w *workspace) toolIDs(names []string) ([]string, error) {
	var ids []string
	for _, name := range names {
		t, err := w.tools.Find(name)
		if err != nil && len(w.untrusted) > 0 {
			return nil, fault.New("unknown tool %q; %s is not trusted yet", name, w.untrusted[0].Path).Next("%s", w.Command("trust"))
		}
		if err != nil {
			return nil, err
		}
		ids = append(ids, t.ID)
	}
	return ids, nil
}

// findSkill is Stack.Find, with the way in for a skill that a project lacks.
func (w *workspace) findSkill(name string) (*library.Entry, error) {
	e, err := w.Find(name)
	if problem, ok := errors.AsType[*fault.Error](err); ok && w.Project {
		err = problem.Next("a project has only its own and the bundled skills; copy one in with `skills-manager add %s --project`", name)
	}
	return e, err
}

// ClearCache deletes every cache and returns their folder.
func (m *Manager) ClearCache(preview bool) (string, error) {
	if preview {
		return m.Machine.CacheDir, nil
	}
	return m.Machine.CacheDir, disk.RemoveOwn(m.Machine.CacheDir)
}
