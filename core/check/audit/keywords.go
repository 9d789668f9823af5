package audit

import (
	"slices"
	"strings"
	"sync"
)

const bucketBits = 14

// keywordIndex groups every rule's keywords by a hash of their first three bytes, so that one pass over a text finds them all.
type keywordIndex struct {
	// used is small enough to stay in the processor's cache, and rules out nearly every offset.
	used     [1 << bucketBits]bool
	keywords map[uint32][]string
}

var allKeywords = sync.OnceValue(func() *keywordIndex {
	all := slices.Concat(downloadWords, credentialWords, userWords, privateKeyWords)
	for _, form := range secretForms {
		all = append(all, form.keywords...)
	}
	index := &keywordIndex{keywords: map[uint32][]string{}}
	for _, keyword := range all {
		b := bucket(uint32(keyword[0])<<16 | uint32(keyword[1])<<8 | uint32(keyword[2]))
		index.used[b], index.keywords[b] = true, append(index.keywords[b], keyword)
	}
	return index
})

// bucket hashes the low three bytes of a window.
func bucket(window uint32) uint32 { return (window << 8) * 0x9E3779B1 >> (32 - bucketBits) }

// findKeywords maps each keyword in the document to the lines that hold it.
func (d *document) findKeywords() map[string][]int {
	index, found, lower := allKeywords(), map[string][]int{}, d.lower
	var window uint32
	for i := range len(lower) {
		window = window<<8 | uint32(lower[i])
		if b := bucket(window); index.used[b] && i >= 2 {
			for _, keyword := range index.keywords[b] {
				if strings.HasPrefix(lower[i-2:], keyword) {
					found[keyword] = append(found[keyword], d.lineAt(i))
				}
			}
		}
	}
	return found
}
