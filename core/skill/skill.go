// Package skill is the model of a skill, and the lenient readers of its three spellings.
package skill

import (
	"encoding/json"
	"slices"

	"github.com/skills-manager/skills-manager/core/tree"
)

// The names of the files that define a skill.
const (
	MainFile     = "SKILL.md"
	ManifestFile = "skill.yaml"
	PromptFile   = "prompt.md"
	SchemaFile   = "schema.json"
	SingleSuffix = ".SKILL.md"
)

// The limits on a skill's definition. Those on its files are in package tree.
const (
	MaxFrontmatterBytes = 256 << 10
	MaxDefinitionBytes  = 8 << 20
	// MaxDescriptionChars and MaxNameChars are what every client loads.
	MaxDescriptionChars = 1024
	MaxNameChars        = 64
)

// DefaultPriority is the priority of a skill that states none.
const DefaultPriority = 3

// Spelling is how a skill is laid out.
type Spelling string

// The three spellings.
const (
	Standard Spelling = "SKILL.md"
	Manifest Spelling = "skill.yaml"
	Single   Spelling = "single-file"
)

// Activation is when a tool gives a skill to the model.
type Activation string

// The activations.
const (
	Auto   Activation = "auto"
	Manual Activation = "manual"
	Always Activation = "always"
	Glob   Activation = "glob"
)

// Summary is all that listing, selection and placement need. It is cached, so that they read no skill.
type Summary struct {
	ID           string     `json:"name"`
	DisplayName  string     `json:"display_name,omitempty"`
	Description  string     `json:"description"`
	Version      string     `json:"version,omitempty"`
	Author       string     `json:"author,omitempty"`
	Tags         []string   `json:"tags,omitempty"`
	Spelling     Spelling   `json:"spelling"`
	Activation   Activation `json:"activation"`
	Globs        []string   `json:"globs,omitempty"`
	Priority     int        `json:"priority"`
	Applicable   []string   `json:"applicable_tools,omitempty"`
	Dependencies []string   `json:"dependencies,omitempty"`
	Related      []string   `json:"related_skills,omitempty"`
	// OS holds Go's names: linux, darwin, windows.
	OS       []string `json:"os,omitempty"`
	Disabled bool     `json:"disabled,omitempty"`
	Requires Requires `json:"requires,omitzero"`
	Handler  string   `json:"handler,omitempty"`
	// TextBytes and TextTokens measure the instructions.
	TextBytes  int `json:"-"`
	TextTokens int `json:"-"`
	// DescriptionTokens estimates the listed description.
	DescriptionTokens int `json:"-"`
	// HasResources is true when there are files beside the definition.
	HasResources bool `json:"-"`
}

// Requires is what a skill needs of the machine.
type Requires struct {
	Bins []string `json:"bins,omitempty"`
	Env  []string `json:"env,omitempty"`
}

// Skill is a skill in full.
type Skill struct {
	Summary
	Composite     bool            `json:"composite,omitempty"`
	Parameters    []Parameter     `json:"parameters,omitempty"`
	InputSchema   json.RawMessage `json:"input_schema,omitempty"`
	OutputSchema  json.RawMessage `json:"output_schema,omitempty"`
	Examples      []Example       `json:"examples,omitempty"`
	Guidance      string          `json:"guidance,omitempty"`
	Tools         []string        `json:"tools,omitempty"`
	EmbeddedTools []EmbeddedTool  `json:"embedded_tools,omitempty"`

	// Body is the text after the frontmatter, or the prompt file, as written.
	Body string `json:"-"`
	// BodyFile holds Body, which starts on BodyLine.
	BodyFile string `json:"-"`
	BodyLine int    `json:"-"`
	// Main is SKILL.md and Manifest is skill.yaml. One of them may be nil.
	Main     *Document `json:"-"`
	Manifest *Document `json:"-"`
	// Files is the whole source. Only the definition files are read: see tree.Tree.Load.
	Files tree.Tree `json:"-"`
	// Skipped is what the scan left out.
	Skipped []tree.Skipped `json:"-"`
}

// Parameter is one input that a skill declares.
type Parameter struct {
	Name        string `json:"name"`
	Type        string `json:"type"`
	Required    bool   `json:"required,omitempty"`
	Description string `json:"description,omitempty"`
	// Default is JSON, or nil when there is none.
	Default json.RawMessage `json:"default,omitempty"`
	Options []string        `json:"options,omitempty"`
	Line    int             `json:"-"`
}

// Example is an input and what comes of it.
type Example struct {
	Input  string `json:"input"`
	Output string `json:"output,omitempty"`
}

// EmbeddedTool is a tool that a skill declares.
type EmbeddedTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	InputSchema json.RawMessage `json:"inputSchema,omitempty"`
}

// Field returns a key from skill.yaml, else from the frontmatter, or nil. See Document.Field.
func (s *Skill) Field(key string) *Field {
	if f := s.Manifest.Field(key); f != nil {
		return f
	}
	return s.Main.Field(key)
}

// Resources is the skill's files without those that define it.
func (s *Skill) Resources() tree.Tree { return slices.DeleteFunc(slices.Clone(s.Files), s.defines) }

func (s *Skill) defines(f tree.File) bool {
	return f.Path == s.BodyFile || s.Manifest != nil && f.Path == s.Manifest.File
}
