package adapters

import (
	"slices"
	"strings"
)

// maxGlobs bounds an expansion, which can grow exponentially.
const maxGlobs = 256

// expandBraces turns `*.{ts,tsx}` into `*.ts` and `*.tsx`, for tools that split a header at every comma.
// Globs that would come to more than maxGlobs are returned as they are.
func expandBraces(globs []string) []string {
	if len(globs) > maxGlobs {
		return globs
	}
	all := slices.Clone(globs)
	for i := 0; i < len(all); {
		choices := firstChoices(all[i])
		if choices == nil {
			i++
		} else if all = slices.Replace(all, i, i+1, choices...); len(all) > maxGlobs {
			return globs
		}
	}
	// Nested groups repeat some.
	var unique []string
	for _, glob := range all {
		if !slices.Contains(unique, glob) {
			unique = append(unique, glob)
		}
	}
	return unique
}

// firstChoices expands the first brace group of a glob that closes and has a comma. It returns nil if there is none.
func firstChoices(glob string) []string {
	var opens []int
	for i := 0; i < len(glob); i++ {
		switch {
		case glob[i] == '\\':
			i++
		case glob[i] == '{':
			opens = append(opens, i)
		case glob[i] == '}' && len(opens) > 0:
			open := opens[len(opens)-1]
			opens = opens[:len(opens)-1]
			if choices := strings.Split(glob[open+1:i], ","); len(choices) > 1 {
				for n, choice := range choices {
					choices[n] = glob[:open] + choice + glob[i+1:]
				}
				return choices
			}
		}
	}
	return nil
}
