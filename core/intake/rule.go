package intake

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

const (
	continueID = "continue"
	clineID    = "cline"
)

// LegacyFiles maps the always-on file that a tool read at a project's root, before it had a folder of rules, to that tool.
var LegacyFiles = map[string]string{".cursorrules": "cursor", ".windsurfrules": "windsurf", ".clinerules": clineID, ".roorules": "roo"}

// ownerOf returns the tool that a file is a rule of, going by its name and the folders above it, or nil.
func (r *Reader) ownerOf(file string) (owner *tool.Tool) {
	if id := LegacyFiles[strings.ToLower(filepath.Base(file))]; id != "" {
		return r.Tools.Lookup(id)
	}
	slashed := filepath.ToSlash(file)
	for _, t := range r.Tools {
		for _, dir := range []string{t.RulesDir.Project, strings.TrimPrefix(t.RulesDir.Global, "~/")} {
			if dir == "" {
				continue
			}
			if _, rel, inside := strings.Cut(slashed, "/"+dir+"/"); inside && loadsAsRule(t, rel) {
				return t
			}
		}
		if ext := t.RulesDir.Ext; owner == nil && ext != "" && ext != ".md" && hasExtension(file, ext) {
			owner = t
		}
	}
	return owner
}

// loadsAsRule reports whether a tool takes a file, given by its path in the rules folder, for a rule.
func loadsAsRule(t *tool.Tool, rel string) bool {
	if t.ID != clineID {
		return hasExtension(rel, t.RulesDir.Ext) || path.Base(rel) == "RULE.md"
	}
	top, _, _ := strings.Cut(rel, "/")
	return !slices.Contains([]string{"workflows", "hooks", "skills"}, top) && (hasExtension(rel, ".md", ".txt") || path.Ext(rel) == "")
}

// looksLikeRule reports a Markdown file with a rule's header, or one in a collection of rules.
func (w walker) looksLikeRule(file string) bool {
	name := strings.ToLower(stem(file))
	if slices.Contains([]string{"readme", "license", "changelog", "contributing", "code_of_conduct", "security"}, name) {
		return false
	}
	if _, err := tree.Stat(filepath.Join(filepath.Dir(file), "rules.json")); err == nil {
		return true
	}
	below := "/" + filepath.Base(w.root) + filepath.ToSlash(strings.TrimPrefix(tree.Real(filepath.Dir(file)), w.root)) + "/"
	if strings.Contains(strings.ToLower(below), "/rules/") {
		return true
	}
	header, err := readDocument(file)
	if err != nil {
		return false
	}
	_, lines := w.speakerOf(header)
	return lines > 0
}

func looksLikeSkill(file string) bool {
	header, err := readDocument(file)
	return err == nil && header.Field("name").Text() != "" && header.Field("description").Text() != ""
}

// looseSkill reads a SKILL.md that was saved under another name.
func (r *Reader) looseSkill(file string) []*Found {
	data, err := readText(file)
	if err != nil {
		return failed(file, Skill, err)
	}
	return r.single(file, stem(file), tree.NewFile(skill.MainFile, data))
}

// readText reads a file that is to become a skill's instructions.
func readText(file string) ([]byte, error) {
	info, err := tree.Stat(file)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode.IsRegular():
		return nil, fault.At(file, 0, "not a regular file")
	case info.Size > skill.MaxDefinitionBytes:
		return nil, fault.At(file, 0, "larger than the limit of %d MiB for a skill's instructions", skill.MaxDefinitionBytes>>20)
	}
	data, err := info.File("", file).Bytes()
	if err == nil && strings.Contains(text.Decode(data), "\x00") {
		err = fault.At(file, 1, "not text, or UTF-16 without a byte-order mark").Next("save the file as UTF-8")
	}
	return data, err
}

func readDocument(file string) (*skill.Document, error) {
	data, err := readText(file)
	if err != nil {
		return nil, err
	}
	return skill.ParseMarkdown(file, data)
}

