package plan

import (
	"slices"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/tool"
)

// planCommon plans the items that serve all skills of a tool. One is wanted as long as the tool has any skill.
func (b *builder) planCommon() *Row {
	r := rowPlanner{builder: b, Row: &Row{recorded: b.Record.Skills[""]}}
	var slots []tool.Slot
	for _, row := range b.Rows {
		for _, slot := range row.shared {
			if b.inScope(slot.At.Serves) && !slices.ContainsFunc(slots, func(s tool.Slot) bool { return s.Key == slot.Key }) {
				slots = append(slots, slot)
			}
		}
	}
	for _, slot := range slots {
		want := &disk.Item{Key: slot.Key, Kind: slot.Kind, Tools: slot.At.Serves, Content: disk.Single([]byte(slot.Part), b.Record.Hashing())}
		before := b.Record.Find("", slot.Key)
		found, err := b.Inspector.Look(before, want)
		if change := disk.Compare(before, want, found); err != nil {
			r.fail(err, want.Tools...)
		} else if change.Action != disk.Keep {
			r.add(change)
		}
	}
	for _, it := range r.recorded {
		replaced := slices.ContainsFunc(slots, func(s tool.Slot) bool { return s.Key != it.Key && slices.Equal(s.At.Serves, it.Tools) })
		if slices.ContainsFunc(slots, func(s tool.Slot) bool { return s.Key == it.Key }) || !b.inScope(it.Tools) || !replaced && b.keepsSkills(it.Tools) {
			continue
		}
		if change, _, err := b.removal(it); err != nil {
			r.fail(err, it.Tools...)
		} else {
			r.add(change)
		}
	}
	return r.Row
}

// keepsSkills reports whether any of some tools has a skill once the plan is carried out.
func (b *builder) keepsSkills(tools []string) bool {
	serves := func(it *disk.Item) bool {
		return it != nil && it.Kind == disk.Section && slices.ContainsFunc(it.Tools, func(id string) bool { return slices.Contains(tools, id) })
	}
	return slices.ContainsFunc(b.Rows, func(row *Row) bool {
		return row.Skip && slices.ContainsFunc(row.recorded, serves) || slices.ContainsFunc(row.Current, serves) ||
			slices.ContainsFunc(row.Changes, func(c disk.Change) bool { return serves(c.After) || c.Action == disk.Conflict && serves(c.Before) })
	})
}
