package manager

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/profiles"
)

// purge removes skills from the tools and then from the library, with their lock entries and their names in profiles.
func (s *session) purge(p *planner, skills []string) error {
	top := p.Top()
	lock, err := source.ReadLock(top.Root)
	if err != nil {
		return err
	}
	pins := maps.Clone(lock.Skills)
	var changes []disk.Change
	var installed, gone []string
	for _, name := range distinct(skills) {
		_, pinned := pins[name]
		e, err := p.findSkill(name)
		switch {
		case err != nil && !pinned && len(p.record.Skills[name]) == 0:
			return err
		case err != nil:
		case e.Ambiguous:
			return e.Err
		case e.Library.Layer == library.Bundled:
			return fault.New("%s is bundled, and cannot be deleted", e.ID).Next("%s", s.Command("remove "+e.ID))
		case e.Library != top:
			return fault.At(e.Path, 0, "belongs to the team library %s", e.Library.Name).
				Next("take it out of your tools with `%s`, or delete that folder and run `skills-manager sync`", s.Command("remove "+e.ID))
		default:
			name, changes = e.ID, append(changes, disk.Discard(e.Path))
		}
		delete(lock.Skills, name)
		if e != nil || len(p.record.Skills[name]) > 0 {
			installed = append(installed, name)
		}
		if e == nil || len(e.Shadows) == 0 {
			gone = append(gone, name)
		}
	}
	if len(installed) > 0 {
		if err := s.remove(p, installed, nil); err != nil || s.outcome.Failed() {
			return err
		}
	}
	if len(lock.Skills) != len(pins) {
		change, err := replaceFile(filepath.Join(top.Root, source.LockFile), lock.Bytes())
		if changes = append(changes, change...); err != nil {
			return err
		}
	}
	unlisted, err := p.unlist(gone)
	if err != nil {
		return err
	}
	if err := s.edit(append(changes, unlisted...)...); err != nil {
		return err
	}
	p.chosen.drop(func(o profiles.Override) bool { return slices.Contains(gone, o.Skill) })
	return s.saveSelection(p.chosen)
}
