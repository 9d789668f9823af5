package invoke

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
)

// parameters returns the inputs of a skill: those it declares, then the other properties of its input schema.
func parameters(s *skill.Skill) []skill.Parameter {
	all := slices.DeleteFunc(slices.Clone(s.Parameters), func(p skill.Parameter) bool { return p.Name == "" })
	for _, p := range SchemaParameters(objectSchema(s.InputSchema)) {
		if !slices.ContainsFunc(s.Parameters, func(declared skill.Parameter) bool { return declared.Name == p.Name }) {
			all = append(all, p)
		}
	}
	return all
}

// SchemaParameters returns the properties of a JSON Schema, required ones first.
func SchemaParameters(schema json.RawMessage) []skill.Parameter {
	root := parseShape(schema, 0)
	var required, optional []skill.Parameter
	for _, name := range slices.Sorted(maps.Keys(root.properties)) {
		property := root.properties[name]
		p := skill.Parameter{
			Name: name, Type: append(property.types, "any")[0], Description: property.description,
			Required: slices.Contains(root.required, name), Default: property.fallback, Options: property.options(),
		}
		if p.Required {
			required = append(required, p)
		} else {
			optional = append(optional, p)
		}
	}
	return append(required, optional...)
}

// objectSchema returns the schema of a JSON object. A handler whose schema is of another type,
// such as a string, takes that value under the key "input".
func objectSchema(schema json.RawMessage) json.RawMessage {
	keys := as[object](schema)
	switch kind := as[string](keys["type"]); {
	case kind == "object":
		return schema
	case kind != "":
		keys = object{"properties": encode(object{"input": schema})}
	case keys["properties"] == nil:
		keys = object{}
	}
	keys["type"] = encode("object")
	return encode(keys)
}

// InputSchema is the one schema that a skill's input must meet. What `parameters` says of a key
// wins over what the input schema says, and both kinds of `required` count.
func InputSchema(s *skill.Skill) json.RawMessage {
	schema := objectSchema(s.InputSchema)
	if len(s.Parameters) == 0 {
		return schema
	}
	root, properties := as[object](schema), object{}
	maps.Copy(properties, as[object](root["properties"]))
	required := as[[]string](root["required"])
	for _, p := range s.Parameters {
		if p.Name == "" {
			continue
		}
		property := object{}
		maps.Copy(property, as[object](properties[p.Name]))
		maps.Copy(property, parameterSchema(p))
		properties[p.Name] = encode(property)
		if p.Required && p.Default == nil && !slices.Contains(required, p.Name) {
			required = append(required, p.Name)
		}
	}
	root["properties"] = encode(properties)
	if len(required) > 0 {
		root["required"] = encode(required)
	}
	return encode(root)
}

func parameterSchema(p skill.Parameter) object {
	kind := jsonType(p.Type)
	reader, schema := shape{types: []string{kind}}, object{"type": encode(kind)}
	if p.Description != "" {
		schema["description"] = encode(p.Description)
	}
	if p.Default != nil {
		schema["default"] = reader.parse(plain(p.Default))
	}
	if kind == "array" && len(p.Options) > 0 {
		schema["items"] = encode(object{"enum": encode(p.Options)})
	} else if len(p.Options) > 0 {
		var options []json.RawMessage
		for _, option := range p.Options {
			options = append(options, reader.parse(option))
		}
		schema["enum"] = encode(options)
	}
	return schema
}

// jsonType names a parameter's type as JSON Schema does. Kinds of text, such as select and path, are strings.
func jsonType(declared string) string {
	switch declared {
	case "number", "float":
		return "number"
	case "integer", "int":
		return "integer"
	case "boolean", "bool":
		return "boolean"
	case "array", "list":
		return "array"
	case "object", "map":
		return "object"
	}
	return "string"
}

// complete adds the defaults to values and checks the result.
func (s *shape) complete(name string, values object) error {
	for key, property := range s.properties {
		if values[key] == nil && property.fallback != nil {
			values[key] = property.fallback
		}
	}
	if problems := s.checkKeys("", values); len(problems) > 0 {
		return fault.Usage("wrong input for %s: %s", name, text.List(problems, 10)).
			Next("see what it takes with `skills-manager show %s`", name)
	}
	return nil
}

// checkInput returns a call's JSON input with its defaults, or what is wrong with it.
func checkInput(name string, schema, input json.RawMessage) (json.RawMessage, error) {
	var values object
	if err := json.Unmarshal([]byte(cmp.Or(string(input), "{}")), &values); err != nil {
		if json.Valid(input) {
			return nil, fault.Usage("the input must be a JSON object").Next(`write it as {"key": "value"}`)
		}
		return nil, fault.Usage("the input is not JSON: %w", err).Next(`write it as {"key": "value"}`)
	}
	if values == nil {
		values = object{}
	}
	if err := parseShape(schema, 0).complete(name, values); err != nil {
		return nil, err
	}
	return encode(values), nil
}
