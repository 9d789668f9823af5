// Package release checks what a release promises: its schemas, guides, start-up cost and stored formats.
package release

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/skills-manager/skills-manager/core/yamldoc"
	"github.com/skills-manager/skills-manager/test/sandbox"
)

func validate(t *testing.T, name string, n *yamldoc.Node) error {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(filepath.Join(sandbox.Checkout(), "schemas", name+".schema.json"))
	if err != nil {
		t.Fatal(err)
	}
	data, err := yamldoc.JSON(n)
	if err != nil {
		t.Fatal(err)
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return schema.Validate(value)
}

func parse(t *testing.T, src string) *yamldoc.Node {
	t.Helper()
	n, err := yamldoc.Parse(src)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestSchemasAcceptWhatWeShip(t *testing.T) {
	for name, pattern := range map[string]string{"profile": "profiles/*.yaml", "skill": "skills/*/skill.yaml", "adapter": "adapters/tools.yaml"} {
		paths, _ := filepath.Glob(filepath.Join(sandbox.Checkout(), pattern))
		if len(paths) == 0 {
			t.Errorf("nothing matches %s", pattern)
		}
		for _, path := range paths {
			src, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			documents := []*yamldoc.Node{parse(t, string(src))}
			if name == "adapter" {
				documents = documents[0].Content
			}
			for _, document := range documents {
				if err := validate(t, name, document); err != nil {
					t.Errorf("%s: %v", path, err)
				}
			}
		}
	}
}

func TestSchemasRefuseMistakes(t *testing.T) {
	for name, src := range map[string]string{"profile": "skils: [a]", "skill": "activation: sometimes", "adapter": "format: folder"} {
		if validate(t, name, parse(t, src)) == nil {
			t.Errorf("the %s schema accepts %q", name, src)
		}
	}
}
