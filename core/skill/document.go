package skill

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// Document is a Markdown file with optional frontmatter, or a YAML file, read
// leniently. It knows where each key stands, so that one can be rewritten alone.
type Document struct {
	// File is the path within the skill.
	File string
	// Text is the decoded file.
	Text string
	// Marked is true when the file starts with a byte-order mark.
	Marked         bool
	HasFrontmatter bool
	Fields         []*Field
	// Lead is the blank text before the opening fence.
	Lead string
	// Body follows the closing fence, from BodyLine on.
	Body     string
	BodyLine int

	// yamlStart and yamlEnd bound the keys in Text.
	yamlStart, yamlEnd int
}

// Field is one top-level key.
type Field struct {
	// Key is as written.
	Key   string
	Value *yamldoc.Node
	File  string
	Line  int
	// Raw is the key's lines, as written.
	Raw string
	// Invalid is true when Raw is not valid YAML and Value is its plain text.
	Invalid bool

	start int
}

// ParseMarkdown reads a Markdown file, whose bytes must not change afterwards. Errors carry a line but no path.
func ParseMarkdown(file string, data []byte) (*Document, error) {
	d := newDocument(file, data)
	d.Body, d.BodyLine = d.Text, 1
	rest := strings.TrimLeft(d.Text, " \t\r\n")
	opening, _, _ := strings.Cut(rest, "\n")
	if strings.TrimRight(opening, " \t\r") != "---" {
		if strings.HasPrefix(opening, "---\r") {
			return nil, fault.At("", 1, "lines end in a bare carriage return").Next("save the file with LF or CRLF line endings")
		}
		return d, nil
	}
	d.HasFrontmatter, d.Lead = true, d.Text[:len(d.Text)-len(rest)]
	d.yamlStart = min(len(d.Lead)+len(opening)+1, len(d.Text))
	d.yamlEnd = d.yamlStart
	for line := range strings.Lines(d.Text[d.yamlStart:]) {
		if strings.TrimRight(line, " \t\r\n") == "---" {
			d.Body = d.Text[d.yamlEnd+len(line):]
			d.BodyLine = d.lineAt(d.yamlEnd) + 1
			return d, d.parseFields()
		}
		d.yamlEnd += len(line)
	}
	return nil, fault.At("", d.lineAt(len(d.Lead)), "the frontmatter is never closed").Next("add a line of --- after its last key")
}

// ParseYAML is ParseMarkdown for a file that is all keys.
func ParseYAML(file string, data []byte) (*Document, error) {
	d := newDocument(file, data)
	d.yamlEnd = len(d.Text)
	return d, d.parseFields()
}

func newDocument(file string, data []byte) *Document {
	// A copy would be a fifth of all that a first apply allocates.
	raw := unsafe.String(unsafe.SliceData(data), len(data))
	decoded := text.Decode(raw)
	return &Document{File: file, Text: decoded, Marked: decoded != raw}
}

func (d *Document) lineAt(offset int) int { return 1 + strings.Count(d.Text[:offset], "\n") }

// Field returns a key whatever its case, hyphens or underscores, or nil. The exact spelling wins.
func (d *Document) Field(key string) *Field {
	if d == nil {
		return nil
	}
	var found *Field
	for _, f := range d.Fields {
		if f.Key == key {
			return f
		}
		if found == nil && SameKey(f.Key, key) {
			found = f
		}
	}
	return found
}

// SameKey reports whether two keys differ only in case, hyphens and underscores.
func SameKey(a, b string) bool {
	for {
		switch {
		case a != "" && (a[0] == '-' || a[0] == '_'):
			a = a[1:]
		case b != "" && (b[0] == '-' || b[0] == '_'):
			b = b[1:]
		case a == "" || b == "":
			return a == b
		case a[0]|0x20 != b[0]|0x20:
			return false
		default:
			a, b = a[1:], b[1:]
		}
	}
}

// Edit is a new spelling for one key.
type Edit struct {
	// Field is the key to replace, or nil to add one.
	Field *Field
	// YAML is the whole `key: value` text with LF endings, or "" to drop the key.
	YAML string
}

// Rewrite returns the text with some keys replaced, dropped or added, and
// without the mark or blank lines before the fence. Every other byte stays.
func (d *Document) Rewrite(edits ...Edit) string {
	eol := text.EOL(d.Text[len(d.Lead):])
	spell := func(yaml string) string {
		if yaml == "" {
			return ""
		}
		return strings.ReplaceAll(strings.TrimSuffix(yaml, "\n")+"\n", "\n", eol)
	}
	var out strings.Builder
	out.WriteString(d.Text[len(d.Lead):d.yamlStart])
	at := d.yamlStart
	for _, f := range d.Fields {
		// The last edit of a key wins.
		for _, edit := range slices.Backward(edits) {
			if edit.Field == f {
				out.WriteString(d.Text[at:f.start] + spell(edit.YAML))
				at = f.start + len(f.Raw)
				break
			}
		}
	}
	out.WriteString(d.Text[at:d.yamlEnd])
	added := ""
	for _, edit := range edits {
		if edit.Field == nil {
			added += spell(edit.YAML)
		}
	}
	switch head := out.String(); {
	case added != "" && !d.HasFrontmatter && d.BodyLine == 1:
		return "---" + eol + added + "---" + eol + d.Text
	case added != "" && head != "" && !strings.HasSuffix(head, "\n"):
		added = eol + added
	}
	return out.String() + added + d.Text[d.yamlEnd:]
}
