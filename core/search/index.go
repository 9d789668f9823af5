package search

import (
	"math"
	"slices"
	"strings"
)

// Document is the searchable text of one skill.
type Document struct {
	Name        string // the identifier
	Title       string // the display name
	Description string
	Tags        []string
	Body        string
}

// A word counts for more the closer it stands to what a skill says it is.
const (
	nameWeight        = 4.0
	tagWeight         = 2.0
	descriptionWeight = 2.0
	bodyWeight        = 0.25
	saturation        = 2.0  // BM25's k1: how soon repeating a word stops helping
	lengthBias        = 0.6  // BM25's b: how much a long field dilutes its words
	partialWeight     = 0.6  // for a word that the query only begins
	minRarity         = 0.25 // a word in every body still tells which skill is named after it
	exactNameBonus    = 1000 // above any sum of words
)

// Index ranks documents with BM25F. It is safe for concurrent use.
type Index struct {
	words    *vocabulary
	postings [][]posting // by term
	names    []string
}

// posting is one term's presence in one document.
type posting struct {
	document                      int32
	name, tags, description, body float32 // occurrences
	weight                        float32
}

// headline reports whether the term stands anywhere but in the body.
func (p posting) headline() bool { return p.name+p.tags+p.description > 0 }

// NewIndex indexes documents. Matches refer to them by position.
func NewIndex(documents []Document) *Index {
	x := &Index{words: newVocabulary(), names: make([]string, len(documents))}
	descriptions, bodies := make([]float64, len(documents)), make([]float64, len(documents))
	for i, d := range documents {
		x.names[i] = d.Name
		x.add(i, d.Name+" "+d.Title, func(p *posting) { p.name = 1 })
		x.add(i, strings.Join(d.Tags, " "), func(p *posting) { p.tags = 1 })
		x.add(i, d.Description, func(p *posting) { p.description++; descriptions[i]++ })
		x.add(i, d.Body, func(p *posting) { p.body++; bodies[i]++ })
	}
	toDilution(descriptions)
	toDilution(bodies)
	for _, postings := range x.postings {
		for i, p := range postings {
			count := nameWeight*float64(p.name) + tagWeight*float64(p.tags) +
				descriptionWeight*float64(p.description)/descriptions[p.document] +
				bodyWeight*float64(p.body)/bodies[p.document]
			postings[i].weight = float32(count / (saturation + count))
		}
	}
	return x
}

func (x *Index) add(document int, text string, count func(*posting)) {
	eachWord(text, func(word []byte) {
		t := x.words.learn(word)
		if t == stopped {
			return
		}
		if int(t) == len(x.postings) {
			x.postings = append(x.postings, nil)
		}
		if p := x.postings[t]; len(p) == 0 || int(p[len(p)-1].document) != document {
			x.postings[t] = append(p, posting{document: int32(document)})
		}
		count(&x.postings[t][len(x.postings[t])-1])
	})
}

// toDilution replaces each field length by the factor that its counts are divided by.
func toDilution(lengths []float64) {
	var total float64
	for _, n := range lengths {
		total += n
	}
	for i, n := range lengths {
		lengths[i] = 1 - lengthBias + lengthBias*n*float64(len(lengths))/max(total, 1)
	}
}

// Search returns up to limit documents that share a word with query, best first; 0 means all.
// A word that no document has matches the words it begins, so "kuber" finds Kubernetes.
func (x *Index) Search(query string, limit int) []Match {
	scores := make([]float64, len(x.names))
	terms, strangers := x.parse(query)
	x.score(scores, terms, 1)
	x.score(scores, x.words.completions(strangers), partialWeight)
	exact := strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(query, "_", " "))), "-")
	var matches []Match
	for i, score := range scores {
		if x.names[i] == exact {
			score += exactNameBonus
		}
		if score > 0 {
			matches = append(matches, Match{i, score})
		}
	}
	return best(matches, limit)
}

// parse returns the distinct terms of a query, and its distinct words that no document has.
func (x *Index) parse(query string) (terms []term, strangers []string) {
	eachWord(query, func(word []byte) {
		switch t := x.words.find(string(word)); t {
		case stopped:
		case unknown:
			strangers = append(strangers, string(word))
		default:
			terms = append(terms, t)
		}
	})
	slices.Sort(terms)
	slices.Sort(strangers)
	return slices.Compact(terms), slices.Compact(strangers)
}

func (x *Index) score(scores []float64, terms []term, weight float64) {
	for _, t := range terms {
		rarity := weight * max(x.rarity(len(x.postings[t])), minRarity)
		for _, p := range x.postings[t] {
			scores[p.document] += rarity * float64(p.weight)
		}
	}
}

// rarity is the inverse document frequency of a term that this many documents hold.
func (x *Index) rarity(holders int) float64 {
	return math.Log(1 + (float64(len(x.names)-holders)+0.5)/(float64(holders)+0.5))
}
