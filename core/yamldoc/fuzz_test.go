package yamldoc

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// spellings are the ways to write a value, which changing bytes at random seldom finds.
var spellings = []string{
	"", " x", " x # c", " ~", " ''", " 'a\n  b'", " a\n  b", " [a]", " [a, b,]", " [\n  a, # c\n  b\n]", " []", " {}", " {y: 1}", " [[a], a]", " [y: a]",
	"\n- a", "\n  - a # c\n  - b", "\n  -\n    a\n  - b", "\n  - a\n  -", "\n  - |\n    a\n  - b", "\n  y: 1\n  w:", " |", " |+\n  a\n", " |\n  a\n   ", " >\n  a\n  # b",
	" &x a", " &x\n  - a", " &x", " *x", " !!str a", " !!seq [a]", " # c\n  a", " \"a\u2028b\"", " a\u0085", " é",
}

// plainValues decodes a document of keys. It is false for anything else, and for what cannot be compared.
func plainValues(src string) (map[string]any, bool) {
	values := map[string]any{}
	root, err := Parse(src)
	if err == nil && root != nil {
		err = root.Decode(&values)
	}
	return values, err == nil && !strings.Contains(strings.ToLower(src), ".nan")
}

// An edit is refused, or does what it says to its key and nothing to any other.
func FuzzEdits(f *testing.F) {
	for _, src := range []string{
		"", "a: 1", "# c\nkey: x # d\nz: 2\n", "key:\r\n  - a\r\n  - b\r\nz: [1]\r\n", "key: [a, b]\n", `{"key": ["a"], "z": null}`,
		"key: |\n  text\nz: 'it''s'\n", "\ufeffz: >-\n  a\n  b\n", "z: &x [a]\nkey: *x\n", "---\nz:\n  y: 1\n...\n",
	} {
		f.Add(src, "a")
	}
	for _, value := range spellings {
		for _, other := range spellings {
			f.Add("z:"+other+"\nkey:"+value+"\n", "a")
		}
		f.Add("key:"+value+"\nz: 1", "a")
		f.Add("z:"+value+"\n", "a")
		f.Add("{z: 1, key:"+value+"}", "a")
	}
	path := []string{"key"}
	f.Fuzz(func(t *testing.T, src, item string) {
		before, ok := plainValues(src)
		root, _ := Parse(src)
		// Keys are found in any letter case, which plain values do not show.
		if !ok || !utf8.ValidString(item) || position(root, "key") != keyIndex(root, "key") {
			return
		}
		// Other keys may follow an anchor of this one.
		if strings.Contains(Spelling(src, path), "&") && strings.Contains(src, "*") {
			return
		}
		list := Strings(Get(root, "key"))
		delete(before, "key")
		check := func(name string, want func(*Node) bool) func(string, error) {
			return func(out string, err error) {
				if err != nil {
					return
				}
				after, ok := plainValues(out)
				edited, _ := Parse(out)
				if delete(after, "key"); !ok && !strings.Contains(strings.ToLower(item), ".nan") || !reflect.DeepEqual(before, after) || !want(Get(edited, "key")) {
					t.Fatalf("%s %q made %q of %q", name, item, out, src)
				}
			}
		}
		check("Set", func(n *Node) bool { return n != nil && n.Value == item })(Set(src, path, Quote(item)))
		check("Delete", func(n *Node) bool { return n == nil })(Delete(src, path))
		longer, shorter := append(slices.Clip(list), item), list
		if i := slices.Index(list, item); i >= 0 {
			longer, shorter = list, slices.Delete(slices.Clone(list), i, i+1)
		}
		check("Append", func(n *Node) bool { return slices.Equal(Strings(n), longer) })(Append(src, path, item))
		check("RemoveItem", func(n *Node) bool { return slices.Equal(Strings(n), shorter) })(RemoveItem(src, path, item))
	})
}

// Quoted text reads back as the same string, alone and in a list.
func FuzzQuote(f *testing.F) {
	for _, s := range []string{"", "a: b", "null", "1", "# c", "a\nb", "\u2028", "\U000e0001", "<<", "it's"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if !utf8.ValidString(s) {
			return
		}
		src := "a: " + Quote(s) + "\nb: " + List([]string{s}) + "\nc: " + DoubleQuote(s) + "\n"
		if got, _ := plainValues(src); !reflect.DeepEqual(got, map[string]any{"a": s, "b": []any{s}, "c": s}) {
			t.Fatalf("%q reads back as %q", src, got)
		}
	})
}

func FuzzJSON(f *testing.F) {
	f.Add("a: [1, 0x10, 2001-01-01, ~, True, .inf]\nb: &x {c: d}\ne: *x\n")
	f.Fuzz(func(t *testing.T, src string) {
		root, err := Parse(src)
		if err != nil || root == nil {
			return
		}
		if out, err := JSON(root); err == nil && !json.Valid(out) {
			t.Fatalf("%q became %s", src, out)
		}
	})
}
