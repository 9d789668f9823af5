// Package text reads, measures and tames text that users wrote.
package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns a file's bytes into text, honouring a UTF-8 or UTF-16 byte-order mark.
func Decode[T string | []byte](data T) string {
	// These decoders replace bad input and never fail.
	decoded, _, _ := transform.String(xunicode.BOMOverride(transform.Nop), string(data))
	return decoded
}

// LF gives text Unix line endings.
func LF(s string) string { return strings.ReplaceAll(s, "\r\n", "\n") }

// EOL returns the line ending that text uses.
func EOL(s string) string {
	if i := strings.IndexByte(s, '\n'); i > 0 && s[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// OneLine folds every run of white space into one space.
func OneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// Cut shortens text to at most n characters, ending in an ellipsis.
func Cut(s string, n int) string {
	if utf8.RuneCountInString(s) <= n {
		return s
	}
	return string([]rune(s)[:max(n-1, 0)]) + "…"
}

// Clean makes text safe for a terminal: control and direction-changing
// characters are spelt out. Line feeds and tabs stay.
func Clean(s string) string {
	if !strings.ContainsFunc(s, steersTerminal) {
		return s
	}
	var b strings.Builder
	for _, r := range LF(s) {
		if steersTerminal(r) && r != utf8.RuneError {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func steersTerminal(r rune) bool {
	if r < utf8.RuneSelf {
		return r == 0x7f || r < ' ' && r != '\n' && r != '\t'
	}
	return r == utf8.RuneError || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
}

// Tokens estimates what text costs in a prompt: a token for each CJK
// character, and for every four other characters.
func Tokens(s string) int {
	dense, other := 0, 0
	for s != "" {
		// Every skill's whole text passes here, and most of it is ASCII.
		if len(s) >= 8 && s[0]|s[1]|s[2]|s[3]|s[4]|s[5]|s[6]|s[7] < utf8.RuneSelf {
			other, s = other+8, s[8:]
			continue
		}
		r, size := utf8.DecodeRuneInString(s)
		if s = s[size:]; r >= 0x2e80 {
			dense++
		} else {
			other++
		}
	}
	return dense + (other+3)/4
}

// Count writes a number with its noun: "1 skill", "2 skills".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "ry"), strings.HasSuffix(noun, "py"), strings.HasSuffix(noun, "cy"):
		return fmt.Sprintf("%d %sies", n, strings.TrimSuffix(noun, "y"))
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// List joins the first few names and counts the rest.
func List(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
