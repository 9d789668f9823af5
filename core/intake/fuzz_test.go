package intake

import (
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
)

func FuzzHeader(f *testing.F) {
	cursor := &tool.Tool{RulesDir: tool.RulesDir{Ext: ".mdc", Modes: map[string][]string{
		"always": {"alwaysApply: true"}, "auto": {"description: {description}", "alwaysApply: false"},
		"glob": {"globs: {bare_globs}", "alwaysApply: false"}, "manual": {"alwaysApply: false"},
	}}}
	for _, seed := range []string{"globs: *.ts, {a,b}/**", "globs: !x\ndescription: a #b", "globs: []\nalwaysApply:", "globs: &a [*a]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, keys string) {
		header, err := skill.ParseMarkdown("rule.mdc", []byte("---\n"+keys+"\n---\nText.\n"))
		if err != nil {
			return
		}
		if m := ReadHeader(header, cursor); m.Activation == "" || m.Activation == skill.Glob && len(m.Globs) == 0 {
			t.Fatalf("%q means %+v", keys, m)
		}
	})
}

func FuzzSections(f *testing.F) {
	f.Add("# Title\n\nIntro.\n\n## One\n\n```\n## no\n```\n## Two\ntext")
	f.Add("#hashtag")
	f.Fuzz(func(t *testing.T, src string) {
		var kept strings.Builder
		for _, s := range splitSections(src) {
			kept.WriteString(s.text)
		}
		for line := range strings.Lines(src) {
			if line = strings.TrimSpace(line); len(headingsOf(line+" ")) == 0 && !strings.Contains(kept.String(), line) {
				t.Fatalf("%q is in no section of %q", line, src)
			}
		}
	})
}
