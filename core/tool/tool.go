// Package tool describes an AI tool: where it reads skills, what it accepts,
// and the adapter that renders for it. The table itself is in package adapters.
package tool

import (
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
)

// Format is how a tool takes a skill.
type Format string

// The four formats.
const (
	SkillDir       Format = "skill-dir"
	RuleFile       Format = "rule-file"
	MergedMarkdown Format = "merged-markdown"
	ConfigEntry    Format = "config-entry"
)

// Tool is one row of the table. docs/adapters.md explains the keys.
type Tool struct {
	Version int      `yaml:"version" json:"-"`
	ID      string   `yaml:"id" json:"id"`
	Name    string   `yaml:"name" json:"name"`
	Aliases []string `yaml:"aliases" json:"aliases,omitempty"`
	// Convention marks a location that many tools read, rather than a tool.
	Convention bool     `yaml:"convention" json:"convention,omitempty"`
	Kind       string   `yaml:"kind" json:"kind,omitempty"`
	Status     string   `yaml:"status" json:"status,omitempty"`
	OS         []string `yaml:"os" json:"os,omitempty"`
	Format     Format   `yaml:"format" json:"format"`
	Evidence   string   `yaml:"evidence" json:"evidence,omitempty"`

	Global     string            `yaml:"global" json:"global,omitempty"`
	GlobalByOS map[string]string `yaml:"global_by_os" json:"global_by_os,omitempty"`
	Project    string            `yaml:"project" json:"project,omitempty"`
	AlsoReads  Paths             `yaml:"also_reads" json:"also_reads,omitzero"`
	// MayRead counts for leaks and duplicates, but is never relied on.
	MayRead    Paths    `yaml:"may_read" json:"may_read,omitzero"`
	Deprecated []string `yaml:"deprecated" json:"deprecated,omitempty"`
	Env        []Move   `yaml:"env" json:"env,omitempty"`
	XDG        bool     `yaml:"xdg" json:"xdg,omitempty"`
	Markers    Markers  `yaml:"detect" json:"detect,omitzero"`

	Symlinks   bool       `yaml:"symlinks" json:"symlinks,omitempty"`
	Nested     bool       `yaml:"nested" json:"nested,omitempty"`
	NameClash  string     `yaml:"name_clash" json:"name_clash,omitempty"`
	Enable     string     `yaml:"enable" json:"enable,omitempty"`
	ManualOnly Setting    `yaml:"manual_only" json:"manual_only,omitzero"`
	Keys       []string   `yaml:"frontmatter" json:"frontmatter,omitempty"`
	Limits     Limits     `yaml:"limits" json:"limits,omitzero"`
	RulesDir   RulesDir   `yaml:"rules_dir" json:"rules_dir,omitzero"`
	RulesFile  RulesFile  `yaml:"rules_file" json:"rules_file,omitzero"`
	Config     ConfigList `yaml:"config" json:"config,omitzero"`
	// Template is a text/template for the exported text.
	Template string `yaml:"template" json:"template,omitempty"`

	// Source is the adapter file that added or corrected the row, if any.
	Source  string `yaml:"-" json:"-"`
	Adapter `yaml:"-" json:"-"`
}

// Paths lists folders by scope.
type Paths struct {
	Global  []string `yaml:"global" json:"global,omitempty"`
	Project []string `yaml:"project" json:"project,omitempty"`
}

// Move is a variable that takes the place of a path prefix.
type Move struct {
	Name     string `yaml:"name" json:"name"`
	Replaces string `yaml:"replaces" json:"replaces"`
	// Exclusive means that the tool reads no other user-level folder while it is set.
	Exclusive bool `yaml:"exclusive" json:"exclusive,omitempty"`
}

// Markers are the signs that a tool is installed. Any one will do.
type Markers struct {
	Paths []string `yaml:"paths" json:"paths,omitempty"`
	// Ignore lists what other tools put in those paths.
	Ignore  []string `yaml:"ignore" json:"ignore,omitempty"`
	Project []string `yaml:"project" json:"project,omitempty"`
	Bins    []string `yaml:"bins" json:"bins,omitempty"`
	VSCode  []string `yaml:"vscode" json:"vscode,omitempty"`
}

// Setting is a value under a dotted key in a file of a skill: for SKILL.md, in its frontmatter.
type Setting struct {
	File string `yaml:"file" json:"file"`
	Key  string `yaml:"key" json:"key"`
	// Value is one line of YAML.
	Value string `yaml:"value" json:"value"`
}

