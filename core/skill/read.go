package skill

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Read builds a skill from its files, reading only those that define it.
// origin is the skill's folder or single file, and only names it in errors.
func Read(id, origin string, files tree.Tree) (*Skill, error) {
	r := reader{Skill: &Skill{Files: slices.Clone(files)}, origin: origin}
	r.ID = id
	if err := r.readDefinition(); err != nil {
		return nil, err
	}
	if err := r.readKeys(); err != nil {
		return nil, err
	}
	instructions := r.Instructions()
	r.TextBytes, r.TextTokens = len(instructions), text.Tokens(instructions)
	r.DescriptionTokens = text.Tokens(r.ListedDescription())
	r.HasResources = slices.ContainsFunc(r.Files, func(f tree.File) bool { return !r.defines(f) })
	return r.Skill, nil
}

type reader struct {
	*Skill
	origin string
}

// PathOf returns where a file of a skill is, given the skill's folder or single file.
func PathOf(origin, file string) string {
	if _, single := singleName(origin); single {
		return origin
	}
	return filepath.Join(origin, file)
}

func (r reader) errorAt(f *Field, format string, args ...any) *fault.Error {
	return fault.At(PathOf(r.origin, f.File), f.Line, format, args...)
}

// load reads a definition file, found in any letter case. It returns nil if there is none.
func (r reader) load(name string) (*tree.File, error) {
	i := slices.IndexFunc(r.Files, func(f tree.File) bool { return f.Path == name })
	if i < 0 {
		i = slices.IndexFunc(r.Files, func(f tree.File) bool { return strings.EqualFold(f.Path, name) })
	}
	if i < 0 {
		return nil, nil
	}
	f := &r.Files[i]
	if f.Size > MaxDefinitionBytes {
		return nil, fault.At(PathOf(r.origin, f.Path), 0, "larger than the limit of %d MiB for a skill's instructions", MaxDefinitionBytes>>20)
	}
	var err error
	if f.Data, err = f.Bytes(); err != nil {
		return nil, fault.From(err)
	}
	return f, nil
}

func (r reader) document(name string, parse func(string, []byte) (*Document, error)) (*Document, error) {
	f, err := r.load(name)
	if f == nil {
		return nil, err
	}
	d, err := parse(f.Path, f.Data)
	if err != nil {
		return nil, fault.In(PathOf(r.origin, f.Path), err)
	}
	return d, nil
}

func (r reader) readDefinition() (err error) {
	if r.Main, err = r.document(MainFile, ParseMarkdown); err != nil {
		return err
	}
	if r.Manifest, err = r.document(ManifestFile, ParseYAML); err != nil {
		return err
	}
	switch {
	case r.Main != nil:
		r.Spelling, r.Body, r.BodyFile, r.BodyLine = Standard, r.Main.Body, r.Main.File, r.Main.BodyLine
		if _, single := singleName(r.origin); single {
			r.Spelling = Single
		}
	case r.Manifest != nil:
		if err := r.readPrompt(); err != nil {
			return err
		}
	default:
		return fault.At(r.origin, 0, "has no %s or %s", MainFile, ManifestFile).Next("add one, or move the folder out of skills/")
	}
	if strings.Contains(r.Body[:min(len(r.Body), 64)], "\x00") {
		return fault.At(PathOf(r.origin, r.BodyFile), 1, "not text, or UTF-16 without a byte-order mark").Next("save the file as UTF-8")
	}
	if line := ConflictLine(r.Body); line > 0 {
		return fault.In(PathOf(r.origin, r.BodyFile), conflictAt(r.BodyLine+line-1))
	}
	return nil
}

func (r reader) readPrompt() error {
	name := path.Clean(cmp.Or(r.Field("prompt_file").Text(), PromptFile))
	prompt, err := r.load(name)
	if err != nil {
		return err
	}
	if prompt == nil {
		return r.errorAt(cmp.Or(r.Field("prompt_file"), &Field{File: r.Manifest.File}), "the prompt file %s is not in the skill", name).
			Next("write the instructions in %s", filepath.Join(r.origin, PromptFile))
	}
	r.Spelling, r.Body, r.BodyFile, r.BodyLine = Manifest, text.Decode(prompt.Data), prompt.Path, 1
	return nil
}

// ConflictLine returns the line of the first git conflict in Markdown, or 0.
// Markers in a code fence are an example.
func ConflictLine(markdown string) int {
	if !strings.Contains(markdown, "<<<<<<< ") || !strings.Contains(markdown, "\n>>>>>>> ") {
		return 0
	}
	number, fenced := 0, false
	for line := range strings.Lines(markdown) {
		number++
		if trimmed := strings.TrimSpace(line); strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~") {
			fenced = !fenced
		}
		if !fenced && strings.HasPrefix(line, "<<<<<<< ") {
			return number
		}
	}
	return 0
}

// firstParagraph stands in for a missing description: the first prose, else the first heading.
func firstParagraph(body string) string {
	heading := ""
	for paragraph := range strings.SplitSeq(text.LF(body), "\n\n") {
		paragraph = strings.TrimSpace(paragraph)
		for strings.HasPrefix(paragraph, "#") {
			var title string
			title, paragraph, _ = strings.Cut(paragraph, "\n")
			heading = cmp.Or(heading, strings.TrimLeft(title, "# "))
		}
		if paragraph != "" && !strings.ContainsRune("`|<-!", rune(paragraph[0])) {
			return text.Cut(text.OneLine(paragraph), 300)
		}
	}
	return text.Cut(text.OneLine(cmp.Or(heading, body)), 300)
}
