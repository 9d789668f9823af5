package skill

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

func (r reader) readKeys() error {
	r.Description = cmp.Or(text.LF(r.Field("description").Text()), strings.Clone(firstParagraph(r.undescribedBody())))
	if r.Description == "" {
		return fault.At(PathOf(r.origin, r.BodyFile), 1, "the skill is empty").Next("write its description and instructions")
	}
	if name := cmp.Or(r.Field("display-name").Text(), r.Field("name").Text()); name != r.ID {
		r.DisplayName = name
	}
	r.Version = cmp.Or(r.Field("version").Text(), scalar(r.metadata("version")))
	r.Author = cmp.Or(r.Field("author").Text(), scalar(r.metadata("author")))
	if r.Tags = r.Field("tags").List(); r.Tags == nil {
		r.Tags = listOf(r.metadata("tags"))
	}
	r.Priority = DefaultPriority
	if priority, err := strconv.Atoi(r.Field("priority").Text()); err == nil {
		r.Priority = priority
	}
	r.Applicable = r.Field("applicable_tools").List()
	r.Related = r.Field("relatedSkills").List()
	r.Composite = strings.EqualFold(r.Field("skillType").Text(), "composite")
	r.Handler = r.Field("handler").Text()
	r.Tools = r.Field("tools").List()
	r.Guidance = r.Field("instructions").Text()
	r.Disabled = r.Field("enabled").Is(false)
	for _, system := range r.Field("os").List() {
		r.OS = append(r.OS, goosOf(system))
	}
	if requires := r.value("requires"); requires != nil {
		r.Requires = Requires{Bins: listOf(yamldoc.Get(requires, "bins")), Env: listOf(yamldoc.Get(requires, "env"))}
	}
	if r.DependsOnSkills() {
		r.Dependencies = r.Field("dependencies").List()
	}
	if err := r.readActivation(); err != nil {
		return err
	}
	if err := r.readInterface(); err != nil {
		return err
	}
	r.typeParameters()
	return nil
}

func (r reader) undescribedBody() string {
	if r.Field("description").Text() != "" {
		return ""
	}
	return r.Body
}

// DependsOnSkills reports whether `dependencies` names skills. In most public frontmatter it lists packages.
func (s *Skill) DependsOnSkills() bool {
	return s.Manifest.Field("dependencies") != nil || s.Field("handler") != nil || s.Field("skillType") != nil || s.Field("relatedSkills") != nil
}

func (s *Skill) value(key string) *yamldoc.Node {
	if f := s.Field(key); f != nil && !yamldoc.IsNull(f.Value) {
		return f.Value
	}
	return nil
}

func (s *Skill) metadata(key string) *yamldoc.Node { return yamldoc.Get(s.value("metadata"), key) }

func scalar(n *yamldoc.Node) string {
	if yamldoc.IsNull(n) {
		return ""
	}
	return strings.TrimSpace(n.Value)
}

func goosOf(system string) string {
	switch system = strings.ToLower(system); system {
	case "win32", "win":
		return "windows"
	case "macos", "mac", "osx":
		return "darwin"
	}
	return system
}

func (r reader) readActivation() error {
	r.Activation = Auto
	if r.Field("disable-model-invocation").Is(true) || r.Field("disableAutoInvoke").Is(true) {
		r.Activation = Manual
	}
	f := r.Field("activation")
	stated := Activation(strings.ToLower(f.Text()))
	switch {
	case stated == "" || stated == Auto && f.File == r.BodyFile:
	case slices.Contains([]Activation{Auto, Manual, Always, Glob}, stated):
		r.Activation = stated
	case f.Value.Kind == yamldoc.Scalar && !strings.Contains(string(stated), " "):
		// Prose or a mapping under this key is another dialect's, and is kept as written.
		names := []string{string(Auto), string(Manual), string(Always), string(Glob)}
		return r.errorAt(f, "unknown activation %q%s", f.Text(), text.DidYouMean(f.Text(), names)).Next("use auto, manual, always or glob")
	}
	if r.Activation == Glob {
		if r.Globs = r.Field("globs").List(); len(r.Globs) == 0 {
			return r.errorAt(f, "activation is glob, but there are no globs").Next(`add a key such as globs: ["**/*.go"]`)
		}
	}
	return nil
}

