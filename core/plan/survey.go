package plan

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/tool"
)

// survey lists each folder that a target reads skills from, and returns the skills there that are not ours.
func (b *builder) survey() map[string][]*library.Entry {
	var folders []string
	for _, t := range b.Targets {
		for _, l := range t.Locations {
			if l.Kind == tool.Skills && !slices.Contains(folders, l.Path) {
				folders = append(folders, l.Path)
			}
		}
	}
	strangers := make([]map[string]bool, len(folders))
	found := make([][]*library.Entry, len(folders))
	parallel.Each(len(folders), func(i int) {
		dir, err := os.Open(folders[i] + string(filepath.Separator))
		if err != nil {
			if os.IsNotExist(err) {
				strangers[i] = map[string]bool{}
			}
			return
		}
		defer dir.Close()
		names, err := dir.Readdirnames(-1)
		if err != nil {
			return
		}
		strangers[i] = map[string]bool{}
		for _, name := range names {
			if slices.ContainsFunc(b.Record.Skills[name], func(it *disk.Item) bool { return placeOf(it) == folders[i] }) {
				continue
			}
			strangers[i][strings.ToLower(name)] = true
			if name[0] == '.' {
				continue
			}
			if e := b.Stack.Loose(filepath.Join(folders[i], name)); e != nil {
				found[i] = append(found[i], e)
			}
		}
		slices.SortFunc(found[i], func(a, b *library.Entry) int { return compareNames(a, b.ID) })
	})
	b.names = map[string]map[string]bool{}
	unmanaged := map[string][]*library.Entry{}
	for i, folder := range folders {
		if b.names[folder] = strangers[i]; len(found[i]) > 0 {
			unmanaged[folder] = found[i]
		}
	}
	return unmanaged
}

// knownAbsent reports that the survey found nothing at an unrecorded skill's place, which saves a look.
func (b *builder) knownAbsent(slot tool.Slot, name string) bool {
	strangers := b.names[slot.At.Path]
	return slot.At.Kind == tool.Skills && strangers != nil && !strangers[name]
}

// noteStrangers names the skills of the user's own that make a tool see this name twice, or when it should not.
func (r *rowPlanner) noteStrangers(unmanaged map[string][]*library.Entry) {
	if r.Layout == nil || len(r.Layout.Destinations) == 0 && !r.Released {
		return
	}
	for i, t := range r.Targets {
		for _, l := range t.Locations {
			if _, found := slices.BinarySearchFunc(unmanaged[l.Path], r.Name, compareNames); !found {
				continue
			}
			var note Note
			switch sees := r.Layout.Sees[i]; {
			case slices.ContainsFunc(sees, func(d *tool.Destination) bool { return d.Path == l.Path }):
				continue
			case r.Roles[i] == Want && len(sees) > 0:
				note = sighting(Duplicate, t.ID, []string{sees[0].Nominal, l.Nominal})
			case r.Roles[i] == Shun:
				note = sighting(Leak, t.ID, []string{l.Nominal})
			default:
				continue
			}
			command := fault.Command("import", r.Scope.Project)
			note.Unmanaged, note.Message = true, note.Message+", where the copy is not managed; `"+command+"` takes it over"
			r.note(note)
		}
	}
}

func compareNames(e *library.Entry, name string) int { return strings.Compare(e.ID, name) }
