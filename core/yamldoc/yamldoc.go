// Package yamldoc is the one door to the YAML library. It reads YAML and JSON
// with positions, and edits users' files by splicing bytes, so that comments,
// order and line endings stay.
package yamldoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/skills-manager/skills-manager/core/fault"
)

// MaxBytes is the largest document that is parsed.
const MaxBytes = 8 << 20

// Node is a parsed value with its position.
type Node = yaml.Node

// The kinds of node, and the styles that callers tell apart.
const (
	Scalar   = yaml.ScalarNode
	Sequence = yaml.SequenceNode
	Mapping  = yaml.MappingNode
	Alias    = yaml.AliasNode

	Literal = yaml.LiteralStyle
	Folded  = yaml.FoldedStyle
	Flow    = yaml.FlowStyle
)

// Parse returns the root of a document, or nil when it holds nothing.
func Parse(src string) (*Node, error) {
	if len(src) > MaxBytes {
		return nil, fault.New("larger than the limit of %d MiB for a YAML file", MaxBytes>>20)
	}
	decoder := yaml.NewDecoder(strings.NewReader(withoutSurrogates(src)))
	var root *Node
	for {
		var doc Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(src, err)
		case len(doc.Content) == 0 || IsNull(doc.Content[0]):
		case root != nil:
			return nil, fault.At("", doc.Line, "a second YAML document starts here").Next("remove the --- line")
		default:
			root = doc.Content[0]
		}
	}
}

// withoutSurrogates respells the strings in which JSON writes an emoji as two escapes, which YAML refuses. Every column stays.
func withoutSurrogates(src string) string {
	if !strings.Contains(src, `\ud`) && !strings.Contains(src, `\uD`) || !json.Valid([]byte(src)) {
		return src
	}
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"`).ReplaceAllStringFunc(src, func(quoted string) string {
		var value string
		_ = json.Unmarshal([]byte(quoted), &value) // The whole is valid.
		respelt := DoubleQuote(value)
		if spare := utf8.RuneCountInString(quoted) - utf8.RuneCountInString(respelt); spare > 0 {
			return respelt + strings.Repeat(" ", spare)
		}
		return quoted
	})
}

func syntaxError(src string, err error) error {
	number := 0
	for line := range strings.Lines(src) {
		number++
		if strings.HasPrefix(line, "<<<<<<< ") {
			return fault.At("", number, "git conflict markers").Next("finish the merge in this file")
		}
	}
	problem := located(err)
	switch {
	case strings.Contains(src, "\n\t") && !strings.HasPrefix(strings.TrimSpace(src), "{"):
		return problem.Next("indent with spaces, not tabs")
	case strings.Contains(src, ":\u00a0"):
		return problem.Next("replace the no-break space after a colon with an ordinary one")
	case strings.HasPrefix(src, "```"):
		return problem.Next("remove the Markdown code fence around the file")
	}
	return problem
}

// located moves the library's "line N:" prefix into the error's own field.
func located(err error) *fault.Error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if typeErr, ok := errors.AsType[*yaml.TypeError](err); ok {
		message = typeErr.Errors[0]
	}
	if place, cause, ok := strings.Cut(message, ": "); ok {
		if line, err := strconv.Atoi(strings.TrimPrefix(place, "line ")); err == nil {
			return fault.At("", line, "invalid YAML: %s", cause)
		}
	}
	return fault.At("", 1, "invalid YAML: %s", message)
}

// IsNull reports whether a value is absent or empty.
func IsNull(n *Node) bool { return n == nil || n.Kind == Scalar && n.Tag == "!!null" }

// Get returns the value of a key in a mapping, or nil.
func Get(mapping *Node, key string) *Node {
	if i := keyIndex(mapping, key); i >= 0 {
		return mapping.Content[i+1]
	}
	return nil
}

func keyIndex(mapping *Node, key string) int {
	if mapping == nil || mapping.Kind != Mapping {
		return -1
	}
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return i
		}
	}
	return -1
}

// Marshal writes a value as block YAML.
func Marshal(v any) ([]byte, error) {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(v); err != nil {
		return nil, err
	}
	return out.Bytes(), encoder.Close()
}

// Quote spells text as a one-line scalar that reads back as the same string,
// in block and in flow context. It stays plain where that is safe.
func Quote(s string) string {
	if out, err := yaml.Marshal(s); err == nil && string(out) == s+"\n" && !strings.ContainsAny(s, ",[]{}\n?:") {
		return s
	}
	return DoubleQuote(s)
}

// DoubleQuote spells text as a string that is both YAML and JSON.
func DoubleQuote(s string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b.WriteByte('\\')
			b.WriteRune(r)
		case r == '\n':
			b.WriteString(`\n`)
		case r <= 0xffff && !strconv.IsGraphic(r):
			b.WriteString(`\u` + strconv.FormatInt(int64(r)|0x10000, 16)[1:])
		default:
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
	return b.String()
}

// List spells strings as a one-line list.
func List(items []string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = Quote(item)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// JSON converts a value, keeping key order and the spelling of numbers and dates.
func JSON(n *Node) (json.RawMessage, error) {
	// Decoding first refuses alias bombs and cycles, which makes the walk safe.
	var probe any
	if err := n.Decode(&probe); err != nil {
		return nil, located(err)
	}
	return appendJSON(nil, n), nil
}

func appendJSON(out []byte, n *Node) []byte {
	switch n.Kind {
	case Alias:
		return appendJSON(out, n.Alias)
	case Sequence:
		out = append(out, '[')
		for i, item := range n.Content {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendJSON(out, item)
		}
		return append(out, ']')
	case Mapping:
		out = append(out, '{')
		for i := 0; i < len(n.Content); i += 2 {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendJSON(append(append(out, DoubleQuote(n.Content[i].Value)...), ':'), n.Content[i+1])
		}
		return append(out, '}')
	}
	switch {
	case n.Tag == "!!null":
		return append(out, "null"...)
	case n.Tag == "!!bool":
		return append(out, strings.ToLower(n.Value)...)
	case (n.Tag == "!!int" || n.Tag == "!!float") && json.Valid([]byte(n.Value)):
		return append(out, n.Value...)
	}
	return append(out, DoubleQuote(n.Value)...)
}

// Malformed reports a value that parses but that strict readers refuse: a repeated key, or a tag that does not fit.
func Malformed(n *Node) bool {
	if n.Kind == Scalar && n.Style&yaml.TaggedStyle == 0 {
		return false
	}
	var probe any
	return n.Decode(&probe) != nil
}