// readInterface reads what drives forms, render and run.
func (r reader) readInterface() (err error) {
	for _, item := range r.items("parameters") {
		p := Parameter{
			Name:        scalar(yamldoc.Get(item, "name")),
			Type:        strings.ToLower(scalar(yamldoc.Get(item, "type"))),
			Required:    spells(scalar(yamldoc.Get(item, "required")), true),
			Description: scalar(yamldoc.Get(item, "description")),
			Options:     listOf(cmp.Or(yamldoc.Get(item, "options"), yamldoc.Get(item, "enum"))),
			Line:        item.Line,
		}
		if p.Default, err = r.asJSON("parameters", yamldoc.Get(item, "default")); err != nil {
			return err
		}
		r.Parameters = append(r.Parameters, p)
	}
	for _, item := range r.items("examples") {
		output := cmp.Or(yamldoc.Get(item, "output"), yamldoc.Get(item, "action"))
		r.Examples = append(r.Examples, Example{Input: prose(cmp.Or(yamldoc.Get(item, "input"), item)), Output: prose(output)})
	}
	for _, item := range r.items("embeddedTools") {
		tool := EmbeddedTool{Name: scalar(yamldoc.Get(item, "name")), Description: scalar(yamldoc.Get(item, "description"))}
		if tool.InputSchema, err = r.asJSON("embeddedTools", yamldoc.Get(item, "inputSchema")); err != nil {
			return err
		}
		r.EmbeddedTools = append(r.EmbeddedTools, tool)
	}
	if r.OutputSchema, err = r.asJSON("output-schema", r.value("output-schema")); err != nil {
		return err
	}
	if r.InputSchema, err = r.asJSON("input-schema", r.value("input-schema")); err != nil || r.InputSchema != nil {
		return err
	}
	return r.readSchemaFile()
}

// typeParameters gives a parameter that states no type the one in the input schema, or else string.
func (r reader) typeParameters() {
	if len(r.Parameters) == 0 {
		return
	}
	var schema struct {
		Properties map[string]struct{ Type string }
	}
	_ = json.Unmarshal(r.InputSchema, &schema) // A property of another shape has no type to give.
	for i, p := range r.Parameters {
		r.Parameters[i].Type = cmp.Or(p.Type, schema.Properties[p.Name].Type, "string")
	}
}

func (r reader) readSchemaFile() error {
	stated := r.Field("schema_file")
	if stated.Text() == "" && r.Spelling != Manifest {
		return nil
	}
	f, err := r.load(path.Clean(cmp.Or(stated.Text(), SchemaFile)))
	switch {
	case err != nil || f == nil && stated.Text() == "":
		return err
	case f == nil:
		return r.errorAt(stated, "the schema file %s is not in the skill", stated.Text()).Next("add it, or remove schema_file")
	}
	schema := strings.TrimSpace(text.LF(text.Decode(f.Data)))
	if err := json.Unmarshal([]byte(schema), &r.InputSchema); err != nil {
		return fault.At(PathOf(r.origin, f.Path), 0, "invalid JSON: %w", err)
	}
	return nil
}

func (r reader) items(key string) []*yamldoc.Node {
	if list := r.value(key); list != nil && list.Kind == yamldoc.Sequence {
		return list.Content
	}
	return nil
}

func (r reader) asJSON(key string, n *yamldoc.Node) (json.RawMessage, error) {
	if yamldoc.IsNull(n) {
		return nil, nil
	}
	converted, err := yamldoc.JSON(n)
	if err != nil {
		return nil, r.errorAt(r.Field(key), "%s: %s", key, fault.From(err).Cause)
	}
	return converted, nil
}

// prose is a value as text; a structured one is spelt as JSON.
func prose(n *yamldoc.Node) string {
	if yamldoc.IsNull(n) || n.Kind == yamldoc.Scalar {
		return scalar(n)
	}
	converted, _ := yamldoc.JSON(n)
	return string(converted)
}
