package git

import (
	"regexp"
	"sync"
)

// Over HTTP a token often stands where the user name does, so the whole login goes.
// Elsewhere the user name is part of the address, and only a password goes.
var credentials = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(https?://)[^/\s]*@|([a-z]://[^/\s:@]*):[^/\s]*(@)`)
})

// Redact removes the credentials from every URL in a text.
func Redact(text string) string {
	return credentials().ReplaceAllString(text, "$1$2$3")
}
