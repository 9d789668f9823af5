package main

import (
	"encoding/json"
	"reflect"

	"github.com/skills-manager/skills-manager/core/tool"
)

// schema is the part of JSON Schema that describes a Go struct.
type schema struct {
	Dialect    string             `json:"$schema,omitempty"`
	Title      string             `json:"title,omitempty"`
	Type       []string           `json:"type"`
	Enum       []tool.Format      `json:"enum,omitempty"`
	Items      *schema            `json:"items,omitempty"`
	Properties map[string]*schema `json:"properties,omitempty"`
	// Additional is false, or the schema of a map's values.
	Additional json.RawMessage `json:"additionalProperties,omitempty"`
}

// adapterSchema follows from the type that adapter files are read into.
func adapterSchema() string {
	root := schemaOf(reflect.TypeFor[tool.Tool]())
	root.Dialect, root.Title = "https://json-schema.org/draft/2020-12/schema", "skills-manager adapter"
	root.Properties["$schema"] = schemaOf(reflect.TypeFor[string]())
	root.Properties["format"].Enum = []tool.Format{tool.SkillDir, tool.RuleFile, tool.MergedMarkdown, tool.ConfigEntry}
	data, _ := json.MarshalIndent(root, "", "  ")
	return string(data) + "\n"
}

func schemaOf(t reflect.Type) *schema {
	switch t.Kind() {
	case reflect.Bool:
		return &schema{Type: []string{"boolean"}}
	case reflect.Int:
		return &schema{Type: []string{"integer"}}
	case reflect.Slice:
		return &schema{Type: []string{"array", "string"}, Items: schemaOf(t.Elem())}
	case reflect.Map:
		values, _ := json.Marshal(schemaOf(t.Elem()))
		return &schema{Type: []string{"object"}, Additional: values}
	case reflect.Struct:
		s := &schema{Type: []string{"object"}, Properties: map[string]*schema{}, Additional: json.RawMessage("false")}
		for field := range t.Fields() {
			if key := field.Tag.Get("yaml"); key != "-" {
				s.Properties[key] = schemaOf(field.Type)
			}
		}
		return s
	}
	return &schema{Type: []string{"string"}}
}