// Limits is what a tool refuses or cuts. Zero means none is known.
type Limits struct {
	NameChars              int      `yaml:"name_chars" json:"name_chars,omitempty"`
	DescriptionChars       int      `yaml:"description_chars" json:"description_chars,omitempty"`
	ListedDescriptionChars int      `yaml:"listed_description_chars" json:"listed_description_chars,omitempty"`
	FrontmatterChars       int      `yaml:"frontmatter_chars" json:"frontmatter_chars,omitempty"`
	BodyBytes              int      `yaml:"body_bytes" json:"body_bytes,omitempty"`
	NameMatchesDir         bool     `yaml:"name_matches_dir" json:"name_matches_dir,omitempty"`
	ReservedNames          []string `yaml:"reserved_names" json:"reserved_names,omitempty"`
	// BuiltinSkills are listed beside a skill of the same name.
	BuiltinSkills []string `yaml:"builtin_skills" json:"builtin_skills,omitempty"`
	RefusedKeys   []string `yaml:"refused_keys" json:"refused_keys,omitempty"`
	// OneLineDescription is for a tool that reads frontmatter line by line.
	OneLineDescription bool `yaml:"one_line_description" json:"one_line_description,omitempty"`
	// ListingTokens estimates how much of a listing the tool shows, and Listing says what that rests on.
	ListingTokens int    `yaml:"listing_tokens" json:"listing_tokens,omitempty"`
	Listing       string `yaml:"listing" json:"listing,omitempty"`
	// NamesOnly is for a tool that lists no descriptions.
	NamesOnly bool `yaml:"names_only" json:"names_only,omitempty"`
}

// RulesDir is a folder of rule files.
type RulesDir struct {
	Global   string `yaml:"global" json:"global,omitempty"`
	Project  string `yaml:"project" json:"project,omitempty"`
	Ext      string `yaml:"ext" json:"ext,omitempty"`
	MaxChars int    `yaml:"max_chars" json:"max_chars,omitempty"`
	// Modes gives the header lines for each activation that the tool has.
	Modes map[string][]string `yaml:"modes" json:"modes,omitempty"`
	// Caveats says, by activation, where a mode does not hold.
	Caveats map[string]string `yaml:"caveats" json:"caveats,omitempty"`
	// MayRead lists further rule folders that the tool loads.
	MayRead Paths `yaml:"may_read" json:"may_read,omitzero"`
	// ReadOnly is for a folder that loads only after a further step, and is never written.
	ReadOnly bool `yaml:"read_only" json:"read_only,omitempty"`
}

// RulesFile lists the files that are always in the tool's prompt. The first project file is the one to write.
type RulesFile struct {
	Global  string   `yaml:"global" json:"global,omitempty"`
	Project []string `yaml:"project" json:"project,omitempty"`
	// Fallback is loaded in a project that has none of Project. It is never relied on.
	Fallback string `yaml:"fallback" json:"fallback,omitempty"`
	// HiddenBy lists the project files that the tool loads in place of the first of Project.
	HiddenBy []string `yaml:"hidden_by" json:"hidden_by,omitempty"`
	// GlobalByOS replaces Global on some systems.
	GlobalByOS map[string]string `yaml:"global_by_os" json:"global_by_os,omitempty"`
	// GlobalBytes caps the user-level file.
	GlobalBytes int `yaml:"global_bytes" json:"global_bytes,omitempty"`
}

// ConfigList is the list in a settings file that names what to load.
type ConfigList struct {
	Key string `yaml:"key" json:"key,omitempty"`
	// Entry spells an item; {path} stands for the file.
	Entry string `yaml:"entry" json:"entry,omitempty"`
}

// WellEvidenced reports whether the row comes from the tool itself, so that all it is said to read can be relied on.
func (t *Tool) WellEvidenced() bool {
	return t.Source != "" || slices.Contains([]string{"measured", "own-source", "own-docs"}, t.Evidence)
}

// Catalog is every known tool, in table order.
type Catalog []*Tool

// Find returns the tool with an id or alias, in any letter case.
func (c Catalog) Find(name string) (*Tool, error) {
	if t := c.Lookup(name); t != nil {
		return t, nil
	}
	var names []string
	for _, t := range c {
		names = append(append(names, t.ID), t.Aliases...)
	}
	return nil, fault.Usage("unknown tool %q%s", name, text.DidYouMean(name, names)).Next("skills-manager list-tools")
}

// Lookup is Find without the error.
func (c Catalog) Lookup(name string) *Tool {
	name = strings.ToLower(strings.TrimSpace(name))
	i := slices.IndexFunc(c, func(t *Tool) bool { return t.ID == name })
	if i < 0 {
		i = slices.IndexFunc(c, func(t *Tool) bool { return slices.Contains(t.Aliases, name) })
	}
	if i < 0 {
		return nil
	}
	return c[i]
}

// IDs returns the id of each tool.
func (c Catalog) IDs() []string {
	ids := make([]string, len(c))
	for i, t := range c {
		ids[i] = t.ID
	}
	return ids
}
