// Package audit screens text that an agent will obey or run. It matches
// patterns, so it catches careless and copied attacks, not determined ones.
package audit

import (
	"cmp"
	"slices"
)

// Kind is what a hit is about. Its value is the id of the matching rule.
type Kind string

// The kinds of hit.
const (
	HiddenUnicode   Kind = "hidden-unicode"
	Secret          Kind = "secret"
	DownloadExecute Kind = "download-execute"
	Exfiltration    Kind = "credential-exfiltration"
	Concealment     Kind = "concealment"
)

// Hit is one suspicious place.
type Hit struct {
	Kind Kind
	Line int
	// Certain is false for a mention, a warning against the practice, or a
	// pattern that also has ordinary uses.
	Certain bool
	Cause   string
	// Content is the exact text that was judged. It may hold a secret.
	Content string

	at int // where in Content the match starts
}

// Context is the text around the hit, safe to print.
func (h Hit) Context() string { return excerpt(h.Content, h.at) }

// Scan returns the hits in a file's text, in line order. Prose is text for a
// reader, in which a sentence can warn against what it quotes; in code only a
// comment can.
func Scan(text string, prose bool) []Hit {
	d := newDocument(text, prose)
	hits := slices.Concat(hiddenUnicode(d), secrets(d), downloads(d), exfiltration(d), concealment(d))
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(a.Line, b.Line) })
	return hits
}
