package check

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

var (
	schemaTypes    = []string{"string", "number", "integer", "boolean", "array", "object", "null"}
	parameterTypes = []string{
		"string", "number", "integer", "boolean", "array", "object",
		"float", "int", "bool", "list", "map", "text", "path", "file", "select", "enum",
	}
)

func (s *subject) checkInterface() {
	declared := s.skill.Field("parameters")
	if declared != nil && !yamldoc.IsNull(declared.Value) && declared.Value.Kind != yamldoc.Sequence {
		s.add(invalidParameter, s.at(declared), "parameters is not a list").next("write one `- {name: NAME, type: string}` a parameter")
	}
	seen := map[string]bool{}
	for i, p := range s.skill.Parameters {
		problem := parameterProblem(p, declared.Value.Content[i])
		if problem == "" && seen[p.Name] {
			problem = p.Name + " is declared twice"
		}
		if problem != "" {
			s.add(invalidParameter, place{declared.File, p.Line}, "%s", problem)
		}
		seen[p.Name] = true
	}

	if inline := s.skill.Field("input-schema"); inline != nil && !yamldoc.IsNull(inline.Value) {
		s.checkInlineSchema(s.at(inline), s.skill.InputSchema)
	} else if s.skill.InputSchema != nil {
		s.checkSchema(place{path.Clean(cmp.Or(s.skill.Field("schema_file").Text(), skill.SchemaFile)), 1}, s.skill.InputSchema)
	}
	s.checkInlineSchema(s.at(s.skill.Field("output-schema")), s.skill.OutputSchema)
	for _, tool := range s.skill.EmbeddedTools {
		s.checkInlineSchema(s.at(s.skill.Field("embeddedTools")), tool.InputSchema)
	}
}

func parameterProblem(p skill.Parameter, declared *yamldoc.Node) string {
	unusable := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.", r)
	}
	required := &skill.Field{Value: yamldoc.Get(declared, "required")}
	fallback := string(p.Default)
	_ = json.Unmarshal(p.Default, &fallback) // Only a string has quotes to lose.
	switch {
	case p.Name == "":
		return "a parameter has no name"
	case strings.ContainsFunc(p.Name, unusable):
		return fmt.Sprintf("the name %q may hold only letters, digits, _, - and .", p.Name)
	case !slices.Contains(parameterTypes, p.Type):
		return fmt.Sprintf("%s has the unknown type %q%s", p.Name, p.Type, text.DidYouMean(p.Type, parameterTypes))
	case required.Text() != "" && !required.Is(true) && !required.Is(false):
		return fmt.Sprintf("required must be true or false for %s", p.Name)
	case (p.Type == "select" || p.Type == "enum") && len(p.Options) == 0:
		return p.Name + " has no options to choose from"
	case p.Default == nil:
		return ""
	case !fits(fallback, p.Type):
		return fmt.Sprintf("the default of %s, %s, is not of type %s", p.Name, p.Default, p.Type)
	case len(p.Options) > 0 && p.Default[0] != '[' && !slices.Contains(p.Options, fallback):
		return fmt.Sprintf("the default of %s, %s, is not one of its options", p.Name, p.Default)
	}
	return ""
}

func fits(value, kind string) bool {
	number, err := strconv.ParseFloat(value, 64)
	switch kind {
	case "number", "float":
		return err == nil
	case "integer", "int":
		return err == nil && number == math.Trunc(number)
	case "boolean", "bool":
		return strings.EqualFold(value, "true") || strings.EqualFold(value, "false")
	case "object", "map":
		return strings.HasPrefix(value, "{")
	}
	return true
}

// checkInlineSchema passes over the free-form maps that many published skills keep under these keys.
func (s *subject) checkInlineSchema(at place, schema json.RawMessage) {
	var claims struct {
		Type string `json:"type"`
	}
	if json.Unmarshal(schema, &claims) == nil && claims.Type != "" {
		s.checkSchema(at, schema)
	}
}

func (s *subject) checkSchema(at place, schema json.RawMessage) {
	var root jsonSchema
	if err := json.Unmarshal(schema, &root); err != nil {
		s.add(invalidSchema, at, "%s", schemaError(err))
	} else if problem := root.problem("the schema"); problem != "" {
		s.add(invalidSchema, at, "%s", problem)
	}
}

// jsonSchema is the keywords whose form is checked. Decoding checks most of them.
type jsonSchema struct {
	Type       json.RawMessage            `json:"type"`
	Properties map[string]json.RawMessage `json:"properties"`
	Items      json.RawMessage            `json:"items"`
	Required   []string                   `json:"required"`
	Enum       []json.RawMessage          `json:"enum"`
	Minimum    float64                    `json:"minimum"`
	Maximum    float64                    `json:"maximum"`
	Additional json.RawMessage            `json:"additionalProperties"`
	Patterns   json.RawMessage            `json:"patternProperties"`
}

const maxSchemaDepth = 16

func (j jsonSchema) problem(name string) string {
	types := []string{""}
	if j.Type == nil {
		types = nil
	} else if json.Unmarshal(j.Type, &types[0]) != nil && json.Unmarshal(j.Type, &types) != nil {
		return "the type of " + name + " is not a name or a list of names"
	}
	for _, kind := range types {
		if !slices.Contains(schemaTypes, kind) {
			return fmt.Sprintf("%s has the unknown type %q%s", name, kind, text.DidYouMean(kind, schemaTypes))
		}
	}
	for _, key := range j.Required {
		if j.Properties[key] == nil && string(j.Additional) == "false" && j.Patterns == nil {
			return fmt.Sprintf("%s requires %q, which it does not allow", name, key)
		}
	}
	children := map[string]json.RawMessage{}
	maps.Copy(children, j.Properties)
	if len(j.Items) > 0 && j.Items[0] != '[' {
		children["items"] = j.Items
	}
	for _, key := range slices.Sorted(maps.Keys(children)) {
		var child jsonSchema
		raw, where := children[key], strings.TrimPrefix(name+"."+key, "the schema.")
		if string(raw) == "true" || string(raw) == "false" || strings.Count(where, ".") > maxSchemaDepth {
			continue
		}
		if err := json.Unmarshal(raw, &child); err != nil {
			return where + ": " + schemaError(err)
		}
		if problem := child.problem(where); problem != "" {
			return problem
		}
	}
	return ""
}

func schemaError(err error) string {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Sprintf("the keyword %s cannot be of type %s", wrong.Field, wrong.Value)
	}
	return "a schema must be a JSON object"
}
