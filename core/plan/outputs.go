package plan

import (
	"slices"

	"github.com/skills-manager/skills-manager/core/tool"
)

// Rendered is what one slot of a skill comes to.
type Rendered struct {
	tool.Slot
	tool.Output
}

// Outputs renders a skill for each place of its layout, leaving out supporting copies and what it shares with other skills.
func (r *Row) Outputs() ([]Rendered, error) {
	if r.Layout == nil {
		return nil, nil
	}
	s, err := r.Entry.Load()
	if err != nil {
		return nil, err
	}
	var all []Rendered
	for _, d := range r.Layout.Destinations {
		for _, slot := range d.Renderer.Install(&r.Entry.Summary, d, slices.Contains(r.brief, d)) {
			if slot.Shared || slot.Support {
				continue
			}
			out, err := d.Renderer.Export(s, slot)
			if err != nil {
				return nil, err
			}
			all = append(all, Rendered{slot, out})
		}
	}
	return all, nil
}
