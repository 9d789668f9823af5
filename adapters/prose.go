package adapters

import (
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
)

// This file words a skill for the formats that take text and no files.

func single(content string) tool.Output {
	return tool.Output{Files: tree.Tree{tree.NewFile("", []byte(content))}}
}

func supportPath(name string, at *tool.Destination) string {
	return filepath.Join(at.Support, name)
}

// whenToUse says in words what the format cannot say in a header.
func whenToUse(s *skill.Skill) string {
	switch s.Activation {
	case skill.Manual:
		return "Use only when the user asks for it by name."
	case skill.Glob:
		return "Applies to files that match `" + strings.Join(s.Globs, "`, `") + "`."
	case skill.Always:
		return "Always applies."
	}
	return text.OneLine(s.ListedDescription())
}

// indexLine points to the whole copy of a skill.
func indexLine(s *skill.Skill, at *tool.Destination) string {
	return fmt.Sprintf("- Skill `%s`: %s To use it, read `%s/%s`.\n", s.ID, whenToUse(s), at.Scope.Spell(supportPath(s.ID, at)), skill.MainFile)
}

var markdownLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\]\(([^)#\s]+)`) })

// fullText is a skill's instructions, with links to its files made to work from a file in another folder.
func fullText(s *skill.Skill, at *tool.Destination, from string) string {
	body := strings.Trim(text.LF(s.Instructions()), "\n") + "\n"
	if !s.HasResources {
		return body
	}
	support := supportPath(s.ID, at)
	base, err := filepath.Rel(from, support)
	if err != nil || !at.Scope.Project {
		base = support
	}
	has := func(name string) bool {
		_, found := s.Files.Find(name)
		return found || s.Files.HasFolder(name)
	}
	body = markdownLink().ReplaceAllStringFunc(body, func(link string) string {
		target := path.Clean(link[2:])
		if name, _ := url.PathUnescape(target); !has(target) && (name == "" || !has(name)) {
			return link
		}
		return "](" + strings.ReplaceAll(path.Join(filepath.ToSlash(base), target), " ", "%20")
	})
	return fmt.Sprintf("%s\nThis skill's files are in `%s/`.\n", body, at.Scope.Spell(support))
}

// introduced is the full text under a line that says what it is and when it applies.
func introduced(s *skill.Skill, body string) string {
	if s.Activation == skill.Always {
		return body
	}
	return fmt.Sprintf("Skill `%s`: %s\n\n%s", s.ID, whenToUse(s), body)
}
