package intake

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tool"
)

// isInstructions reports a file that some tool always has in its prompt, such as AGENTS.md.
func (r *Reader) isInstructions(file string) bool {
	slashed := strings.ToLower(filepath.ToSlash(file))
	ends := func(name string) bool { return name != "" && strings.HasSuffix(slashed, "/"+strings.ToLower(name)) }
	return slices.ContainsFunc(r.Tools, func(t *tool.Tool) bool {
		return slices.ContainsFunc(t.RulesFile.Project, ends) || ends(strings.TrimPrefix(t.RulesFile.Global, "~/"))
	})
}

// Instructions reads each section of such a file as an always-on skill. What we wrote there is left out.
func (r *Reader) Instructions(file string) (found []*Found) {
	data, err := readText(file)
	if err != nil {
		return failed(file, Section, err)
	}
	src := text.LF(text.Decode(data))
	if before, rest, marked := strings.Cut("\n"+src, "\n<!-- skills-manager:begin -->"); marked {
		_, after, closed := strings.Cut(rest, "\n<!-- skills-manager:end -->")
		if !closed {
			return failed(file, Section, fault.At(file, 1+strings.Count(before, "\n"), "the skills-manager markers are unpaired").Next("add the end marker, or delete this one"))
		}
		src = before + "\n" + after
	}
	for _, s := range splitSections(src) {
		name := cmp.Or(s.title, stem(file)+" introduction")
		found = append(found, r.rule(&Found{Path: file, Kind: Section, Part: true}, name, Meaning{Activation: skill.Always}, nil, s.text)...)
	}
	return found
}

type section struct{ title, text string }

type heading struct {
	offset, level int
	title         string
}

// splitSections cuts Markdown at its highest headings, below the title if it has just one.
func splitSections(src string) (sections []section) {
	headings := headingsOf(src)
	level, start, title := 6, 0, ""
	for i, h := range headings {
		isTitle := i == 0 && h.level == 1 && !slices.ContainsFunc(headings[1:], func(other heading) bool { return other.level == 1 })
		if !isTitle {
			level = min(level, h.level)
		}
	}
	add := func(end int) {
		// The file's title alone is no rule.
		if content := strings.TrimSpace(src[start:end]); content != "" && (len(sections) > 0 || content != "# "+title) {
			sections = append(sections, section{title, src[start:end]})
		}
	}
	for _, h := range headings {
		if h.level <= level {
			add(h.offset)
			start, title = h.offset, h.title
		}
	}
	add(len(src))
	return sections
}

func headingsOf(src string) (headings []heading) {
	offset, fence := 0, ""
	for line := range strings.Lines(src) {
		trimmed := strings.TrimSpace(line)
		title := strings.TrimLeft(line, "#")
		switch level := len(line) - len(title); {
		case fence != "":
			if strings.HasPrefix(trimmed, fence) && strings.Trim(trimmed, fence[:1]) == "" {
				fence = ""
			}
		// Backticks that close on their own line are inline code.
		case strings.HasPrefix(trimmed, "```") && !strings.Contains(strings.TrimLeft(trimmed, "`"), "`") || strings.HasPrefix(trimmed, "~~~"):
			fence = trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, trimmed[:1]))]
		case level > 0 && level <= 6 && strings.HasPrefix(title, " "):
			headings = append(headings, heading{offset, level, strings.Trim(title, " #\n")})
		}
		offset += len(line)
	}
	return headings
}
