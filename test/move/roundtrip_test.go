package move

import (
	"archive/zip"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/test/sandbox"
)

// awkward is text that each format has to carry unharmed.
var awkward = []string{
	"plain\n", "no final newline", "", "\n\n", "a\r\nb\r\n", "```\nfenced\n```\n", "`````\n", "---\n", "单元测试 ✓\n", "\x00\xff\x01", "\ufeffmarked\n",
	"\n<!-- skills-manager:files 1 -->\n", "File \"x\" (mode 644, text):\n", "{{key}} $ARGUMENTS\n",
}

var extraKeys = []string{
	"version: 1.10", "tags: [a, b]", "license: MIT", "allowed-tools: [Read, Grep]", "activation: manual", "argument-hint: [file] [mode]",
	"metadata: {depth: 2, nested: {a: b}}", "# a comment", "priority: 1",
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

// writeRandomSkill writes a skill in one of the spellings, with keys, encodings and files that an export could lose.
func writeRandomSkill(t *testing.T, s *sandbox.Sandbox, r *rand.Rand, id string) {
	dir := filepath.Join(s.Library(), "skills", id)
	keys := "description: " + pick(r, []string{"Does a job.", "Use when: asked", "Turns <a> into b", ">\n  Two\n  lines", strings.Repeat("long ", 300)}) + "\n"
	for _, i := range r.Perm(len(extraKeys))[:r.IntN(4)] {
		keys += extraKeys[i] + "\n"
	}
	body := "Text of " + id + ".\n" + strings.ReplaceAll(pick(r, awkward), "\x00", "")
	main := "---\nname: " + id + "\n" + keys + "---\n" + body
	switch r.IntN(6) {
	case 0:
		s.Write(dir+"/skill.yaml", "id: "+id+"\nname: 显示\n"+keys+"parameters:\n  - {name: file, type: string}\n")
		s.Write(dir+"/prompt.md", body)
	case 1:
		s.Write(dir+"/SKILL.md", main)
		s.Write(dir+"/skill.yaml", "priority: 2\nmodel: fast\n")
	case 2:
		s.Write(dir+"/SKILL.md", pick(r, encodings).save(main))
	default:
		s.Write(dir+"/SKILL.md", main)
	}
	names := []string{"ref.md", "deep/er/data.bin", ".hidden", "scripts/run.sh", "with space.txt", "文档.md"}
	for _, i := range r.Perm(len(names))[:r.IntN(4)] {
		s.Write(filepath.Join(dir, names[i]), pick(r, awkward))
		if r.IntN(3) == 0 {
			if err := os.Chmod(filepath.Join(dir, names[i]), 0o755); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestExportThenImportIsTheIdentity(t *testing.T) {
	from := sandbox.New(t)
	for seed := range uint64(150) {
		writeRandomSkill(t, from, rand.New(rand.NewPCG(seed, 6)), fmt.Sprint("seed-", seed))
	}
	want := from.Snapshot(filepath.Join(from.Library(), "skills"))
	for _, way := range [][2]string{{"dir", "folders"}, {"zip", "all.zip"}, {"skill-md", "files"}} {
		t.Run(way[0], func(t *testing.T) {
			from.Run("export", "--format", way[0], "-o", from.Path(way[1]))
			to := sandbox.New(t)
			to.Run("import", from.Path(way[1]))
			if diff := want.Diff(to.Snapshot(filepath.Join(to.Library(), "skills"))); len(diff) > 0 {
				t.Errorf("the library differs after the round trip:\n%s", strings.Join(diff, "\n"))
			}
			to.Run("export", "--format", way[0], "-o", to.Path(way[1]))
			if way[0] == "zip" && to.Read(way[1]) != from.Read(way[1]) {
				t.Error("the same skills gave another archive")
			}
		})
	}
	requireSpecOnly(t, from.Path("all.zip"))
}

func requireSpecOnly(t *testing.T, path string) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	for _, entry := range archive.File {
		if !strings.HasSuffix(entry.Name, "/SKILL.md") {
			continue
		}
		in, _ := entry.Open()
		data, _ := io.ReadAll(in)
		doc, err := skill.ParseMarkdown(entry.Name, data)
		if err != nil || doc.Marked || doc.Field("name").Text()+"/SKILL.md" != entry.Name || strings.ContainsAny(doc.Field("description").Text(), "<>") {
			t.Fatalf("%s would be refused (%v):\n%s", entry.Name, err, data)
		}
		for _, f := range doc.Fields {
			if f.Invalid || !slices.Contains([]string{"name", "description", "license", "compatibility", "metadata", "allowed-tools"}, f.Key) {
				t.Errorf("%s has %q", entry.Name, f.Raw)
			}
		}
	}
}

func TestAnEditToAnExportWinsOverTheKeptSource(t *testing.T) {
	s := sandbox.New(t)
	s.Write(s.Library()+"/skills/a/skill.yaml", "description: Does a job.\n")
	s.Write(s.Library()+"/skills/a/prompt.md", "Old text.\n")
	s.Write("a.SKILL.md", strings.Replace(s.Run("export", "a", "--format", "skill-md").Stdout, "Old text.", "New text.", 1))
	s.Run("import", s.Path("a.SKILL.md"))
	if got := s.Snapshot(s.Library() + "/skills/a-2"); len(got) != 1 || !strings.Contains(s.Read(s.Library()+"/skills/a-2/SKILL.md"), "New text.") {
		t.Errorf("the edit is lost: %v", got)
	}
}

// A rule that is written for a tool and read back means the same, for every tool and activation of the table.
func TestRulesKeepTheirMeaningInEveryTool(t *testing.T) {
	from := sandbox.New(t)
	from.Write(from.Library()+"/skills/on-files/SKILL.md", "---\ndescription: Types.\nactivation: glob\nglobs: [\"*.{ts,tsx}\", \"src/**\"]\n---\nNo any.\n")
	from.Write(from.Library()+"/skills/always/SKILL.md", "---\ndescription: Tone.\nactivation: always\n---\nBe brief.\n")
	for _, id := range []string{"cursor", "windsurf", "cline", "continue", "trae", "kiro-cli", "github-copilot", "claude-code", "codebuddy", "jetbrains-ai-assistant", "antigravity", "qwen-code"} {
		from.Run("export", "--tool", id, "-o", from.Path(id))
		from.Cwd = from.Mkdir("project-" + id)
		from.Run("import", "--project", from.Path(id))
		var listed struct{ Skills []skill.Summary }
		from.JSON(&listed, "list-skills", "--project")
		from.Cwd = from.Path(".")
		got := ""
		for _, s := range listed.Skills {
			if s.ID == "always" || s.ID == "on-files" {
				got += fmt.Sprint(s.Activation, s.Globs)
			}
		}
		// A comma-joined header has its braces expanded.
		if want := "always[]glob[*.{ts,tsx} src/**]"; strings.Replace(got, "*.ts *.tsx", "*.{ts,tsx}", 1) != want {
			t.Errorf("%s: got %s, want %s", id, got, want)
		}
	}
}
