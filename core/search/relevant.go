package search

import (
	"slices"
	"strings"
)

// What makes a document relevant to a context, as opposed to merely its best match.
const (
	minShare    = 0.3 // of the context's words stand in the document's name, tags or description
	longContext = 12  // words; a longer context is held to the count that one of this length needs
	nearBest    = 0.8 // of the best score of any eligible document
)

// Relevant returns up to limit documents that are clearly about context, best first, among those
// that eligible accepts. Unlike Search it returns nothing when words are shared only by chance.
func (x *Index) Relevant(context string, limit int, eligible func(document int) bool) []Match {
	terms, strangers := x.parse(context)
	words := len(terms) + len(strangers)
	scores := make([]float64, len(x.names))
	x.score(scores, terms, 1)
	shared, named := make([]int, len(x.names)), make([]bool, len(x.names))
	for _, t := range terms {
		for _, p := range x.postings[t] {
			if p.headline() {
				shared[p.document]++
				named[p.document] = named[p.document] || p.name > 0
			}
		}
	}
	needed := minShare * float64(min(words, longContext))
	var matches []Match
	var top float64
	for i, n := range shared {
		if scores[i] == 0 || !eligible(i) {
			continue
		}
		top = max(top, scores[i])
		// One shared word is chance, unless it is half of the skill's name or all of the context.
		if (n > 1 || named[i] && strings.Count(x.names[i], "-") < 2 || n == words) && float64(n) >= needed {
			matches = append(matches, Match{i, scores[i]})
		}
	}
	return best(slices.DeleteFunc(matches, func(m Match) bool { return m.Score < nearBest*top }), limit)
}
