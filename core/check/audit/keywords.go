package audit

import (
	"slices"
	"strings"
	"sync"
)

// keywordTable groups every rule's keywords by a hash of their first three
// bytes, so that one pass over a text finds them all.
var keywordTable = sync.OnceValue(func() *[1 << 12][]string {
	all := slices.Concat(downloadWords, credentialWords, userWords, privateKeyWords)
	for _, form := range secretForms {
		all = append(all, form.keywords...)
	}
	var table [1 << 12][]string
	for _, keyword := range all {
		table[bucket(keyword)] = append(table[bucket(keyword)], keyword)
	}
	return &table
})

func bucket(s string) uint32 {
	return (uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16) * 0x9E3779B1 >> 20
}

// findKeywords maps each keyword in a lower-case text to the lines that hold it.
func findKeywords(lower string) map[string][]int {
	table, found, line := keywordTable(), map[string][]int{}, 0
	for i := 0; i+2 < len(lower); i++ {
		if lower[i] == '\n' {
			line++
		}
		for _, keyword := range table[bucket(lower[i:i+3])] {
			if strings.HasPrefix(lower[i:], keyword) {
				found[keyword] = append(found[keyword], line)
			}
		}
	}
	return found
}
