package move

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/test/sandbox"
)

type imported struct {
	Skills []struct {
		Name string
		From []string
	}
	Skipped []struct{ Path string }
}

func bodyOf(t *testing.T, file string) string {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if doc, err := skill.ParseMarkdown(file, data); err == nil {
		return strings.TrimSpace(text.LF(doc.Body))
	}
	return strings.TrimSpace(text.LF(string(data)))
}

func TestCorpusSkillsImportIntact(t *testing.T) {
	corpus, s := sandbox.Shared(t, "corpus"), sandbox.New(t)
	var result imported
	s.JSON(&result, "import", filepath.Join(corpus, "skills"))
	count := len(result.Skipped)
	for _, one := range result.Skills {
		for _, from := range one.From {
			count++
			dir := filepath.Join(s.Library(), "skills", one.Name)
			// Only a skill that had to take another name differs, and not in its text.
			copied := s.Snapshot(dir)
			for name, entry := range s.Snapshot(from) {
				renamed := name == "SKILL.md" && strings.HasSuffix(one.Name, "-2")
				if renamed && bodyOf(t, from+"/"+name) != bodyOf(t, dir+"/"+name) || !renamed && copied[name].Content != entry.Content {
					t.Errorf("%s: %s changed", from, name)
				}
			}
		}
	}
	if count != 294 {
		t.Errorf("%d skills are accounted for, want 294", count)
	}
}

func TestCorpusRulesImportIntact(t *testing.T) {
	corpus, s := sandbox.Shared(t, "corpus"), sandbox.New(t)
	var result imported
	s.JSON(&result, "import", filepath.Join(corpus, "rules"))
	for _, one := range result.Skills {
		if bodyOf(t, one.From[0]) != bodyOf(t, filepath.Join(s.Library(), "skills", one.Name, "SKILL.md")) {
			t.Errorf("%s: the text changed", one.From[0])
		}
	}
	if len(result.Skills) != 80 {
		t.Errorf("%d rules were imported, want 80", len(result.Skills))
	}
}
