// Package conformance holds every tool of the table to the same behaviour, through the real binary.
package conformance

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skills-manager/skills-manager/adapters"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/test/sandbox"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// library has a skill of each activation, one with supporting files.
var library = map[string]string{
	"plain/SKILL.md":       "---\nname: plain\ndescription: \"Reviews code: carefully.\"\n---\nText of plain. See [the list](notes/list.md).\n",
	"plain/notes/list.md":  "A list.\n",
	"by-hand/SKILL.md":     "---\nname: by-hand\ndescription: Deploys.\nactivation: manual\n---\nText of by-hand.\n",
	"ever/SKILL.md":        "---\nname: ever\ndescription: House style.\nactivation: always\n---\nText of ever.\n",
	"for-files/skill.yaml": "id: for-files\nversion: 1.0\ndescription: Web style.\nactivation: glob\nglobs: \"*.{ts,tsx}, web/**\"\n",
	"for-files/prompt.md":  "Text of for-files.\n",
}

// scene is a home with the library above, as the personal one or a project's.
type scene struct {
	*sandbox.Sandbox
	root  string
	flags []string
}

func newScene(t *testing.T, project bool) scene {
	s := scene{Sandbox: sandbox.New(t)}
	if s.root = s.Dir; project {
		s.root, s.flags = s.Mkdir(filepath.Join(s.Root, "project")), []string{"--project"}
		s.Cwd = s.root
	}
	for name, content := range library {
		s.Write(s.skill(name), content)
	}
	return s
}

func (s scene) skill(name string) string {
	return filepath.Join(s.root, ".skills-manager", "skills", name)
}

func (s scene) run(args ...string) (o manager.Outcome) {
	s.JSON(&o, append(args, s.flags...)...)
	return o
}

// own are the folders that hold our library, settings, state and cache.
var own = []string{".skills-manager", ".local", ".cache", ".gitconfig", "skills-manager"}

// output returns every file outside our own folders.
func (s scene) output(t *testing.T) (files []txtar.File) {
	err := filepath.WalkDir(s.root, func(path string, entry fs.DirEntry, err error) error {
		isOwn := err == nil && slices.Contains(own, entry.Name())
		switch {
		case isOwn && entry.IsDir():
			return filepath.SkipDir
		case err == nil && !isOwn && !entry.IsDir():
			name, _ := filepath.Rel(s.root, path)
			files = append(files, txtar.File{Name: filepath.ToSlash(name), Data: []byte(s.Read(path))})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestEveryTool(t *testing.T) {
	for _, tool := range (adapters.Table{}).Builtin() {
		for scope, location := range map[string]string{"user": tool.Global, "project": tool.Project} {
			if location == "" || scope == "user" && tool.OS != nil && !slices.Contains(tool.OS, runtime.GOOS) {
				continue
			}
			t.Run(tool.ID+"/"+scope, func(t *testing.T) {
				t.Parallel()
				s := newScene(t, scope == "project")
				s.run("apply", "--tools", tool.ID)
				installed := string(txtar.Format(&txtar.Archive{Files: s.output(t)}))
				for _, name := range []string{"plain", "by-hand", "ever", "for-files"} {
					if !strings.Contains(installed, "Text of "+name) {
						t.Errorf("%s is not installed:\n%s", name, installed)
					}
				}
				if own := "-- " + strings.TrimPrefix(location, "~/"); tool.GlobalByOS[runtime.GOOS] == "" && !strings.Contains(installed, own) {
					t.Errorf("nothing is in the tool's own location %s:\n%s", location, installed)
				}
				if again := s.run("apply"); len(again.Changes) > 0 {
					t.Errorf("a second apply made %+v", again.Changes)
				}
				s.Write(s.skill("plain/SKILL.md"), strings.Replace(library["plain/SKILL.md"], "Text of", "New text of", 1))
				s.run("apply")
				updated := string(txtar.Format(&txtar.Archive{Files: s.output(t)}))
				if updated != strings.ReplaceAll(installed, "Text of plain", "New text of plain") {
					t.Errorf("the update gave:\n%s", updated)
				}
				s.run("remove", "--all")
				entries, _ := os.ReadDir(s.root)
				for _, entry := range entries {
					// macOS and Windows keep our own folders under these.
					if !slices.Contains(own, entry.Name()) && entry.Name() != "Library" && entry.Name() != "AppData" {
						t.Errorf("%s is left", entry.Name())
					}
				}
				if left := s.output(t); left != nil {
					t.Errorf("files are left: %s", txtar.Format(&txtar.Archive{Files: left}))
				}
			})
		}
	}
}

func TestGoldenFiles(t *testing.T) {
	for _, id := range []string{"claude-code", "codex", "cursor", "github-copilot", "kiro-cli", "windsurf", "deepcode", "amazon-q", "jules", "aider"} {
		t.Run(id, func(t *testing.T) {
			s := newScene(t, true)
			s.run("apply", "--tools", id)
			got := txtar.Format(&txtar.Archive{Files: s.output(t)})
			path := filepath.Join(sandbox.Checkout(), "testdata", "golden", id+".txtar")
			if *update {
				s.Write(path, string(got))
			}
			if want := s.Read(path); string(got) != want {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
		})
	}
}

func TestAllToolsTogetherAreStable(t *testing.T) {
	s := newScene(t, true)
	var ids []string
	for _, tool := range (adapters.Table{}).Builtin() {
		if tool.Project != "" {
			ids = append(ids, tool.ID)
		}
	}
	s.run("apply", "--tools", strings.Join(ids, ","))
	if again := s.run("apply"); len(again.Changes) > 0 {
		t.Errorf("a second apply made %+v", again.Changes)
	}
	var status manager.Status
	s.JSON(&status, "status", "--project")
	for _, tool := range status.Tools {
		if len(tool.Current) != 4 {
			t.Errorf("%s has %+v", tool.ID, tool)
		}
	}
	if len(status.Tools) != len(ids) {
		t.Errorf("status has %d tools, want %d", len(status.Tools), len(ids))
	}
}
