package skill

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// ValidID reports whether a name is an identifier that every client and system accepts.
func ValidID(name string) bool {
	if name == "" || len(name) > MaxNameChars || name[0] == '-' || name[len(name)-1] == '-' || strings.Contains(name, "--") {
		return false
	}
	return !strings.ContainsFunc(name, func(r rune) bool { return r != '-' && !isIDChar(r) }) && !IsDeviceName(name)
}

func isIDChar(r rune) bool { return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' }

// IsDeviceName reports whether Windows reserves a lower-case name, given without its extension.
func IsDeviceName(name string) bool {
	switch name {
	case "con", "prn", "aux", "nul":
		return true
	}
	return len(name) == 4 && (name[:3] == "com" || name[:3] == "lpt") && '1' <= name[3] && name[3] <= '9'
}

// Portable makes an identifier of any name. One with no Latin letters gets a stable made-up one.
func Portable(name string) string {
	unaccented := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(name))
	id := strings.Join(strings.FieldsFunc(unaccented, func(r rune) bool { return !isIDChar(r) }), "-")
	id = strings.TrimRight(id[:min(len(id), MaxNameChars)], "-")
	switch {
	case id == "":
		sum := sha256.Sum256([]byte(name))
		return fmt.Sprintf("skill-%x", sum[:3])
	case IsDeviceName(id):
		return id + "-skill"
	}
	return id
}
