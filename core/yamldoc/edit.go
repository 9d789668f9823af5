package yamldoc

import (
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
)

// Set gives the key at a path a value, spelt as one line of YAML. Missing keys are added at the end.
func Set(src string, path []string, value string) (string, error) {
	wanted, _ := Parse("key: " + value) // An invalid value spoils the document, which edit refuses.
	isSet := func(_, now *Node) bool { return sameNode(Get(wanted, "key"), now) }
	return edit(src, path, isSet, func(s *source) (string, error) { return s.set(path, value) })
}

// Delete removes the key at a path, and parents that it leaves empty.
func Delete(src string, path []string) (string, error) {
	isGone := func(_, now *Node) bool { return now == nil }
	return edit(src, path, isGone, func(s *source) (string, error) { return s.delete(path), nil })
}

// Append adds a string to the list at a path, unless it is there. A single value becomes a list.
func Append(src string, path []string, item string) (string, error) {
	isAdded := func(old, now *Node) bool {
		return slices.Contains(Strings(old), item) || slices.Equal(append(Strings(old), item), Strings(now))
	}
	return edit(src, path, isAdded, func(s *source) (string, error) {
		spelt := Quote(item)
		if s.isJSON() {
			spelt = DoubleQuote(item)
		}
		switch list := s.find(path); {
		case IsNull(list):
			return s.set(path, "["+spelt+"]")
		case slices.Contains(Strings(list), item):
			return src, nil
		case list.Kind == Scalar:
			old := s.text[s.start(list):s.end(list)]
			if strings.ContainsAny(old, ",[]{}?\n") {
				old = DoubleQuote(list.Value)
			}
			return s.set(path, "["+old+", "+spelt+"]")
		case list.Kind != Sequence:
			return "", fault.At("", list.Line, "%s must be a list", path[len(path)-1])
		case isFlow(list):
			return s.addFlow(list, spelt), nil
		default:
			return s.addLines(s.end(list), strings.Repeat(" ", list.Column-1)+"- "+spelt), nil
		}
	})
}

// RemoveItem takes a string out of the list at a path. An emptied list stays as [].
func RemoveItem(src string, path []string, item string) (string, error) {
	isRemoved := func(old, now *Node) bool {
		i := slices.Index(Strings(old), item)
		return i < 0 || slices.Equal(slices.Delete(Strings(old), i, i+1), Strings(now))
	}
	return edit(src, path, isRemoved, func(s *source) (string, error) {
		list := s.find(path)
		switch i := slices.Index(Strings(list), item); {
		case i < 0:
			return src, nil
		case isFlow(list):
			return s.dropFlow(list, i, i), nil
		case list.Kind == Scalar:
			return s.set(path, "[]")
		case len(list.Content) == 1:
			return Set(s.dropLines(list.Content[0], list.Content[0]), path, "[]")
		default:
			return s.dropLines(list.Content[i], list.Content[i]), nil
		}
	})
}

// Strings returns the items of a list, or a single value as a list of one.
func Strings(n *Node) []string {
	switch {
	case IsNull(n):
		return nil
	case n.Kind == Scalar:
		return []string{n.Value}
	case n.Kind != Sequence:
		return nil
	}
	items := make([]string, len(n.Content))
	for i, item := range n.Content {
		items[i] = item.Value
	}
	return items
}

// Spelling returns the value at a path as it is written, or "".
func Spelling(src string, path []string) string {
	s, err := parseSource(src)
	if err != nil || s.find(path) == nil {
		return ""
	}
	n := s.find(path)
	return src[s.start(n):max(s.start(n), s.end(n))]
}

// edit hands back a document only if the value at the path came out as wanted, and all others as they were.
func edit(src string, path []string, wanted func(old, now *Node) bool, change func(*source) (string, error)) (string, error) {
	s, err := parseSource(src)
	if err != nil {
		return "", err
	}
	out, err := change(s)
	if err != nil {
		return "", err
	}
	if now, err := parseSource(out); err != nil || !wanted(s.find(path), now.find(path)) || !sameApart(s.root, now.root, path) {
		return "", fault.New("this file is laid out in a way that cannot be edited safely").Next("make the change by hand")
	}
	return out, nil
}

