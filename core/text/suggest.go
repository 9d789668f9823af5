package text

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest returns the known name that a mistyped one most likely meant, or "".
func Suggest(name string, known []string) string {
	name = strings.ToLower(name)
	best, bestDistance := "", min(max(2, len(name)/3), len(name)-1)+1
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(name, lower)
		if len(name) >= 4 && strings.Contains(lower, name) {
			distance = min(distance, 2)
		}
		if distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// DidYouMean returns a suggestion to append to an error message, or "".
func DidYouMean(name string, known []string) string {
	if best := Suggest(name, known); best != "" {
		return fmt.Sprintf("; did you mean %q?", best)
	}
	return ""
}

// SplitList splits a comma-separated list, keeping commas inside braces, as in "*.{ts,tsx}".
func SplitList(s string) []string {
	depth := 0
	var items []string
	start := 0
	for i, r := range s + "," {
		switch {
		case r == '{':
			depth++
		case r == '}':
			depth = max(depth-1, 0)
		case r == ',' && depth == 0 || i == len(s):
			if item := strings.Trim(s[start:i], " \t\r\n\"'"); item != "" {
				items = append(items, item)
			}
			start = i + 1
		}
	}
	return items
}
