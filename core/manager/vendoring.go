package manager

import (
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/check"
	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

func (m *Manager) store(network git.Network) source.Store {
	return source.Store{
		Cache: filepath.Join(m.Machine.CacheDir, "sources"), Originals: filepath.Join(m.Machine.StateDir, "originals-of-sources"), Network: network,
	}
}

// vendoring is a session that brings other people's skills into one library.
type vendoring struct {
	*session
	w       *workspace
	library *library.Library
	lock    source.Lock
	store   source.Store
}

func (s *session) vendoring(team string, network git.Network) (*vendoring, error) {
	v := &vendoring{session: s, store: s.store(network)}
	var err error
	if v.w, v.library, err = s.loadWritable(team); err != nil {
		return nil, err
	}
	if _, err := writableLock(v.library); err != nil {
		return nil, err
	}
	v.lock, err = source.ReadLock(v.library.Root)
	return v, err
}

// writableLock returns the path of a library's lock, unless writing there would leave the library.
func writableLock(l *library.Library) (string, error) {
	path := filepath.Join(l.Root, source.LockFile)
	if l.Layer != library.Personal && tree.Real(path) != path {
		return "", fault.At(path, 0, "is a link, and a shared library's links are not followed for writing").Next("replace it with what it points to")
	}
	return path, nil
}

// arrival is a skill on its way into the library.
type arrival struct {
	source.Copy
	// old is what the library has now, or nil. files is what it gets, or nil if only the pin changes.
	old, files tree.Tree
}

// filesOf returns a library's skill as it is on disk, even if it does not read, or nil if there is none.
func filesOf(l *library.Library, id string) (tree.Tree, error) {
	e := l.Find(id)
	if e == nil {
		return nil, nil
	}
	if loaded, err := e.Load(); err == nil {
		return loaded.Files, nil
	}
	listing, err := skill.Location{Name: id, Path: e.Path}.Scan(l.Root)
	return listing.Files, err
}

// replaceSkill returns the changes that give a library's skill other files, or create it.
func replaceSkill(l *library.Library, id string, old, files tree.Tree) ([]disk.Change, error) {
	old, err := old.Load(tree.Exact)
	if err == nil {
		files, err = files.Load(tree.Exact)
	}
	e := l.Find(id)
	switch {
	case err != nil, e != nil && old.Same(files):
		return nil, err
	case e == nil:
		return []disk.Change{disk.PutFolder(l.SkillPath(id), nil, files)}, nil
	}
	if _, single := skill.At(e.Path); !single {
		return []disk.Change{disk.PutFolder(e.Path, old, files)}, nil
	}
	if len(files) > 1 {
		return []disk.Change{disk.PutFolder(filepath.Join(filepath.Dir(e.Path), id), nil, files), disk.Discard(e.Path)}, nil
	}
	data, err := files[0].Bytes()
	if err != nil {
		return nil, err
	}
	return replaceFile(e.Path, data)
}

// admit audits skills, writes those that pass, and then pins those that were written. It returns their identifiers.
func (v *vendoring) admit(arrivals []arrival) ([]string, error) {
	arrivals, err := v.audit(arrivals)
	if err != nil {
		return nil, err
	}
	var changes []disk.Change
	var owners []string
	failed := map[string]bool{}
	for _, a := range arrivals {
		if a.files == nil {
			continue
		}
		own, err := replaceSkill(v.library, a.ID, a.old, a.files)
		if failed[a.ID] = err != nil; err != nil {
			v.outcome.fail(a.ID, err)
		}
		changes, owners = append(changes, own...), append(owners, slices.Repeat([]string{a.ID}, len(own))...)
	}
	if err := v.edit(changes...); err != nil && !slices.ContainsFunc(changes, func(c disk.Change) bool { return c.Err != nil }) {
		return nil, err
	}
	for i, change := range changes {
		if change.Err != nil {
			failed[owners[i]] = true
			v.outcome.fail(owners[i], change.Err)
		}
	}
	return v.pin(slices.DeleteFunc(arrivals, func(a arrival) bool { return failed[a.ID] }))
}

func (v *vendoring) audit(arrivals []arrival) ([]arrival, error) {
	var sources, merged []check.Source
	for _, a := range arrivals {
		if a.files != nil {
			sources, merged = append(sources, check.FromFiles(a.ID, a.ID, a.Skill.Files)), append(merged, check.FromFiles(a.ID, a.ID, a.files))
			for _, skipped := range a.Skill.Skipped {
				v.outcome.note(a.ID, "left out %s: %s", skipped.Path, skipped.Reason)
			}
			if pointers := source.LFSPointers(a.Skill.Files); pointers != nil {
				v.outcome.note(a.ID, "Git LFS holds the content of %s, so only a pointer was copied", text.List(pointers, 3))
			}
		}
	}
	waivers, err := v.knownWaivers()
	if err != nil {
		return nil, err
	}
	refused := v.screen(waivers, sources...)
	for _, f := range (check.Checker{Known: v.w.IDs(), Tools: v.w.tools, Waivers: waivers}).Skills(merged...).Errors() {
		if !refused[f.Skill] {
			v.outcome.note(f.Skill, "cannot be committed until this is fixed: %s; %s", f.Fault(), f.Fix)
		}
	}
	return slices.DeleteFunc(arrivals, func(a arrival) bool { return refused[a.ID] }), nil
}

// screen reports what the audit finds, and returns the skills that it refuses.
func (s *session) screen(waivers check.Waivers, sources ...check.Source) map[string]bool {
	refused := map[string]bool{}
	for _, f := range check.Audit(waivers, sources...).Findings {
		if f.Severity == check.Error {
			refused[f.Skill] = true
			s.outcome.fail(f.Skill, f.Fault())
		} else {
			s.outcome.note(f.Skill, "audit warning: %s", f.Fault())
		}
	}
	return refused
}

func (v *vendoring) pin(arrivals []arrival) (ids []string, err error) {
	changed := false
	for _, a := range arrivals {
		if ids = append(ids, a.ID); a.Pin == v.lock.Skills[a.ID] {
			continue
		}
		if changed, v.lock.Skills[a.ID] = true, a.Pin; a.Pin.URL == "" {
			delete(v.lock.Skills, a.ID)
		} else if !v.Preview {
			if err := v.store.Keep(a.Pin, a.Skill.Files); err != nil {
				return nil, err
			}
		}
	}
	if !changed {
		return ids, nil
	}
	changes, err := replaceFile(filepath.Join(v.library.Root, source.LockFile), v.lock.Bytes())
	if err != nil {
		return nil, err
	}
	return ids, v.edit(changes...)
}
