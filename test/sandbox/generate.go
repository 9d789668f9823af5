package sandbox

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// Skill is a generated skill.
type Skill struct {
	Name, Description string
	Files             map[string]string // by slash-separated path inside the skill
}

// Generate writes n valid skills into dir and returns their names. A seed always gives the same bytes.
func Generate(dir string, n int, seed uint64) ([]string, error) {
	names := make([]string, n)
	for i := range n {
		skill := NewSkill(i, seed)
		names[i] = skill.Name
		if err := skill.Write(dir); err != nil {
			return nil, err
		}
	}
	return names, nil
}

// NewSkill returns the i-th skill of a seed. Sizes follow public collections:
// 4 files and 30 KB on average, two in five a single file, a few much larger.
func NewSkill(i int, seed uint64) Skill {
	g := generator{rand.New(rand.NewPCG(seed, uint64(i)))}
	subject, task := g.pick(subjects), g.pick(tasks)
	name := fmt.Sprintf("%s-%s-%d", strings.ToLower(subject), task, i)
	description := fmt.Sprintf("Guides %s %s work, covering %s, %s and %s. Use when asked to %s %s or to %s %s in a %s project.",
		subject, task, g.topic(), g.topic(), g.topic(), g.pick(verbs), g.topic(), g.pick(verbs), g.topic(), subject)
	for range g.IntN(3) {
		description += " " + g.sentence()
	}
	frontmatter := fmt.Sprintf("---\nname: %s\ndescription: %s\nlicense: MIT\nmetadata:\n  version: \"1.%d.0\"\n---\n\n",
		name, description, g.IntN(10))

	files := map[string]string{"SKILL.md": frontmatter + g.document(subject+" "+task, 7400)}
	if g.IntN(5) >= 2 {
		for j := range 1 + g.IntN(9) {
			if g.IntN(8) == 0 {
				files[fmt.Sprintf("scripts/step-%d.sh", j)] = "#!/bin/sh\ncat <<'END'\n" + g.document(task, 2000) + "END\n"
			} else {
				files[fmt.Sprintf("references/%s-%d.md", g.pick(nouns), j)] = g.document(g.topic(), 6400)
			}
		}
	}
	return Skill{name, description, files}
}

// Write creates the skill's folder in dir.
func (s Skill) Write(dir string) error {
	for name, content := range s.Files {
		path := filepath.Join(dir, s.Name, filepath.FromSlash(name))
		if err := WriteFile(path, content); err != nil {
			return err
		}
		if strings.HasSuffix(name, ".sh") {
			if err := os.Chmod(path, 0o755); err != nil {
				return err
			}
		}
	}
	return nil
}

type generator struct{ *rand.Rand }

func (g generator) pick(words []string) string { return words[g.IntN(len(words))] }

func (g generator) topic() string { return g.pick(adjectives) + " " + g.pick(nouns) }

func (g generator) sentence() string {
	return g.pick(openers) + " " + g.pick(verbs) + " the " + g.topic() + " " + g.pick(joins) + " the " + g.topic() + "."
}

// document returns Markdown whose size is log-normal around median bytes.
func (g generator) document(title string, median float64) string {
	size := int(median * math.Exp(g.NormFloat64()*0.5))
	var b strings.Builder
	b.WriteString("# " + title + "\n")
	for b.Len() < size {
		b.WriteString("\n## About " + g.topic() + "\n\n" + g.sentence() + " " + g.sentence() + "\n\n")
		for range 2 + g.IntN(5) {
			b.WriteString("- " + g.sentence() + "\n")
		}
	}
	return b.String()
}