// stem names a rule after its file or, where that says nothing, after its folder.
func stem(file string) string {
	name := filepath.Base(file)
	if LegacyFiles[strings.ToLower(name)] != "" {
		return filepath.Base(filepath.Dir(file)) + "-rules"
	}
	for _, ext := range []string{".instructions.md", ".md", ".mdc", ".markdown", ".txt", ".json", ".yaml", ".yml", ".zip", ".skill"} {
		if hasExtension(name, ext) {
			name = name[:len(name)-len(ext)]
			break
		}
	}
	if name == "RULE" || name == "index" || name == "" {
		return filepath.Base(filepath.Dir(file))
	}
	return name
}

// Rule reads a rule file as the tool that it belongs to does. Without a tool, its header tells which.
func (r *Reader) Rule(file string, owner *tool.Tool) []*Found {
	data, err := readText(file)
	if err != nil {
		return failed(file, Rule, err)
	}
	legacy := LegacyFiles[strings.ToLower(filepath.Base(file))] != ""
	header, err := skill.ParseMarkdown(file, data)
	switch {
	case err != nil && legacy:
		// These are free text, in which a first line of dashes opens nothing.
		header = &skill.Document{Body: text.Decode(data)}
	case err != nil:
		return failed(file, Rule, err)
	}
	if owner == nil {
		owner, _ = r.speakerOf(header)
	}
	meaning := ReadHeader(header, owner)
	if legacy {
		meaning.Activation = skill.Always
	}
	return r.rule(&Found{Path: file, Kind: Rule}, stem(file), meaning, otherKeys(header, owner), header.Body)
}

// otherKeys keeps what a header says beyond when the rule applies.
func otherKeys(header *skill.Document, owner *tool.Tool) (lines []string) {
	if title := header.Field("name").Text(); title != "" && !skill.ValidID(title) && header.Field("display-name") == nil {
		lines = append(lines, "display-name: "+yamldoc.Quote(title))
	}
	for _, f := range header.Fields {
		if !isHeaderKey(owner, f.Key) && !yamldoc.IsNull(f.Value) {
			lines = append(lines, yamldoc.Quote(f.Key)+": "+f.Inline())
		}
	}
	return lines
}

// rule makes a skill of a rule's text and meaning.
func (r *Reader) rule(f *Found, name string, m Meaning, keys []string, body string) []*Found {
	body = strings.TrimRight(trimBlankLines(text.LF(body)), " \t\n") + "\n"
	if body == "\n" && m.Description == "" {
		f.Skipped = "is empty"
		return []*Found{f}
	}
	if m.Activation == skill.Always && r.Demotes != nil && r.Demotes(f.Path) {
		m.Activation = skill.Manual
		f.Notes = append(f.Notes, "was always on in its project; it is manual here, so that it does not spread to every project (set `activation: always` to change that)")
	}
	if m.Activation != skill.Auto {
		keys = slices.Insert(keys, 0, "activation: "+string(m.Activation))
	}
	if m.Activation == skill.Glob {
		keys = slices.Insert(keys, 1, "globs: "+yamldoc.List(m.Globs))
	}
	id := skill.Portable(name)
	if isForeign(name) && !slices.ContainsFunc(keys, func(key string) bool { return strings.HasPrefix(key, "display-name:") }) {
		keys = append(keys, "display-name: "+yamldoc.Quote(name))
	}
	compose := func(description string) tree.Tree {
		head := append([]string{"name: " + yamldoc.Quote(id), "description: " + yamldoc.Quote(description)}, keys...)
		return tree.Of(tree.NewFile(skill.MainFile, fmt.Appendf(nil, "---\n%s\n---\n\n%s", strings.Join(head, "\n"), body)))
	}
	if m.Description == "" {
		// The reader falls back on the first paragraph.
		if draft, err := skill.Read(id, f.Path, compose("")); err == nil {
			m.Description = draft.Description
		}
	}
	r.fill(f, id, compose(cmp.Or(m.Description, name)))
	if f.Err != nil {
		// The place is in the text that was just made, not in the user's file.
		problem := fault.From(f.Err)
		problem.Path, problem.Line, f.Err = f.Path, 0, problem
	}
	return []*Found{f}
}

// trimBlankLines drops leading blank lines, and keeps the first line's indentation.
func trimBlankLines(s string) string {
	lead := s[:len(s)-len(strings.TrimLeft(s, " \t\n"))]
	return s[strings.LastIndexByte(lead, '\n')+1:]
}
