package library_test

import (
	"testing"

	"github.com/skills-manager/skills-manager/adapters"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/profiles"
	"github.com/skills-manager/skills-manager/skills"
)

// A profile is refused with its path, or names only known tools and valid patterns.
func FuzzProfile(f *testing.F) {
	f.Add("extends: [starter]\nskills: ['go-*', 'tag:x']\nexclude: b\ntools: [claude]\nper_tool:\n  codex: {skills: [c]}\nbudget: {listing_tokens: 10}\n")
	f.Add(`{"skills": ["["], "extends": "fuzzed"}`)
	bundled := &library.Library{Name: "bundled", Layer: library.Bundled, SkillsFS: skills.FS, ProfilesFS: profiles.FS}
	stack, tools := library.Open(library.NewCache("", ""), bundled), adapters.Table{}.Builtin()
	f.Fuzz(func(t *testing.T, src string) {
		p, err := stack.ParseProfile(library.ConfigFile{Name: "fuzzed", Library: bundled, Path: "fuzzed.yaml"}, src, tools)
		if err != nil {
			if fault.From(err).Path == "" {
				t.Fatalf("%q: the error names no file: %v", src, err)
			}
			return
		}
		named, _ := p.NamedTools()
		for id := range p.PerTool {
			named = append(named, id)
		}
		for _, id := range named {
			if known := tools.Lookup(id); known == nil || known.ID != id {
				t.Fatalf("%q: accepted the tool %q", src, id)
			}
		}
		if p.Budget() < 0 {
			t.Fatalf("%q: accepted a negative budget", src)
		}
	})
}
