package plan

import (
	"slices"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/tool"
)

// A command that names skills or tools leaves all others as they are, pending edits included.
// This file has the one exception: copies that were right until that command changed their surroundings.

// displaced reports whether a copy is unedited and has the skill as it is now, but was made
// for another share of an always-on budget or for other readers.
func (r *rowPlanner) displaced(before *disk.Item, slot tool.Slot) bool {
	if known, ok := r.Entry.Rendering(slot.Variant); ok && known.Sum == before.Sum {
		return false
	}
	at := *slot.At
	if at.Kind == tool.Skills {
		at.Dialect = tool.DialectOf(r.formerReaders(), r.Entry.Activation)
	}
	for _, former := range at.Renderer.Install(&r.Entry.Summary, &at, !slot.Brief) {
		if former.Key == slot.Key && former.Variant != slot.Variant {
			_, content, err := r.content(former, false)
			if err != nil || content.Sum != before.Sum {
				return false
			}
			found, err := r.Inspector.Look(before, nil)
			return err == nil && found.Holds(before)
		}
	}
	return false
}

func (r *rowPlanner) formerReaders() (readers []*tool.Tool) {
	for _, t := range r.Targets {
		if slices.ContainsFunc(r.recorded, func(it *disk.Item) bool { return slices.Contains(it.Tools, t.ID) }) {
			readers = append(readers, t.Tool)
		}
	}
	return readers
}

// leave keeps an unnamed tool's copy as it is, and records whom it serves now.
func (r *rowPlanner) leave(before *disk.Item, tools []string) {
	if !slices.Equal(before.Tools, tools) {
		after := *before
		after.Tools = tools
		if found, err := r.Inspector.Look(before, &after); err == nil && found.Holds(before) {
			r.add(disk.Compare(before, &after, found))
			return
		}
	}
	r.Current = append(r.Current, before)
}

// rebalance switches a skipped skill between full text and an index line, where others have taken its room or left some.
func (r *rowPlanner) rebalance() {
	if r.Layout == nil || !r.Layout.rationed() {
		return
	}
	var displaced []disk.Key
	for _, w := range r.slots() {
		if before := r.Record.Find(r.Name, w.Key); before != nil && w.At.Kind != tool.Skills && r.displaced(before, w.Slot) {
			displaced = append(displaced, w.Key)
		}
	}
	if r.shared = nil; displaced == nil {
		return
	}
	r.plan()
	// An index line comes and goes with the copy that it points to.
	r.Changes = slices.DeleteFunc(r.Changes, func(c disk.Change) bool {
		return !slices.Contains(displaced, c.Key) && placeOf(c.Item()) != r.support
	})
	if len(r.Problems) > 0 || slices.ContainsFunc(r.Changes, func(c disk.Change) bool { return c.Action == disk.Conflict || c.Force }) {
		r.Changes = nil
	}
}
