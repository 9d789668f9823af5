package manager

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/tree"
)

// eclipseNotes names each instructions file of the user's that a tool stops loading, because the plan creates one that it prefers.
func (p *planner) eclipseNotes(built *plan.Plan, changes []disk.Change) (notes []plan.Note) {
	if !p.Project {
		return nil
	}
	for _, t := range built.Targets {
		if t.RulesFile.Fallback == "" || !tree.Exists(p.places.Expand(t.Tool, t.RulesFile.Fallback)) {
			continue
		}
		if i := slices.IndexFunc(changes, func(c disk.Change) bool { return p.startsRulesFile(t, c) }); i >= 0 {
			message := fmt.Sprintf("%s loads %s only while there is no %s; put text that it needs in the new file", t.ID, t.RulesFile.Fallback, filepath.Base(changes[i].Path))
			notes = append(notes, plan.Note{Kind: plan.Info, Tool: t.ID, Message: message})
		}
	}
	return notes
}

// startsRulesFile reports whether a change creates the first of a tool's preferred instructions files.
func (p *planner) startsRulesFile(t *plan.Target, c disk.Change) bool {
	return c.Action == disk.Create && c.Part != "" && slices.ContainsFunc(t.RulesFile.Project, func(name string) bool { return p.places.Expand(t.Tool, name) == c.Path }) &&
		!slices.ContainsFunc(t.RulesFile.Project, func(name string) bool { return tree.Exists(p.places.Expand(t.Tool, name)) })
}
