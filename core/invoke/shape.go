// Package invoke calls skills: it checks their input, fills in their placeholders and runs their handlers.
package invoke

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/skills-manager/skills-manager/core/text"
)

// maxNesting is how deep a schema is followed.
const maxNesting = 16

// object is a JSON object whose values keep their spelling.
type object = map[string]json.RawMessage

// shape is the part of JSON Schema that input is checked against.
type shape struct {
	types            []string
	description      string
	enum             []json.RawMessage
	fallback         json.RawMessage
	minimum, maximum *float64
	items            *shape
	properties       map[string]*shape
	required         []string
	closed           bool
}

// parseShape reads what it understands of a schema. Many skills hold free-form maps there, which constrain nothing.
func parseShape(schema json.RawMessage, depth int) *shape {
	keys := as[object](schema)
	if depth > maxNesting {
		keys = nil
	}
	s := &shape{
		types:       as[[]string](keys["type"]),
		description: as[string](keys["description"]),
		enum:        as[[]json.RawMessage](keys["enum"]),
		minimum:     as[*float64](keys["minimum"]),
		maximum:     as[*float64](keys["maximum"]),
		required:    as[[]string](keys["required"]),
		closed:      string(keys["additionalProperties"]) == "false" && keys["patternProperties"] == nil,
		properties:  map[string]*shape{},
	}
	if single := as[string](keys["type"]); single != "" {
		s.types = []string{single}
	}
	// Generated schemas give null as the default of every optional key.
	if typeOf(keys["default"]) != "null" {
		s.fallback = keys["default"]
	}
	if keys["items"] != nil {
		s.items = parseShape(keys["items"], depth+1)
	}
	for name, property := range as[object](keys["properties"]) {
		s.properties[name] = parseShape(property, depth+1)
	}
	return s
}

// as decodes JSON, or returns the zero value if it is of another type.
func as[T any](raw json.RawMessage) T {
	var value, zero T
	if json.Unmarshal(raw, &value) != nil {
		return zero
	}
	return value
}

// encode spells values that always have a JSON form, leaving <, > and & as they are.
func encode(value any) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes())
}

// plain is a value as it reads in prose: a string without its quotes.
func plain(value json.RawMessage) string {
	if typeOf(value) == "string" {
		return as[string](value)
	}
	return string(value)
}

func typeOf(value json.RawMessage) string {
	if len(value) == 0 {
		return "null"
	}
	switch value[0] {
	case '"':
		return "string"
	case '{':
		return "object"
	case '[':
		return "array"
	case 't', 'f':
		return "boolean"
	case 'n':
		return "null"
	}
	return "number"
}

// number reads a JSON number. One that is too large is infinite, and so past any bound.
func number(value json.RawMessage) float64 {
	n, _ := strconv.ParseFloat(string(value), 64)
	return n
}

func isType(value json.RawMessage, want string) bool {
	switch want {
	case "integer":
		return typeOf(value) == "number" && number(value) == math.Trunc(number(value))
	case "string", "object", "array", "boolean", "null", "number":
		return typeOf(value) == want
	}
	return true
}

func (s *shape) allows(value json.RawMessage) bool {
	return len(s.types) == 0 || slices.ContainsFunc(s.types, func(want string) bool { return isType(value, want) })
}

// check returns what is wrong with the value at a path.
func (s *shape) check(path string, value json.RawMessage) (problems []string) {
	wrong := func(want string) []string {
		return []string{fmt.Sprintf("%s must be %s, not %s", path, want, text.Cut(string(value), 60))}
	}
	same := func(option json.RawMessage) bool { return reflect.DeepEqual(as[any](option), as[any](value)) }
	switch kind := typeOf(value); {
	case !s.allows(value):
		return wrong("of type " + strings.Join(s.types, " or "))
	case len(s.enum) > 0 && !slices.ContainsFunc(s.enum, same):
		return wrong("one of " + text.List(s.options(), 20))
	case kind == "number" && s.minimum != nil && number(value) < *s.minimum:
		return wrong(fmt.Sprint("at least ", *s.minimum))
	case kind == "number" && s.maximum != nil && number(value) > *s.maximum:
		return wrong(fmt.Sprint("at most ", *s.maximum))
	case kind == "object":
		return s.checkKeys(path+".", as[object](value))
	case kind == "array" && s.items != nil:
		for i, item := range as[[]json.RawMessage](value) {
			problems = append(problems, s.items.check(fmt.Sprintf("%s[%d]", path, i), item)...)
		}
	}
	return problems
}

func (s *shape) checkKeys(prefix string, values object) (problems []string) {
	for _, name := range s.required {
		if values[name] == nil {
			problems = append(problems, prefix+name+" is required")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if property := s.properties[name]; property != nil {
			problems = append(problems, property.check(prefix+name, values[name])...)
		} else if s.closed {
			problems = append(problems, prefix+text.Cut(name, 60)+" is not declared")
		}
	}
	return problems
}

func (s *shape) options() []string {
	var options []string
	for _, option := range s.enum {
		options = append(options, plain(option))
	}
	return options
}

// parse reads a value that was typed as text. What fits no declared type stays a string, for check to refuse.
func (s *shape) parse(typed string) json.RawMessage {
	literal := json.RawMessage(strings.TrimSpace(typed))
	switch {
	case slices.Contains(s.types, "string"):
	case slices.Contains(s.types, "boolean") && slices.Contains([]string{"true", "false"}, strings.ToLower(string(literal))):
		return bytes.ToLower(literal)
	case json.Valid(literal) && s.allows(literal) && (len(s.types) > 0 || slices.ContainsFunc(s.enum, func(o json.RawMessage) bool { return bytes.Equal(o, literal) })):
		return literal
	case slices.Contains(s.types, "array") && !bytes.HasPrefix(literal, []byte("[")):
		items, each := []json.RawMessage{}, s.items
		if each == nil {
			each = &shape{}
		}
		for _, item := range text.SplitList(typed) {
			items = append(items, each.parse(item))
		}
		return encode(items)
	}
	return encode(typed)
}
