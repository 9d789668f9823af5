package check

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skills-manager/skills-manager/core/check/audit"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

func (s *subject) audit() {
	for _, f := range s.listing.Files {
		if err := eachText(f, func(content string, firstLine int) { s.auditText(f.Path, content, firstLine) }); err != nil {
			s.addError(err)
		}
	}
	if s.skill == nil {
		return
	}
	for _, f := range s.fields() {
		switch {
		case f.Key == "hooks" && f.Text() != "":
			s.addWaivable(frontmatterHook, s.at(f), f.Raw, "hooks run commands while the skill is active, without asking").Context = audit.Excerpt(f.Raw)
		case skill.SameKey(f.Key, "allowed-tools") && anyShell().MatchString(strings.Join(f.List(), " ")):
			s.addWaivable(blanketShell, s.at(f), f.Raw, "every shell command is approved in advance").Context = audit.Excerpt(f.Raw)
		}
	}
}

var anyShell = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|\s)(?:\*|(?:bash|shell|powershell)(?:\(\s*(?:(?:ba|z)?sh[: ])?[*:]*\s*\))?)(?:\s|$)`)
})

// maxHitsPerFile, of one kind, keeps a bad file from burying the report.
const maxHitsPerFile = 20

func (s *subject) auditText(file, content string, firstLine int) {
	type class struct {
		kind    audit.Kind
		certain bool
	}
	counts := map[class]int{}
	for _, hit := range audit.Scan(content, isProse(file)) {
		counts[class{hit.Kind, hit.Certain}]++
		n := counts[class{hit.Kind, hit.Certain}]
		if n > maxHitsPerFile {
			continue
		}
		context := hit.Context()
		if n == maxHitsPerFile {
			// This one stands for the rest, so its waiver must cover the whole text.
			hit.Content, hit.Cause = content, hit.Cause+"; later ones in this file are not listed"
		}
		f := s.addWaivable(ruleByID(string(hit.Kind)), place{file, firstLine + hit.Line - 1}, hit.Content, "%s", hit.Cause)
		f.Context = context
		if !hit.Certain {
			f.Severity = Warning
		}
	}
	// Where the skill cannot be read, the reader has usually named its markers.
	if line := skill.ConflictLine(content); line > 0 && s.skill != nil {
		s.add(conflictMarkers, place{file, firstLine + line - 1}, "git conflict markers")
	}
}

func hasExtension(file string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(file)))
}

func isProse(file string) bool {
	return hasExtension(file, ".md", ".mdc", ".mdx", ".markdown", ".txt", ".rst") || skill.Defines(file)
}

// chunkBytes bounds the memory that a large file takes. A definition fits in one chunk.
const chunkBytes = skill.MaxDefinitionBytes

// eachText passes a text file to visit in runs of whole lines, and skips any other.
func eachText(f tree.File, visit func(content string, firstLine int)) error {
	if f.Size <= chunkBytes {
		data, err := f.Bytes()
		if content := text.Decode(data); err == nil && !isBinary(f.Path, content) {
			visit(content, 1)
		}
		return err
	}
	in, err := f.Open()
	if err != nil {
		return err
	}
	defer in.Close()
	chunks := bufio.NewReaderSize(in, chunkBytes)
	for line, first := 1, true; ; first = false {
		data, err := chunks.Peek(chunks.Size())
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if end := bytes.LastIndexByte(data, '\n'); err == nil && end >= 0 {
			data = data[:end+1]
		}
		content := text.Decode(data)
		if first && isBinary(f.Path, content) {
			return nil
		}
		visit(content, line)
		if err != nil {
			return nil
		}
		line += strings.Count(content, "\n")
		_, _ = chunks.Discard(len(data)) // They were just peeked.
	}
}

// isBinary is false for instructions and scripts, which a stray NUL would otherwise exempt.
func isBinary(file, content string) bool {
	if isProse(file) || strings.HasPrefix(content, "#!") || hasExtension(file, ".sh", ".bash", ".ps1", ".py", ".js", ".cjs", ".mjs") {
		return false
	}
	return strings.HasPrefix(content, "%PDF-") || tree.IsBinary([]byte(content[:min(len(content), 8000)]))
}
