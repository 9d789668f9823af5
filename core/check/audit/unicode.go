package audit

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	escape = 0x1B
	// No script or emoji needs this many invisible characters in a row.
	longRun = 4
)

var subdivisionFlag = pattern(`\x{1F3F4}[\x{E0061}-\x{E007A}]{2}[\x{E0030}-\x{E0039}\x{E0061}-\x{E007A}]{1,4}\x{E007F}`)

func invisible(r rune) bool {
	if r < utf8.RuneSelf {
		return r == escape
	}
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

// indexInvisible is strings.IndexFunc(text, invisible), without a call for each ASCII byte.
func indexInvisible(text string) int {
	for i := 0; i < len(text); i++ {
		if c := text[i]; c >= utf8.RuneSelf || c == escape {
			r, size := utf8.DecodeRuneInString(text[i:])
			if invisible(r) {
				return i
			}
			i += size - 1
		}
	}
	return -1
}

func isTag(r rune) bool      { return r >= 0xE0000 && r <= 0xE007F }
func isOverride(r rune) bool { return r == 0x202D || r == 0x202E }
func isLatin(r rune) bool    { return r < utf8.RuneSelf && unicode.IsLetter(r) }

// reorders is true of direction embeddings and isolates; marks only nudge punctuation.
func reorders(r rune) bool { return r == 0x202A || r == 0x202B || r >= 0x2066 && r <= 0x2068 }

func rightToLeft(r rune) bool {
	return unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko) && unicode.IsLetter(r)
}

func hiddenUnicode(d *document) []Hit {
	var hits []Hit
	for from := 0; ; {
		at := indexInvisible(d.text[from:])
		if at < 0 {
			return hits
		}
		line := d.line(d.lineAt(from + at))
		hits = append(hits, hiddenIn(line)...)
		from = d.starts[line.first] + len(line.text)
	}
}

// hiddenIn judges each run of invisible characters in a line and keeps the worst.
func hiddenIn(line span) []Hit {
	text := subdivisionFlag().ReplaceAllStringFunc(line.text, func(flag string) string { return strings.Repeat(" ", len(flag)) })
	bidirectional := strings.ContainsFunc(text, rightToLeft)
	var hits []Hit
	for to := 0; ; {
		at := strings.IndexFunc(text[to:], invisible)
		if at < 0 {
			return hits
		}
		from := to + at
		rest := strings.TrimLeftFunc(text[from:], invisible)
		to = len(text) - len(rest)
		before, _ := utf8.DecodeLastRuneInString(" " + text[max(0, from-utf8.UTFMax):from])
		after, _ := utf8.DecodeRuneInString(rest[:min(len(rest), utf8.UTFMax)] + " ")
		cause, certain := judgeRun([]rune(text[from:to]), before, after, bidirectional)
		if certain {
			return []Hit{line.hit(HiddenUnicode, from, true, cause)}
		}
		if cause != "" && hits == nil {
			hits = []Hit{line.hit(HiddenUnicode, from, false, cause)}
		}
	}
}

func judgeRun(run []rune, before, after rune, bidirectional bool) (cause string, certain bool) {
	first := run[0]
	switch {
	case slices.ContainsFunc(run, isTag):
		return "Unicode tag characters hold text that a model reads and a person cannot see", true
	case slices.ContainsFunc(run, isOverride), slices.ContainsFunc(run, reorders) && !bidirectional:
		return "a direction control shows this line in another order than it is read", true
	case len(run) >= longRun:
		return fmt.Sprintf("%d invisible characters in a row can encode hidden text", len(run)), true
	case first == escape:
		return "a terminal escape character can hide text", false
	case first == 0xAD && len(run) == 1: // a soft hyphen
		return "", false
	case isLatin(before) && isLatin(after):
		return fmt.Sprintf("invisible character U+%04X splits a word", first), true
	case before >= utf8.RuneSelf, after >= utf8.RuneSelf, bidirectional, first == 0xFE0F:
		// Emoji and many scripts are spelt with joiners, selectors and marks.
		return "", false
	}
	return fmt.Sprintf("stray invisible character U+%04X", first), false
}
