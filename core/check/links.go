package check

import (
	"net/url"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
)

// checkLinks follows the links of the instructions, and of the pages that they link to.
// Other Markdown files are often templates, whose links lead into some future project.
func (s *subject) checkLinks(known map[string]bool) {
	if handler := s.skill.Handler; handler != "" && !s.holds(path.Clean(handler)) {
		s.add(brokenLink, s.at(s.skill.Field("handler")), "the handler %s is not in the skill", handler)
	}
	seen := map[string]bool{s.skill.BodyFile: true}
	for _, page := range s.checkPage(place{s.skill.BodyFile, s.skill.BodyLine}, s.skill.Body, known) {
		f, found := s.skill.Files.Find(page)
		if seen[page] || !found || !hasExtension(page, ".md") || f.Size > skill.MaxDefinitionBytes || strings.Contains(page, "template") {
			continue
		}
		seen[page] = true
		if data, err := f.Bytes(); err == nil { // The audit reports a file that cannot be read.
			s.checkPage(place{page, 1}, text.Decode(data), known)
		}
	}
}

func (s *subject) holds(file string) bool {
	_, found := s.skill.Files.Find(file)
	return found || file == "." || s.skill.Files.HasFolder(file)
}

// checkPage reports a page's broken links and returns the files that the others lead to.
func (s *subject) checkPage(start place, content string, known map[string]bool) (linked []string) {
	for _, l := range relativeLinks(content) {
		target, at := path.Join(path.Dir(start.file), l.target), place{start.file, start.line + l.line}
		outside, leaves := strings.CutPrefix(target+"/", "../")
		sibling, _, _ := strings.Cut(outside, "/")
		switch {
		case leaves && known[sibling]: // Installed skills lie side by side.
		case leaves:
			s.add(brokenLink, at, "%s leaves the skill, and leads nowhere once it is installed", l.target).next("copy the file into the skill")
		case s.holds(target):
			linked = append(linked, target)
		default:
			s.add(brokenLink, at, "%s is not in the skill", l.target)
		}
	}
	return linked
}

type link struct {
	target string
	line   int // from 0
}

// linkOrCode matches a code span, or else captures the destination of a link or a link definition.
var linkOrCode = sync.OnceValue(func() *regexp.Regexp {
	const destination = `(?:<([^<>]+)>|((?:[^\s()]|\([^\s()]*\))+))`
	return regexp.MustCompile("``.*?``|`[^`]*`|" + `\]\(` + destination + `(?:\s+["'][^)]*)?\)|^\[[^^\]][^\]]*\]:\s+` + destination + `(?:\s+".*")?\s*$`)
})

// maxLinkLine is longer than any line that a person wrote.
const maxLinkLine = 8 << 10

// relativeLinks goes line by line, because a Markdown parser takes quadratic time on some text.
func relativeLinks(content string) (links []link) {
	number, fence := -1, ""
	for line := range strings.Lines(content) {
		number++
		line = strings.TrimLeft(line, " \t>")
		rest := strings.TrimLeft(line, "`~")
		marks := line[:len(line)-len(rest)]
		switch {
		case fence != "":
			if strings.HasPrefix(marks, fence) && strings.TrimSpace(rest) == "" {
				fence = ""
			}
		case len(marks) >= 3 && !strings.Contains(rest, "`"):
			fence = marks
		case len(line) <= maxLinkLine && (strings.Contains(line, "](") || strings.Contains(line, "]:")):
			for _, m := range linkOrCode().FindAllStringSubmatch(line, -1) {
				if target := relativePath(strings.Join(m[1:], "")); target != "" {
					links = append(links, link{target, number})
				}
			}
		}
	}
	return links
}

// relativePath returns the file that a destination names, or "" for an address or a placeholder such as URL or {dir}/a.md.
func relativePath(destination string) string {
	u, err := url.Parse(destination)
	if err != nil || u.Scheme != "" || u.Host != "" || path.IsAbs(u.Path) || !strings.ContainsAny(u.Path, "./") ||
		strings.ContainsAny(u.Path, "{}$<>*~") || strings.Contains(u.Path, "...") {
		return ""
	}
	return u.Path
}
