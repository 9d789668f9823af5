package yamldoc

import (
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
)

// source is a parsed document that knows the byte offsets of its nodes.
type source struct {
	text   string
	root   *Node
	eol    string
	starts []int
}

func parseSource(src string) (*source, error) {
	root, err := Parse(src)
	if err != nil {
		return nil, err
	}
	if root != nil && root.Kind != Mapping {
		return nil, fault.At("", root.Line, "the file must hold `key: value` lines")
	}
	s := &source{text: src, root: root, eol: text.EOL(src)}
	offset := len(src) - len(strings.TrimPrefix(src, "\ufeff"))
	for line := range strings.Lines(src[offset:]) {
		s.starts = append(s.starts, offset)
		offset += len(line)
	}
	return s, nil
}

func (s *source) isJSON() bool { return s.root != nil && isFlow(s.root) }

func isFlow(n *Node) bool { return n.Style&Flow != 0 }

func (s *source) lineStart(line int) int {
	if line > len(s.starts) {
		return len(s.text)
	}
	return s.starts[line-1]
}

// lineEnd is the offset of the line ending at or after an offset.
func (s *source) lineEnd(offset int) int {
	if i := strings.IndexAny(s.text[offset:], "\r\n"); i >= 0 {
		return offset + i
	}
	return len(s.text)
}

// start is a node's first byte. The parser counts columns in characters.
func (s *source) start(n *Node) int {
	offset := s.lineStart(n.Line)
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(s.text[offset:])
		offset += size
	}
	return offset
}

// end is the offset after a node's last byte.
func (s *source) end(n *Node) int {
	start := s.start(n)
	switch {
	case n.Kind == Alias:
		return min(start+1+len(n.Value), len(s.text))
	case n.Kind != Scalar && isFlow(n):
		return s.closingBracket(n)
	case n.Kind != Scalar:
		return s.end(n.Content[len(n.Content)-1])
	case n.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		return s.closingQuote(start)
	case n.Style&(Literal|Folded) != 0:
		start = s.lineEnd(start)
	}
	// Plain and block scalars have no escapes, so their words stand in the source.
	for word := range strings.FieldsSeq(n.Value) {
		if i := strings.Index(s.text[start:], word); i >= 0 {
			start += i + len(word)
		}
	}
	return start
}

func (s *source) closingQuote(start int) int {
	start += max(strings.IndexAny(s.text[start:], `"'`), 0)
	for i := start + 1; i < len(s.text); i++ {
		switch quote := s.text[start]; {
		case quote == '"' && s.text[i] == '\\', quote == '\'' && strings.HasPrefix(s.text[i:], "''"):
			i++
		case s.text[i] == quote:
			return i + 1
		}
	}
	return len(s.text)
}

func (s *source) closingBracket(n *Node) int {
	i := s.start(n)
	if len(n.Content) > 0 {
		i = s.end(n.Content[len(n.Content)-1])
	}
	for ; i < len(s.text); i++ {
		switch s.text[i] {
		case '#':
			i = s.lineEnd(i)
		case ']', '}':
			return i + 1
		}
	}
	return len(s.text)
}

func (s *source) splice(from, to int, with string) string {
	return s.text[:from] + with + s.text[max(from, to):]
}

// addLines inserts lines after the line that holds an offset.
func (s *source) addLines(offset int, lines ...string) string {
	at := s.lineEnd(offset)
	return s.splice(at, at, s.eol+strings.Join(lines, s.eol))
}

// dropLines removes the whole lines from one node to another. It is the inverse of addLines.
func (s *source) dropLines(first, last *Node) string {
	from, to := s.lineStart(first.Line), s.lineEnd(s.end(last))
	if rest := s.text[to:]; rest != "" {
		return s.text[:from] + strings.TrimPrefix(strings.TrimPrefix(rest, "\r"), "\n")
	}
	return strings.TrimSuffix(strings.TrimSuffix(s.text[:from], "\n"), "\r")
}

// addFlow adds an entry to a bracketed collection, on its own line if its last entry is.
func (s *source) addFlow(n *Node, entry string) string {
	if len(n.Content) == 0 {
		at := s.end(n) - 1
		return s.splice(at, at, entry)
	}
	last := n.Content[len(n.Content)-1]
	lead := last
	if n.Kind == Mapping {
		lead = n.Content[len(n.Content)-2]
	}
	gap := " "
	if indent := s.text[s.lineStart(lead.Line):s.start(lead)]; strings.TrimSpace(indent) == "" {
		gap = s.eol + indent
	}
	return s.splice(s.end(last), s.end(last), ","+gap+entry)
}

// dropFlow removes Content[first..last] from a bracketed collection, with one comma.
func (s *source) dropFlow(n *Node, first, last int) string {
	from, to := s.start(n.Content[first]), s.end(n.Content[last])
	after := strings.TrimLeft(s.text[to:], " \t")
	if rest, ok := strings.CutPrefix(after, ","); ok && (first == 0 || last+1 < len(n.Content) || s.commentBefore(n, first)) {
		to = len(s.text) - len(strings.TrimLeft(rest, " \t"))
		if lineStart := s.lineStart(n.Content[first].Line); strings.TrimSpace(s.text[lineStart:from]) == "" && to == s.lineEnd(to) {
			return s.dropLines(n.Content[first], n.Content[last])
		}
	} else if first > 0 && !s.commentBefore(n, first) {
		from = s.end(n.Content[first-1])
	}
	return s.splice(from, to, "")
}

func (s *source) commentBefore(n *Node, i int) bool {
	from, to := s.end(n.Content[i-1]), s.start(n.Content[i])
	return from < to && strings.Contains(s.text[from:to], "#")
}
