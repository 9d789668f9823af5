package adapters_test

import (
	"encoding/json"
	"testing"

	"github.com/skills-manager/skills-manager/adapters"
)

// An adapter file is refused or gives a usable tool, and never changes the built-in table.
func FuzzAdapterFile(f *testing.F) {
	f.Add("id: mine\nformat: rule-file\nglobal: ~/.mine/rules\ntemplate: '{{.Body}}'\n")
	f.Add("id: codex\nrules_dir: {modes: {always: [a]}}\nalso_reads: {global: [~/x]}\n")
	f.Add("format: config-entry\nproject: a.yml\nconfig: {key: read, entry: '{path}'}\n")
	builtin := adapters.Table{}.Builtin()
	before, _ := json.Marshal(builtin.Lookup("codex"))
	f.Fuzz(func(t *testing.T, src string) {
		tools, err := adapters.Table{}.Extend(builtin, "mine.yaml", src)
		if after, _ := json.Marshal(builtin.Lookup("codex")); string(after) != string(before) {
			t.Fatalf("%q changed the built-in table", src)
		}
		if err != nil {
			return
		}
		for _, tool := range tools {
			if tool.Adapter == nil || tool.ID == "" {
				t.Fatalf("%q gave the unusable tool %q", src, tool.ID)
			}
		}
	})
}
