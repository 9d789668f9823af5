package tool

import (
	"fmt"
	"slices"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Adapter is how one tool is detected, and how a skill is exported, installed and removed for it. It writes nothing.
type Adapter interface {
	// Detect returns the sign that the tool is installed, or "".
	Detect(probe *Probe) string
	// Export renders a skill for a slot.
	Export(s *skill.Skill, slot Slot) (Output, error)
	// Install says what a skill needs at a destination. It reads no skill, so that an unchanged apply need not.
	Install(s *skill.Summary, at *Destination, brief bool) []Slot
	// Remove returns the change that takes an item away.
	Remove(it *disk.Item, found disk.State) disk.Change
}

// Probe is what detection looks at.
type Probe struct {
	*Scope
	// Ours reports a path that exists only because we made it.
	Ours func(path string) bool
	// Extensions lists the folders of the installed editor extensions. Detection fills it in.
	Extensions []string
}

// Destination is a location that placement chose, and who reads it.
type Destination struct {
	Location
	Scope *Scope
	// Support is the real path of the scope's SupportDir.
	Support string
	// Renderer is the tool whose adapter writes here.
	Renderer *Tool
	// Serves lists the tools that get the skill this way.
	Serves  []string
	Dialect Dialect
	// Linkable is true when every reader follows links.
	Linkable bool
}

// Slot is one thing to write.
type Slot struct {
	disk.Key
	Kind disk.Kind
	// Variant names the rendering: one skill and one variant give one output.
	Variant string
	// Shared is true for an item that serves every skill at the destination.
	Shared bool
	// Support is true for the copy that keeps a rule's files reachable.
	Support bool
	// Brief asks for an index line in place of the full text.
	Brief bool
	At    *Destination
}

// Output is a rendered skill. Digests are not filled in.
type Output struct {
	Files tree.Tree
	// Verbatim is true when the files are exactly the source's.
	Verbatim bool
	// Repairs and Notes are for the preview.
	Repairs, Notes []string
}

// Dialect is what the readers of a skill folder need beyond the standard.
type Dialect struct {
	Settings           []Setting
	RefusedKeys        []string
	OneLineDescription bool
	// Key is the same for equal dialects, and empty for the standard.
	Key string
}

// DialectOf combines the needs of some tools.
func DialectOf(readers []*Tool, activation skill.Activation) Dialect {
	var d Dialect
	for _, t := range readers {
		if activation == skill.Manual && t.ManualOnly.File != "" && !slices.Contains(d.Settings, t.ManualOnly) {
			d.Settings = append(d.Settings, t.ManualOnly)
		}
		d.RefusedKeys = append(d.RefusedKeys, t.Limits.RefusedKeys...)
		d.OneLineDescription = d.OneLineDescription || t.Limits.OneLineDescription
	}
	if len(d.Settings)+len(d.RefusedKeys) > 0 || d.OneLineDescription {
		d.Key = fmt.Sprint(d.Settings, d.RefusedKeys, d.OneLineDescription)
	}
	return d
}

// Shortfall says what a tool gets at a kind of location instead of an activation that it cannot express, or "".
func (t *Tool) Shortfall(activation skill.Activation, kind LocationKind) string {
	_, hasMode := t.RulesDir.Modes[string(activation)]
	switch {
	case kind == Skills && activation == skill.Manual && t.ManualOnly.File == "":
		return "cannot keep a skill manual-only; the model may also pick it"
	case kind == Skills && (activation == skill.Always || activation == skill.Glob):
		return fmt.Sprintf("has no %s rules here; it gets a skill that the model picks by its description", activation)
	case kind == Rules && hasMode:
		return t.RulesDir.Caveats[string(activation)]
	case kind == Skills || activation == skill.Always:
		return ""
	case activation == skill.Manual:
		return "cannot keep a skill manual-only; it gets a line that points to it"
	}
	return "cannot load a skill on demand; the text is always in the prompt"
}

// AlwaysLoads reports whether a skill's whole text is in every prompt at a kind of location.
func (t *Tool) AlwaysLoads(activation skill.Activation, kind LocationKind) bool {
	_, hasMode := t.RulesDir.Modes[string(activation)]
	return kind != Skills && (kind != Rules || activation == skill.Always || !hasMode)
}
