package skill

import (
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

var fuzzedKeys = []string{
	"name: a\ndescription: Does it.\n", "description: Use when: asked\nargument-hint: [x] more\n", "Name: b\r\ndescription: >\r\n  two\r\n  lines\r\n",
	"metadata:\n  version: 1.0\n  note: a: b\ntags: a, b\n", "description: \"open\nend\"\n# comment\nglobs: *.go\n", "",
	"parameters:\n  - {name: x, type: number, default: 1}\nexamples:\n  - {input: a, output: b}\n",
}

// Rewriting nothing changes nothing but what stands before the fence.
func FuzzParseMarkdown(f *testing.F) {
	for _, keys := range fuzzedKeys {
		f.Add("\ufeff\n---\n" + keys + "---\nBody\n")
	}
	f.Fuzz(func(t *testing.T, src string) {
		d, err := ParseMarkdown(MainFile, []byte(src))
		if err != nil {
			return
		}
		if d.Lead+d.Rewrite() != d.Text || !strings.HasSuffix(d.Text, d.Body) {
			t.Fatalf("%q was rewritten as %q", src, d.Rewrite())
		}
		for _, field := range d.Fields {
			if out := d.Rewrite(Edit{Field: field}); len(d.Lead)+len(out)+len(field.Raw) != len(d.Text) || !strings.HasSuffix(out, d.Body) {
				t.Fatalf("dropping %q from %q gave %q", field.Key, src, out)
			}
		}
	})
}

// Whatever can be read is installed as valid YAML that needs no further repair, with its instructions whole.
func FuzzStandard(f *testing.F) {
	for _, keys := range fuzzedKeys {
		f.Add(keys, false)
		f.Add(keys, true)
	}
	for _, keys := range []string{
		"{name: b, description: c}", "  description: indented\n  name: b", "  license: MIT", "name: &n b\ndescription: *n", "description: &d a: b\nx: *d",
		"name: &n b\nx: *n", "description: &d |\n  a\n  b\nx: *d", "description: a\rname: b", "description: a\u2028b\nname: b", "description: a\n...", "? description\n: a",
		"description: 12", "description: [a, b]", "description:\n  a: b", "name: b\nName: c", "description: caf\xe9", "metadata: {a: 1, a: 2}", "x: !!int a",
		"description: \"\\n\"", "description: a\tb\x7f", "<<: {name: b}", "x: y: z\n1: a\nnull: b", "description: |+\n  a\n\n", "x: a: b\ny: &y 1\nz: *y",
	} {
		f.Add(keys, false)
		f.Add(keys, true)
	}
	f.Fuzz(func(t *testing.T, keys string, manifest bool) {
		files := tree.Of(tree.NewFile(MainFile, []byte("---\n"+keys+"\n---\nBody\n")))
		if manifest {
			files = tree.Of(tree.NewFile(ManifestFile, []byte(keys)), tree.NewFile(PromptFile, []byte("Body\n")))
		}
		source, err := Read("a", "a", files)
		if err != nil {
			return
		}
		installed, _ := source.Standard()
		main, _ := installed.Find(MainFile)
		again, err := Read("a", "a", installed)
		if err != nil {
			t.Fatalf("%q is installed as %q: %v", keys, main.Data, err)
		}
		if repairs := again.Repairs(); len(repairs) > 0 {
			t.Fatalf("%q is installed as %q, which needs: %s", keys, main.Data, repairs[0].Message)
		}
		root, err := yamldoc.Parse(again.Main.Text[again.Main.yamlStart:again.Main.yamlEnd])
		name, description := yamldoc.Get(root, "name"), yamldoc.Get(root, "description")
		if err != nil || name == nil || name.Value != "a" || description == nil || description.Tag != "!!str" {
			t.Fatalf("%q is installed as %q, which a strict reader refuses: %v", keys, main.Data, err)
		}
		if !strings.Contains(text.LF(again.Body), text.LF(source.Instructions())) {
			t.Fatalf("%q lost instructions: %q", keys, main.Data)
		}
	})
}
