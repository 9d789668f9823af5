package manager

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/skills-manager/skills-manager/core/collect"
	"github.com/skills-manager/skills-manager/core/diff"
	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
)

// CollectRequest says whose edits to bring back. Without skills, it is all.
type CollectRequest struct {
	Mode
	Skills []string
	// Prefer settles clashes: ours is the library and theirs the tool's copy.
	Prefer diff.Side
}

// Collected is the result of Collect.
type Collected struct {
	Edits []CollectedEdit `json:"skills"`
	*Outcome
}

// CollectedEdit is one edited copy.
type CollectedEdit struct {
	Name  string   `json:"name"`
	Path  string   `json:"path"`
	Tools []string `json:"tools"`
	// Files are those that were edited or added. A rule or a section has none.
	Files []string `json:"files,omitempty"`
	// Merged is false if the copy was left as it is.
	Merged    bool            `json:"merged"`
	Conflicts []diff.Conflict `json:"conflicts,omitempty"`
}

// collecting is one run of Collect.
type collecting struct {
	*session
	p      *planner
	prefer diff.Side
	result *Collected
	// merged says, for each edited copy, whether the library has its edit now.
	merged map[disk.Key]bool
}

// Collect merges the edits made in tools' folders into the library, and brings every copy of those skills up to date.
func (m *Manager) Collect(ctx context.Context, req CollectRequest) (Collected, error) {
	result := Collected{Edits: []CollectedEdit{}}
	var err error
	result.Outcome, err = m.write(commandLine("collect", req.Skills, nil), req.Mode, func(s *session) error {
		p, _, err := s.prepare(ApplyRequest{})
		if err != nil {
			return err
		}
		if err := p.name(req.Skills, nil, false); err != nil {
			return err
		}
		c := &collecting{session: s, p: p, prefer: req.Prefer, result: &result, merged: map[disk.Key]bool{}}
		edits := c.findEdits()
		if len(edits) == 0 {
			return nil
		}
		digests := collect.Bases{}.Missing(slices.Concat(slices.Collect(maps.Values(edits))...))
		bases := collect.Bases(s.written().Find(s.Scope.Hashing(), digests))
		var changed []string
		for _, row := range p.build().Rows {
			if len(edits[row.Name]) == 0 {
				continue
			}
			bases.Recover(ctx, row, edits[row.Name], s.Scope.Hashing())
			if err := c.mergeSkill(row, edits[row.Name], bases); err != nil {
				s.outcome.fail(row.Name, err)
			} else if slices.ContainsFunc(edits[row.Name], func(e collect.Edit) bool { return c.merged[e.Item.Key] }) {
				changed = append(changed, row.Name)
			}
		}
		return c.spread(changed)
	})
	return result, err
}

// findEdits returns the edited copies of each skill.
func (c *collecting) findEdits() map[string][]collect.Edit {
	items := slices.DeleteFunc(c.p.record.Items(), func(it *disk.Item) bool {
		return it.Kind == disk.Link || it.Kind == disk.Entry || c.p.skills != nil && !slices.Contains(c.p.skills, it.Skill)
	})
	inspector := disk.NewInspector(c.Scope.Hashing(), nil)
	defer inspector.Close()
	states, errs := make([]disk.State, len(items)), make([]error, len(items))
	parallel.Each(len(items), func(i int) { states[i], errs[i] = inspector.Look(items[i], nil) })
	edits := map[string][]collect.Edit{}
	for i, it := range items {
		if errs[i] != nil {
			c.outcome.fail(it.Skill, errs[i])
			continue
		}
		files, deleted, left := collect.Changed(it, states[i])
		for _, name := range deleted {
			c.outcome.note(it.Skill, "%s was deleted in a tool; to delete it for good, delete it in the library", name)
		}
		if left != nil {
			c.outcome.note(it.Skill, "hidden files, links and oversized files are not collected from %s: %s", it.Path, text.List(left, 3))
		}
		if len(files) > 0 {
			edits[it.Skill] = append(edits[it.Skill], collect.Edit{Item: it, Tool: c.speaker(it), Files: files})
		}
	}
	return edits
}

