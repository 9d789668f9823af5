package git

import (
	"regexp"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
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

func hasPassword(url string) bool { return strings.Count(Redact(url), ":") < strings.Count(url, ":") }

// ValidRef reports whether a name can be a branch, tag or commit, and nothing else in a git command.
func ValidRef(name string) bool {
	return name != "" && name[0] != '-' && name[0] != '+' && plumbing.NewBranchReferenceName(name).Validate() == nil
}
