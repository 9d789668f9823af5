package search

import "strings"

// minStem keeps short words apart: "sing" is not "s" + "ing".
const minStem = 3

// derivations are tried in order; the first that leaves enough of the word applies.
var derivations = [...]struct {
	suffix, replacement string
	keep                int
}{
	{"ification", "ify", 3}, {"ization", "ize", 3}, {"isation", "ize", 3}, {"ysis", "yze", 3}, {"yse", "yze", 3},
	{"ation", "ate", 4}, {"ator", "ate", 4}, {"ment", "", 5}, {"tion", "t", 4}, {"sion", "s", 5}, {"ical", "ic", 4},
	{"ing", "", minStem}, {"ied", "y", 2}, {"ed", "", minStem}, {"er", "", 4}, {"ly", "", 4},
}

// stem strips common English endings, so that "tests", "testing" and "tester" meet. The result need not be a word.
func stem(word string) string {
	if len(word) <= minStem {
		return word
	}
	switch {
	case strings.HasSuffix(word, "ies") && len(word) > 4:
		word = word[:len(word)-3] + "y"
	case strings.HasSuffix(word, "ss"), strings.HasSuffix(word, "us"), strings.HasSuffix(word, "sis"):
	default:
		word = strings.TrimSuffix(word, "s")
	}
	for _, d := range derivations {
		if base, ok := strings.CutSuffix(word, d.suffix); ok && len(base) >= d.keep {
			word = base + d.replacement
			break
		}
	}
	if len(word) > minStem {
		word = strings.TrimSuffix(word, "e")
	}
	if n := len(word); n > minStem && word[n-1] == word[n-2] && 'a' <= word[n-1] && word[n-1] <= 'z' {
		word = word[:n-1]
	}
	return word
}
