package audit

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
)

// pattern compiles on first use, to keep start-up fast.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// document is a text indexed by line. Patterns run only on the few lines that
// hold one of their keywords.
type document struct {
	text     string
	lower    string // same offsets as text
	starts   []int  // offset of each line
	prose    bool
	keywords map[string][]int
}

func newDocument(text string, prose bool) *document {
	d := &document{text: text, starts: []int{0}, prose: prose}
	lower := []byte(text)
	for i, c := range lower {
		if c-'A' < 26 {
			lower[i] = c + 'a' - 'A'
		} else if c == '\n' {
			d.starts = append(d.starts, i+1)
		}
	}
	d.lower = string(lower)
	d.keywords = d.findKeywords()
	return d
}

// span is a run of whole lines, numbered from 0.
type span struct {
	first, last int
	text, lower string
}

func (d *document) span(first, last int) span {
	last = min(last, len(d.starts)-1)
	from, to := d.starts[first], len(d.text)
	if last+1 < len(d.starts) {
		to = d.starts[last+1] - 1
	}
	if to > from && d.text[to-1] == '\r' {
		to--
	}
	return span{first, last, d.text[from:to], d.lower[from:to]}
}

func (d *document) line(n int) span { return d.span(n, n) }

func (d *document) lineAt(offset int) int { return sort.SearchInts(d.starts, offset+1) - 1 }

// linesWith returns, in order, the lines that hold any of some keywords, which must be in allKeywords.
func (d *document) linesWith(keywords ...string) []int {
	var lines []int
	for _, keyword := range keywords {
		lines = append(lines, d.keywords[keyword]...)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// spansWith is linesWith, with each line grown over the neighbours that
// continue it. No line is in two spans.
func (d *document) spansWith(continues func(line, next string) bool, keywords ...string) []span {
	var spans []span
	done := -1
	joined := func(n int) bool { return continues(d.line(n).text, d.line(n+1).text) }
	for _, n := range d.linesWith(keywords...) {
		if n <= done {
			continue
		}
		first, last := n, n
		for first > done+1 && joined(first-1) {
			first--
		}
		for last+1 < len(d.starts) && joined(last) {
			last++
		}
		spans, done = append(spans, d.span(first, last)), last
	}
	return spans
}

// sameCommand reports whether a shell command goes on past the end of line.
func sameCommand(line, _ string) bool {
	line = strings.TrimSpace(line)
	tableRow := strings.HasPrefix(line, "|")
	return strings.HasSuffix(line, `\`) || strings.HasSuffix(line, "&&") || strings.HasSuffix(line, "|") && !tableRow
}

// sameSentence reports whether next is the rest of a wrapped sentence.
func sameSentence(line, next string) bool {
	line, next = strings.TrimSpace(line), strings.TrimSpace(next)
	if line == "" || next == "" || line[0] == '#' || strings.HasPrefix(line, "```") {
		return false
	}
	return next[0]-'a' < 26 && (line[len(line)-1] == ',' || (line[len(line)-1]|0x20)-'a' < 26)
}

// hit describes a match that starts at an offset in s.
func (s span) hit(kind Kind, at int, certain bool, cause string) Hit {
	return Hit{
		Kind:    kind,
		Line:    s.first + 1 + strings.Count(s.text[:at], "\n"),
		Certain: certain,
		Cause:   cause,
		Content: s.text,
		at:      at,
	}
}

// maxMatches bounds the work on one span. That many are not taken for a harmless mention.
const maxMatches = 10

// worst judges each match of re in s and returns the first certain hit, else
// the first hit, so that a harmless mention cannot shield what follows it.
func (s span) worst(re *regexp.Regexp, kind Kind, judge func(from, to int) (cause string, certain bool)) []Hit {
	var hits []Hit
	for i, m := range re.FindAllStringIndex(s.lower, maxMatches) {
		cause, certain := judge(m[0], m[1])
		if certain || i == maxMatches-1 && cause != "" {
			return []Hit{s.hit(kind, m[0], true, cause)}
		}
		if cause != "" && hits == nil {
			hits = []Hit{s.hit(kind, m[0], false, cause)}
		}
	}
	return hits
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}