// speaker is the tool whose spelling a copy has.
func (c *collecting) speaker(it *disk.Item) (first *tool.Tool) {
	for _, id := range it.Tools {
		t := c.p.tools.Lookup(id)
		if first = cmp.Or(first, t); t != nil && it.Kind == disk.Folder && t.ManualOnly.File != "" {
			return t
		}
	}
	return cmp.Or(first, &tool.Tool{})
}

// mergeSkill merges each copy's edit in turn. One that clashes stays in its tool, so that nothing is lost.
func (c *collecting) mergeSkill(row *plan.Row, edits []collect.Edit, bases collect.Bases) error {
	current, l, err := c.sourceOf(row, edits)
	if err != nil {
		return err
	}
	old, first := current.Files, len(c.result.Edits)
	for _, edit := range edits {
		edit.Bases = bases
		next, conflicts, err := edit.Into(current, c.prefer)
		if err == nil && len(conflicts) > 0 && c.prefer == diff.Neither {
			err = fault.At(edit.Item.Path, 0, "its edit clashes with the library's %s, so both stay as they are", row.Name).
				Next("choose a side with `%s` (the library, which you can edit first) or --theirs (this copy)", c.Command("collect "+row.Name+" --ours"))
		}
		if c.merged[edit.Item.Key] = err == nil; err == nil {
			current = next
		} else {
			c.outcome.fail(row.Name, fault.In(edit.Item.Path, err))
		}
		report := CollectedEdit{Name: row.Name, Path: edit.Item.Path, Tools: edit.Item.Tools, Merged: err == nil, Conflicts: conflicts}
		for _, f := range edit.Files {
			if f.Path != "" {
				report.Files = append(report.Files, f.Path)
			}
		}
		c.result.Edits = append(c.result.Edits, report)
	}
	if !slices.ContainsFunc(c.result.Edits[first:], func(e CollectedEdit) bool { return e.Merged }) {
		return nil
	}
	if err = c.save(l, row.Name, old, current.Files); err != nil {
		c.result.Edits = c.result.Edits[:first]
	}
	return err
}

// sourceOf returns the skill to merge into, and the library that gets the result.
func (c *collecting) sourceOf(row *plan.Row, edits []collect.Edit) (*skill.Skill, *library.Library, error) {
	top, err := c.p.writable("")
	if err != nil {
		return nil, nil, err
	}
	if row.Entry != nil {
		if row.Entry.Library.Layer != library.Bundled {
			top = row.Entry.Library
		}
		s, err := row.Entry.Load()
		return s, top, err
	}
	// The skill has left the library, and the copy is all there is.
	it := edits[0].Item
	if it.Kind != disk.Folder {
		return nil, nil, fault.At(it.Path, 0, "%s is in no library now", row.Name).Next("%s", c.Command("import "+it.Path))
	}
	s, err := skill.Location{Name: row.Name, Path: it.Path}.Load(it.Path)
	if err == nil {
		s.Files = slices.DeleteFunc(s.Files, func(f tree.File) bool {
			_, written := it.Files.Find(f.Path)
			return !written
		})
	}
	return s, top, err
}

func (c *collecting) save(l *library.Library, id string, old, files tree.Tree) error {
	changes, err := replaceSkill(l, id, old, files)
	if err != nil {
		return err
	}
	if err = c.edit(changes...); c.Preview && len(changes) == 1 && l.Find(id) != nil && l.Find(id).Spelling != skill.Single {
		c.pretended[l.Find(id).Path] = files
	}
	return err
}

// spread applies the skills, and replaces the copies whose edits the library has now.
func (c *collecting) spread(skills []string) error {
	if len(skills) == 0 {
		return nil
	}
	p, before, err := c.prepare(ApplyRequest{})
	if err != nil {
		return err
	}
	p.skills = skills
	built := p.build()
	for _, row := range built.Rows {
		row.Changes = slices.DeleteFunc(row.Changes, func(change disk.Change) bool {
			merged, edited := c.merged[change.Key]
			return edited && !merged
		})
		for i, change := range row.Changes {
			if change.Action == disk.Conflict && c.merged[change.Key] {
				row.Changes[i] = change.Forced()
			}
		}
	}
	return c.carryOut(p, built, built.Changes(), before, "")
}
