package machine

import (
	"testing"

	"github.com/skills-manager/skills-manager/core/fault"
)

// Settings are refused with their path, or hold a known version and mode.
func FuzzSettings(f *testing.F) {
	f.Add("version: 1\nmode: Link\nlibrary: ~/skills\ntools:\n  codex: {path: ~/x}\n")
	f.Add("a: &a [*a]\nMode: [copy]\n")
	f.Fuzz(func(t *testing.T, src string) {
		s, err := ParseSettings("config.yaml", src)
		if err != nil && fault.From(err).Path != "config.yaml" {
			t.Fatalf("%q: the error names no file: %v", src, err)
		}
		if s.Version > SettingsVersion || s.Mode != "" && s.Mode != ModeCopy && s.Mode != ModeLink {
			t.Fatalf("%q: accepted %+v", src, s)
		}
	})
}
