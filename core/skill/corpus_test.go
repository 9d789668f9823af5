package skill_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/core/skill"
)

func TestReaderAgreesWithCorpus(t *testing.T) {
	corpus := filepath.Join("..", "..", "..", "shared", "corpus")
	data, err := os.ReadFile(filepath.Join(corpus, "expected.jsonl"))
	if err != nil {
		t.Skip("no corpus beside the checkout")
	}
	checked := 0
	for line := range strings.Lines(string(data)) {
		var want struct {
			Path, Name, Description string
			Frontmatter             bool
			Strict                  bool `json:"strict_yaml"`
		}
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		s, err := skill.Location{Name: "id", Path: filepath.Join(corpus, filepath.Dir(want.Path))}.Load(corpus)
		if err != nil {
			t.Errorf("%s: %v", want.Path, err)
			continue
		}
		strict := s.Main.HasFrontmatter
		for _, f := range s.Main.Fields {
			strict = strict && !f.Invalid
		}
		if name, description := s.Main.Field("name").Text(), s.Main.Field("description").Text(); name != want.Name ||
			description != want.Description || s.Main.HasFrontmatter != want.Frontmatter || strict != want.Strict {
			t.Errorf("%s: got %q, %q, strict %v; want %+v", want.Path, name, description, strict, want)
		}
		assertLoadable(t, s)
		checked++
	}
	if checked != 294 {
		t.Errorf("checked %d skills, want 294", checked)
	}
}

// assertLoadable checks that the installed form needs no further repair and keeps the text.
func assertLoadable(t *testing.T, s *skill.Skill) {
	t.Helper()
	files, _ := s.Standard()
	again, err := skill.Read(s.ID, "out", files.Without(skill.ManifestFile))
	if err != nil {
		t.Errorf("the installed form of %q does not read: %v", s.Description, err)
		return
	}
	if repairs := again.Repairs(); len(repairs) > 0 {
		t.Errorf("the installed form of %q still needs %+v", s.Description, repairs)
	}
	if strings.TrimSpace(again.Body) != strings.TrimSpace(strings.ToValidUTF8(s.Instructions(), "\ufffd")) && strings.TrimSpace(s.Instructions()) != "" {
		t.Errorf("the installed form of %q has another body", s.Description)
	}
}