// position is where a key stands in a mapping's Content, in any letter case, or -1.
func position(mapping *Node, key string) int {
	if i := keyIndex(mapping, key); i >= 0 || mapping == nil || mapping.Kind != Mapping {
		return i
	}
	for i := 0; i < len(mapping.Content); i += 2 {
		if strings.EqualFold(strings.ReplaceAll(mapping.Content[i].Value, "-", "_"), key) {
			return i
		}
	}
	return -1
}

func (s *source) find(path []string) *Node { return At(s.root, path...) }

// At returns the value at a path of keys, found as an edit finds it, or nil.
func At(n *Node, path ...string) *Node {
	for _, key := range path {
		i := position(n, key)
		if i < 0 {
			return nil
		}
		n = n.Content[i+1]
	}
	return n
}

func (s *source) set(path []string, value string) (string, error) {
	if s.root == nil {
		lines := strings.Join(blockLines(path, value, 0), s.eol)
		if strings.TrimPrefix(s.text, "\ufeff") != "" && !strings.HasSuffix(s.text, "\n") {
			return s.text + s.eol + lines, nil
		}
		return s.text + lines + s.eol, nil
	}
	parent := s.root
	for depth, name := range path {
		i := position(parent, name)
		switch {
		case i < 0 && isFlow(parent):
			return s.addFlow(parent, s.flowEntry(path[depth:], value)), nil
		case i < 0:
			return s.addLines(s.end(parent), blockLines(path[depth:], value, parent.Content[0].Column-1)...), nil
		}
		key, child := parent.Content[i], parent.Content[i+1]
		switch {
		case depth == len(path)-1:
			return s.replaceValue(key, child, value), nil
		case IsNull(child):
			return s.replaceValue(key, child, "{"+s.flowEntry(path[depth+1:], value)+"}"), nil
		case child.Kind != Mapping:
			return "", fault.At("", child.Line, "%s must hold `key: value` lines", name)
		}
		parent = child
	}
	return s.text, nil
}

func (s *source) replaceValue(key, old *Node, value string) string {
	if old.Line == key.Line && s.end(old) > s.start(old) {
		return s.splice(s.start(old), s.end(old), value)
	}
	colon := s.end(key) + strings.IndexByte(s.text[s.end(key):], ':') + 1
	return s.splice(colon, s.end(old), " "+value)
}

func (s *source) delete(path []string) string {
	parent := s.find(path[:len(path)-1])
	switch i := position(parent, path[len(path)-1]); {
	case i < 0:
		return s.text
	case len(parent.Content) == 2 && len(path) > 1:
		return s.delete(path[:len(path)-1])
	case isFlow(parent):
		return s.dropFlow(parent, i, i+1)
	default:
		return s.dropLines(parent.Content[i], parent.Content[i+1])
	}
}

func blockLines(path []string, value string, indent int) []string {
	lines := make([]string, len(path))
	for i, key := range path {
		lines[i] = strings.Repeat(" ", indent+2*i) + Quote(key) + ":"
	}
	lines[len(path)-1] += " " + value
	return lines
}

func (s *source) flowEntry(path []string, value string) string {
	key := Quote(path[0])
	if s.isJSON() {
		key = DoubleQuote(path[0])
	}
	if len(path) > 1 {
		value = "{" + s.flowEntry(path[1:], value) + "}"
	}
	return key + ": " + value
}

// Line returns the line of the key at a path, or 0 if it is not there.
func Line(src string, path ...string) int {
	s, err := parseSource(src)
	if err != nil {
		return 0
	}
	parent := s.find(path[:len(path)-1])
	if i := position(parent, path[len(path)-1]); i >= 0 {
		return parent.Content[i].Line
	}
	return 0
}
