package plan

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
)

// Layout is where a skill goes and who sees it there. Skills with the same roles share one.
type Layout struct {
	Destinations []*tool.Destination
	// Sees holds, for each target, the destinations that it reads: twice if it reads one in two ways.
	Sees [][]*tool.Destination
	// notes has no skill filled in.
	notes []Note
	// unserved lists the wanted targets that have no place to write.
	unserved []int
}

// placeOf is the location that holds an item.
func placeOf(it *disk.Item) string {
	if it.Kind.IsPart() {
		return it.Path
	}
	return it.Path[:strings.LastIndexByte(it.Path, filepath.Separator)]
}

func (b *builder) layoutFor(row *Row) *Layout {
	key := append(append(b.keyBuffer[:0], row.Roles...), row.Entry.Activation...)
	for _, it := range row.recorded {
		key = append(key, placeOf(it)...)
	}
	b.keyBuffer = key
	if layout := b.layouts[string(key)]; layout != nil {
		return layout
	}
	var existing []string
	for _, it := range row.recorded {
		existing = append(existing, placeOf(it))
	}
	layout := b.newLayout(row.Roles, row.Entry.Activation, choose(b.Targets, row.Roles, row.Entry.Activation, existing))
	b.layouts[string(key)] = layout
	return layout
}

func (b *builder) newLayout(roles []Role, activation skill.Activation, places []*place) *Layout {
	slices.SortFunc(places, func(a, b *place) int { return strings.Compare(a.Path, b.Path) })
	layout := &Layout{Sees: make([][]*tool.Destination, len(b.Targets))}
	for _, p := range places {
		d := &tool.Destination{Location: p.Location, Scope: b.Scope, Support: b.support, Renderer: b.Targets[p.serves[0]].Tool, Linkable: true}
		for _, i := range p.serves {
			t := b.Targets[i]
			if d.Serves = append(d.Serves, t.ID); t.Template != "" {
				d.Renderer = t.Tool
			}
			d.Linkable = d.Linkable && t.Symlinks
		}
		slices.Sort(d.Serves)
		for _, i := range p.readers {
			layout.Sees[i] = append(layout.Sees[i], d)
		}
		d.Dialect = tool.DialectOf(b.readersOf(p, places, roles), activation)
		layout.Destinations = append(layout.Destinations, d)
	}
	for i, t := range b.Targets {
		layout.explain(i, t, roles[i], activation)
	}
	return layout
}

// readersOf returns the tools whose needs a copy must meet: its own readers
// and, so that copies seen twice are identical, those of every copy tied to it.
func (b *builder) readersOf(start *place, places []*place, roles []Role) []*tool.Tool {
	reads := make([]bool, len(b.Targets))
	tied := []*place{start}
	for n := 0; n < len(tied); n++ {
		for _, i := range tied[n].readers {
			reads[i] = roles[i] == Want
		}
		for _, p := range places {
			if p.Kind == tool.Skills && !slices.Contains(tied, p) && slices.ContainsFunc(p.readers, func(i int) bool {
				return (roles[i] == Want || roles[i] == Shun) && slices.Contains(tied[n].readers, i)
			}) {
				tied = append(tied, p)
			}
		}
	}
	var readers []*tool.Tool
	for i, t := range b.Targets {
		if reads[i] {
			readers = append(readers, t.Tool)
		}
	}
	return readers
}

// explain notes what could not be had for one tool.
func (l *Layout) explain(i int, t *Target, role Role, activation skill.Activation) {
	var paths []string
	for _, at := range t.Locations {
		if slices.ContainsFunc(l.Sees[i], func(d *tool.Destination) bool { return d.Path == at.Path }) {
			paths = append(paths, at.Nominal)
		}
	}
	served := slices.IndexFunc(l.Sees[i], func(d *tool.Destination) bool { return slices.Contains(d.Serves, t.ID) })
	switch {
	case role == Shun && len(paths) > 0:
		l.notes = append(l.notes, sighting(Leak, t.ID, paths))
	case role != Want:
	case served < 0:
		l.unserved = append(l.unserved, i)
	default:
		if len(paths) > 1 {
			l.notes = append(l.notes, sighting(Duplicate, t.ID, paths))
		}
		if shortfall := t.Shortfall(activation, l.Sees[i][served].Kind); shortfall != "" {
			l.notes = append(l.notes, Note{Kind: Shortfall, Tool: t.ID, Message: t.ID + " " + shortfall})
		}
	}
}

func sighting(kind NoteKind, id string, paths []string) Note {
	message := id + " should not see it, but reads "
	if kind == Duplicate {
		message = id + " sees it more than once, in "
	}
	return Note{Kind: kind, Tool: id, Paths: paths, Message: message + strings.Join(paths, " and ")}
}

// rationed reports whether the skill goes anywhere as text.
func (l *Layout) rationed() bool {
	return slices.ContainsFunc(l.Destinations, func(d *tool.Destination) bool { return d.Kind != tool.Skills })
}

// ration decides who gets full text where everything is always in the prompt: in priority order, while the budget lasts.
func ration(rows []*Row) {
	var rationed []*Row
	for _, row := range rows {
		if row.Layout != nil && row.Layout.rationed() {
			rationed = append(rationed, row)
		}
	}
	// What must always apply comes before what is merely offered.
	offered := func(row *Row) int {
		if row.Entry.Activation == skill.Always {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(rationed, func(a, b *Row) int {
		return cmp.Or(cmp.Compare(offered(a), offered(b)), cmp.Compare(a.Entry.Priority, b.Entry.Priority))
	})
	spent := map[string]int{}
	for _, row := range rationed {
		s := row.Entry
		for _, d := range row.Layout.Destinations {
			size := s.TextBytes + len(s.Description)
			always := d.Renderer.AlwaysLoads(s.Activation, d.Kind)
			switch limit := d.Renderer.RulesDir.MaxChars; {
			case always && s.Activation == skill.Manual:
			case d.Kind == tool.Rules && limit > 0 && size > limit:
				row.note(Note{Kind: Shortfall, Tool: d.Renderer.ID, Message: d.Renderer.ID + " cuts a rule this long; it gets a line that points to the skill"})
			// A rule file for an always-on skill is what its author asked for, whatever its size.
			case !always || d.Kind == tool.Rules && d.Renderer.Format == tool.SkillDir:
				continue
			case spent[d.Path]+size <= d.MaxBytes:
				spent[d.Path] += size
				continue
			default:
				row.note(Note{Kind: Shortfall, Tool: d.Renderer.ID, Message: d.Renderer.ID + " has no room left for full text; it gets a line that points to the skill"})
			}
			row.brief = append(row.brief, d)
		}
	}
}
