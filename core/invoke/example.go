package invoke

import (
	"encoding/json"
	"math"
)

// Example returns a sample input for a JSON Schema of an object: its required keys, with made-up values.
func Example(schema json.RawMessage) json.RawMessage {
	return parseShape(objectSchema(schema), 0).example("")
}

func (s *shape) example(name string) json.RawMessage {
	switch {
	case s == nil:
		return encode("<" + name + ">")
	case s.fallback != nil:
		return encode(s.fallback)
	case len(s.enum) > 0:
		return encode(s.enum[0])
	}
	for _, kind := range s.types {
		switch kind {
		case "boolean":
			return encode(true)
		case "number", "integer":
			return encode(s.sampleNumber())
		case "array":
			return encode([]json.RawMessage{s.items.example(name)})
		case "object":
			values := object{}
			for _, key := range s.required {
				values[key] = s.properties[key].example(key)
			}
			return encode(values)
		}
	}
	return encode("<" + name + ">")
}

func (s *shape) sampleNumber() float64 {
	sample := 1.0
	if s.minimum != nil {
		sample = max(sample, math.Ceil(*s.minimum))
	}
	if s.maximum != nil {
		sample = min(sample, *s.maximum)
	}
	return sample
}
