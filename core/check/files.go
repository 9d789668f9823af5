package check

import (
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/skills-manager/skills-manager/core/skill"
)

// maxPathChars leaves room for a tool's folder within Windows' limit of 260.
const maxPathChars = 200

func (s *subject) checkFiles() {
	spellings := map[string]string{}
	for _, f := range s.listing.Files {
		if utf8.RuneCountInString(s.ID+"/"+f.Path) > maxPathChars {
			s.add(unportablePath, place{f.Path, 1}, "the path is over %d characters, which leaves too few for a tool's folder on Windows", maxPathChars).next("shorten it")
		}
		for p := f.Path; p != "."; p = path.Dir(p) {
			folded := strings.ToLower(norm.NFC.String(p))
			if first, seen := spellings[folded]; seen {
				if first != p {
					s.add(unportablePath, place{f.Path, 1}, "%s and %s are one name on macOS and Windows", first, p).
						next("rename one of them, say to %s", withSuffix(path.Base(p), "-2"))
				}
				break
			}
			spellings[folded] = p
			if problem, portable := nameProblem(path.Base(p)); problem != "" {
				s.add(unportablePath, place{f.Path, 1}, "%q %s", path.Base(p), problem).next("rename it to %s", portable)
			}
		}
	}
	for _, skipped := range s.listing.Skipped {
		s.add(brokenLink, place{skipped.Path, 1}, "this is not installed: %s", skipped.Reason).next("replace it with a file, or delete it")
	}
}

// nameProblem says why Windows refuses a file name, and offers another.
func nameProblem(name string) (problem, portable string) {
	portable = strings.TrimRight(strings.Map(func(r rune) rune {
		if r < ' ' || r == utf8.RuneError || strings.ContainsRune(`<>:"\|?*`, r) {
			return '-'
		}
		return r
	}, name), ". ")
	stem, _, _ := strings.Cut(name, ".")
	switch {
	case skill.IsDeviceName(strings.ToLower(strings.TrimRight(stem, " "))):
		return fmt.Sprintf("is the device %s on Windows", strings.ToUpper(stem)), withSuffix(portable, "-file")
	case portable != name:
		return `has one of <>:"\|?*, a control character, or a final dot or space, which Windows refuses`, portable
	}
	return "", ""
}

func withSuffix(name, suffix string) string {
	stem, _, _ := strings.Cut(name, ".")
	return stem + suffix + name[len(stem):]
}
