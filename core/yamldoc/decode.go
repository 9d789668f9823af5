package yamldoc

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
)

// ReadFile returns a YAML or JSON file as text. A missing file is empty.
func ReadFile(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil:
		return "", fault.From(err)
	case !info.Mode().IsRegular():
		return "", fault.At(path, 0, "not a regular file")
	case info.Size() > MaxBytes:
		return "", fault.At(path, 0, "larger than the limit of %d MiB for a YAML file", MaxBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", fault.From(err)
	}
	return text.Decode(data), nil
}

// Load reads a stored file into a struct, and refuses a `version` other than
// the given one. A missing file leaves the struct as it is.
func Load(path string, version int, into any) error {
	src, err := ReadFile(path)
	if err != nil {
		return err
	}
	return Unmarshal(path, src, version, into)
}

// Unmarshal is Load for text that is already read.
func Unmarshal(path, src string, version int, into any) error {
	root, err := Parse(src)
	if err != nil {
		return fault.In(path, err)
	}
	if stated := Get(root, "version"); stated != nil && stated.Value != strconv.Itoa(version) {
		found, err := strconv.Atoi(stated.Value)
		if err != nil {
			return fault.At(path, stated.Line, "version is the format's version and must be %d", version)
		}
		return fault.Version(path, found, version)
	}
	if err := Decode(root, into); err != nil {
		return fault.In(path, err)
	}
	return nil
}

// Decode fills a struct from a node. Keys match in any letter case, one value
// stands for a list of one, and an unknown key is an error with a suggestion.
func Decode(n *Node, into any) error {
	if n == nil {
		return nil
	}
	if err := conform(n, reflect.TypeOf(into), "the file"); err != nil {
		return err
	}
	if err := n.Decode(into); err != nil {
		return located(err)
	}
	return nil
}

// conform checks a node against the shape of a type, in the user's terms. It does not follow aliases.
func conform(n *Node, t reflect.Type, name string) error {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	_, custom := reflect.PointerTo(t).MethodByName("UnmarshalYAML")
	if n.Kind == Alias || IsNull(n) || custom || t == reflect.TypeFor[Node]() {
		return nil
	}
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		return conformMapping(n, t, name)
	case reflect.Slice:
		if n.Kind == Scalar {
			item := *n
			*n = Node{Kind: Sequence, Tag: "!!seq", Line: n.Line, Content: []*Node{&item}}
		}
		if n.Kind != Sequence {
			return fault.At("", n.Line, "%s must be a list", name)
		}
		for _, item := range n.Content {
			if err := conform(item, t.Elem(), "an item of "+name); err != nil {
				return err
			}
		}
	case reflect.Int:
		if _, err := strconv.Atoi(n.Value); err != nil && n.Tag != "!!int" {
			return fault.At("", n.Line, "%s must be a whole number", name)
		}
		n.Tag, n.Style = "!!int", 0
	case reflect.String, reflect.Bool:
		if n.Kind != Scalar {
			return fault.At("", n.Line, "%s must be a single value", name).Next("put it in quotes")
		}
	}
	return nil
}

func conformMapping(n *Node, t reflect.Type, name string) error {
	if n.Kind != Mapping {
		return fault.At("", n.Line, "%s must hold `key: value` lines", name)
	}
	fields := fieldsOf(t)
	for i := 0; i < len(n.Content); i += 2 {
		key, value := n.Content[i], n.Content[i+1]
		if t.Kind() == reflect.Map {
			if err := conform(value, t.Elem(), key.Value); err != nil {
				return err
			}
			continue
		}
		known := strings.ReplaceAll(strings.ToLower(key.Value), "-", "_")
		field, ok := fields[known]
		if !ok && key.Value != "$schema" {
			keys := slices.Sorted(maps.Keys(fields))
			return fault.At("", key.Line, "unknown key %q%s", key.Value, text.DidYouMean(key.Value, keys)).
				Next("the keys here are %s", strings.Join(keys, ", "))
		}
		if ok {
			key.Value = known
			if err := conform(value, field, known); err != nil {
				return err
			}
		}
	}
	return nil
}

func fieldsOf(t reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	if t.Kind() != reflect.Struct {
		return fields
	}
	for field := range t.Fields() {
		name, option, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		switch {
		case option == "inline":
			maps.Copy(fields, fieldsOf(field.Type))
		case name == "-" || !field.IsExported():
		case name == "":
			fields[strings.ToLower(field.Name)] = field.Type
		default:
			fields[name] = field.Type
		}
	}
	return fields
}
