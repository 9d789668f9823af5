package manager

import (
	"maps"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/profiles"
)

// Grid is the plan of a stage, seen as skills by tools.
type Grid struct {
	// Preview is what applying the stage would do, without diffs.
	Preview *Outcome
	// Selection is the staged one. Staged is true when it differs from the saved one.
	Selection
	Staged    bool
	Available []GridProfile
	Tools     []GridTool
	// Rows has the user's skills by name, and then the bundled ones.
	Rows []GridRow
}

// GridProfile is a profile that can be made active.
type GridProfile struct {
	Name, Description string
	Active            bool
	Error             *fault.Error
}

// GridTool is a column. Skills counts those that are selected for it.
type GridTool struct {
	ID, Name string
	Detected bool
	Skills   int
}

// GridRow is a skill. One that is installed but in no library has only a name.
type GridRow struct {
	SkillInfo
	Cells []GridCell
}

// GridCell is one skill and one tool.
type GridCell struct {
	State plan.State
	// On is true when the skill is selected for the tool, and Locked when its own keys rule that out.
	On, Locked bool
	// Had is true when the tool has a copy of ours now.
	Had bool
}

// On reports whether the skill is selected for any tool.
func (r GridRow) On() bool {
	return slices.ContainsFunc(r.Cells, func(c GridCell) bool { return c.On })
}

// Locked reports whether no tool can get the skill.
func (r GridRow) Locked() bool {
	return !slices.ContainsFunc(r.Cells, func(c GridCell) bool { return !c.Locked })
}

// Grid previews a stage. Its Preview.Plan is what Apply expects for the stage's request.
func (m *Manager) Grid(stage Stage) (*Grid, error) {
	g := &Grid{}
	req := stage.Request(Mode{Preview: true, NoDiffs: true})
	var err error
	g.Preview, err = m.write("apply", req.Mode, func(s *session) error {
		p, before, err := s.prepare(req)
		if err != nil {
			return err
		}
		built := p.build()
		p.saveCache()
		g.Selection, g.Staged, g.Available = p.chosen, !p.chosen.equal(before), p.gridProfiles()
		p.fillGrid(g, built)
		return s.carryOut(p, built, built.Changes(), before, "")
	})
	return g, err
}

func (p *planner) gridProfiles() (all []GridProfile) {
	names := slices.DeleteFunc(slices.Sorted(slices.Values(p.ProfileNames())), func(name string) bool { return name == profiles.Default })
	for _, name := range slices.Compact(append([]string{profiles.Default}, names...)) {
		info := GridProfile{Name: name, Active: slices.Contains(p.chosen.Profiles, name)}
		if profile, err := p.Profile(name, p.tools); err != nil {
			info.Error = fault.From(err)
		} else {
			info.Description = profile.Description
		}
		all = append(all, info)
	}
	return all
}

func (p *planner) fillGrid(g *Grid, built *plan.Plan) {
	for _, t := range built.Targets {
		g.Tools = append(g.Tools, GridTool{ID: t.ID, Name: t.Name, Detected: t.Detected != ""})
	}
	var bundled []GridRow
	g.Rows = make([]GridRow, 0, len(built.Rows))
	for _, row := range built.Rows {
		r := GridRow{Cells: make([]GridCell, len(built.Targets))}
		if r.ID = row.Name; row.Entry != nil {
			r.SkillInfo = infoOf(row.Entry)
		}
		at := p.indexOf(row.Name)
		for i, t := range built.Targets {
			cell := GridCell{State: visibleState(built, row, i), On: row.Roles[i] == plan.Want, Had: p.has(row.Name, t.ID)}
			if cell.Locked = at < 0 || refusal(row.Entry, t.ID, p.verdicts[i][at]) != nil; cell.On {
				g.Tools[i].Skills++
			}
			r.Cells[i] = cell
		}
		if r.Layer == library.Bundled {
			bundled = append(bundled, r)
		} else {
			g.Rows = append(g.Rows, r)
		}
	}
	g.Rows = append(g.Rows, bundled...)
}

// visibleState looks past a change to the record alone, such as another tool joining or leaving a shared folder.
func visibleState(built *plan.Plan, row *plan.Row, target int) plan.State {
	state, id := built.State(row, target), built.Targets[target].ID
	serves := func(it *disk.Item) bool { return it != nil && slices.Contains(it.Tools, id) }
	matters := func(c disk.Change) bool {
		return serves(c.Before) != serves(c.After) || serves(c.After) && c.Action != disk.Note
	}
	if state == plan.Pending && !slices.ContainsFunc(row.Changes, matters) {
		return plan.Current
	}
	return state
}

// GridFilter narrows a grid's rows. Empty fields match all.
type GridFilter struct {
	// Words must each be part of the name, the description or a tag.
	Words, Tag, Layer string
	State             plan.State
}

// Filter returns the rows that match.
func (g *Grid) Filter(f GridFilter) []GridRow {
	words := strings.Fields(strings.ToLower(f.Words))
	return slices.DeleteFunc(slices.Clone(g.Rows), func(r GridRow) bool {
		if !r.matches(f.Tag, f.Layer) || f.State != "" && !slices.ContainsFunc(r.Cells, func(c GridCell) bool { return c.State == f.State }) {
			return true
		}
		if len(words) == 0 {
			return false
		}
		about := strings.ToLower(strings.Join(append([]string{r.ID, r.DisplayName, r.Description}, r.Tags...), " "))
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(about, word) })
	})
}

// GridFacets is what a grid can be filtered by.
type GridFacets struct {
	Tags []string
	// Layers counts the skills of each layer, and States those that have a cell in each state.
	Layers map[library.Layer]int
	States map[plan.State]int
}

// Facets sums up all rows.
func (g *Grid) Facets() GridFacets {
	facets := GridFacets{Layers: map[library.Layer]int{}, States: map[plan.State]int{}}
	tags := map[string]bool{}
	for _, r := range g.Rows {
		facets.Layers[r.Layer]++
		for _, tag := range r.Tags {
			tags[strings.ToLower(tag)] = true
		}
		for i, cell := range r.Cells {
			if !slices.ContainsFunc(r.Cells[:i], func(earlier GridCell) bool { return earlier.State == cell.State }) {
				facets.States[cell.State]++
			}
		}
	}
	facets.Tags = slices.Sorted(maps.Keys(tags))
	return facets
}
