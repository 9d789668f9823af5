package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

const seed = 1

// workload is a library that all managers install from.
type workload struct {
	label   string
	library string
	names   []string
	edits   int
}

func (w *workload) skills() string { return filepath.Join(w.library, "skills") }

// newWorkload makes a library for an entry of -sizes, or returns nil when the corpus is absent.
func (b *bench) newWorkload(size string) *workload {
	w := &workload{label: size, library: b.newDir()}
	if size != "corpus" {
		n, err := strconv.Atoi(size)
		if err != nil || n < 1 {
			log.Fatalf(`size %q is neither a number of skills nor "corpus"`, size)
		}
		w.names = must(sandbox.Generate(w.skills(), n, seed))
		return w
	}
	corpus, found := sandbox.FindShared("corpus")
	if !found {
		log.Print("../shared/corpus is absent, so it is left out")
		return nil
	}
	w.copyCorpus(corpus)
	w.label = fmt.Sprintf("%d real", len(w.names))
	return w
}

// copyCorpus takes the skills that every manager installs under the same name:
// valid frontmatter, named like their folder, with no skill inside, and the first of that name.
func (w *workload) copyCorpus(corpus string) {
	for line := range bytes.Lines(must(os.ReadFile(filepath.Join(corpus, "expected.jsonl")))) {
		var skill struct {
			Path, Name string
			Strict     bool `json:"strict_yaml"`
			Shapes     []string
		}
		check(json.Unmarshal(line, &skill))
		dir := os.DirFS(filepath.Join(corpus, path.Dir(skill.Path)))
		if skill.Strict && strings.HasSuffix(skill.Path, "/"+skill.Name+"/SKILL.md") && countSkills(dir) == 1 &&
			!slices.Contains(skill.Shapes, "name-invalid") && !slices.Contains(skill.Shapes, "metadata:str") &&
			!slices.Contains(w.names, skill.Name) {
			check(os.CopyFS(filepath.Join(w.skills(), skill.Name), dir))
			w.names = append(w.names, skill.Name)
		}
	}
}

func countSkills(dir fs.FS) int {
	n := 0
	check(fs.WalkDir(dir, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Base(name) == "SKILL.md" {
			n++
		}
		return err
	}))
	return n
}

// edit adds a new line to one skill, and returns the line.
func (w *workload) edit() string {
	w.edits++
	line := fmt.Sprintf("Edit number %d.", w.edits)
	file := filepath.Join(w.skills(), w.edited(), "SKILL.md")
	check(os.WriteFile(file, fmt.Appendf(must(os.ReadFile(file)), "\n%s\n", line), 0o644))
	return line
}

func (w *workload) edited() string {
	return w.names[len(w.names)/2]
}

// verify checks that each folder holds every skill, as a link or as a copy.
func (w *workload) verify(linked bool, folders ...string) error {
	for _, name := range w.names {
		source := must(sandbox.ReadTree(filepath.Join(w.skills(), name)))
		for _, folder := range folders {
			if err := verifySkill(source, filepath.Join(folder, name), linked); err != nil {
				return err
			}
		}
	}
	return nil
}

func verifySkill(source sandbox.Tree, dir string, linked bool) error {
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if isLink := info.Mode()&fs.ModeSymlink != 0; isLink != linked {
		return fmt.Errorf("%s: is a link: %t, want %t", dir, isLink, linked)
	}
	for name, want := range source {
		if want.Mode.IsDir() {
			continue
		}
		got, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		// A manager may rewrite the frontmatter, white space and bytes that are not UTF-8.
		if string(got) != want.Content && (name != "SKILL.md" || body(string(got)) != body(want.Content)) {
			return fmt.Errorf("%s differs from its source", filepath.Join(dir, name))
		}
	}
	return nil
}

func body(skillFile string) string {
	_, rest, _ := strings.Cut(strings.ReplaceAll(skillFile, "\r\n", "\n"), "\n---")
	return strings.Join(strings.Fields(strings.ToValidUTF8(rest, "\uFFFD")), " ")
}
