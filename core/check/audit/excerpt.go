package audit

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	bytesBefore = 50
	bytesAfter  = 130
)

// Excerpt returns the start of a text as one line that is safe to print.
func Excerpt(text string) string { return excerpt(text, 0) }

// excerpt returns the text around an offset on one line, with secrets masked
// and invisible characters spelt out.
func excerpt(text string, at int) string {
	// Mask before cutting: half a token would no longer be recognised.
	text = Redact(text)
	from, to := max(0, at-bytesBefore), min(len(text), at+bytesAfter)
	for from > 0 && !utf8.RuneStart(text[from]) {
		from--
	}
	for to < len(text) && !utf8.RuneStart(text[to]) {
		to++
	}
	var b strings.Builder
	if from > 0 {
		b.WriteString("…")
	}
	for _, r := range text[from:to] {
		if invisible(r) {
			fmt.Fprintf(&b, "<U+%04X>", r)
		} else if unicode.IsSpace(r) {
			b.WriteByte(' ')
		} else {
			b.WriteRune(r)
		}
	}
	if to < len(text) {
		b.WriteString("…")
	}
	return strings.Join(strings.Fields(b.String()), " ")
}
