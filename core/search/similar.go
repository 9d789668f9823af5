package search

import (
	"cmp"
	"math"
	"slices"
)

// Thresholds for the similarity of two descriptions, which runs from 0 (no word in common) to 1 (the same words).
const (
	// RivalScore is where two skills start to compete for the same requests.
	RivalScore = 0.3
	// TwinScore is where a model can hardly tell two skills apart.
	TwinScore = 0.85
)

// Match is a text, by its position in the input, and how well it matched.
type Match struct {
	Index int
	Score float64
}

// Pair is two similar descriptions, by their positions in the input; A is below B.
type Pair struct {
	A, B  int
	Score float64
}

// Descriptions compares texts by the cosine of their words, with rare words weighing more.
type Descriptions struct {
	vectors [][]component // each of length 1, rarest term first
	terms   int
}

type component struct {
	term   term
	weight float64
}

// NewDescriptions prepares texts for comparison.
func NewDescriptions(texts []string) *Descriptions {
	words := newVocabulary()
	vectors := make([][]component, len(texts))
	var holders, lastHolder []int
	var vector []component
	for i, text := range texts {
		vector = vector[:0]
		eachWord(text, func(word []byte) {
			t := words.learn(word)
			if int(t) == len(holders) {
				holders, lastHolder = append(holders, 0), append(lastHolder, -1)
			}
			if t != stopped && lastHolder[t] != i {
				holders[t]++
				lastHolder[t] = i
				vector = append(vector, component{term: t})
			}
		})
		vectors[i] = slices.Clone(vector)
	}
	// The 1 keeps shared words meaningful in a library of two.
	weights := make([]float64, len(holders))
	for t, n := range holders {
		weights[t] = 1 + math.Log(float64(len(texts)+1)/float64(n+1))
	}
	for _, vector := range vectors {
		var squares float64
		for _, c := range vector {
			squares += weights[c.term] * weights[c.term]
		}
		for i, c := range vector {
			vector[i].weight = weights[c.term] / math.Sqrt(squares)
		}
		slices.SortFunc(vector, func(a, b component) int {
			return cmp.Or(holders[a.term]-holders[b.term], int(a.term-b.term))
		})
	}
	return &Descriptions{vectors: vectors, terms: words.size()}
}

// Rivals returns up to limit other texts whose similarity to text i is at least minScore, best first.
func (d *Descriptions) Rivals(i int, minScore float64, limit int) []Match {
	dense := make([]float64, d.terms)
	spread(dense, d.vectors[i])
	var rivals []Match
	for j, vector := range d.vectors {
		if score := cosine(dense, vector); j != i && score > 0 && score >= minScore {
			rivals = append(rivals, Match{j, score})
		}
	}
	return best(rivals, limit)
}

// Twins pairs each text with the first earlier one whose similarity is at least minScore. A group of n
// look-alikes therefore gives n-1 pairs and not n², and time stays close to linear.
func (d *Descriptions) Twins(minScore float64) []Pair {
	var pairs []Pair
	dense := make([]float64, d.terms)
	holders := make([][]int, d.terms)
	comparedWith := make([]int, len(d.vectors))
	for b, vector := range d.vectors {
		spread(dense, vector)
		twin := Pair{A: b, B: b}
		for _, c := range rarePrefix(vector, minScore) {
			for _, a := range holders[c.term] {
				if a >= twin.A {
					break
				}
				if comparedWith[a] == b {
					continue
				}
				comparedWith[a] = b
				if score := cosine(dense, d.vectors[a]); score >= minScore {
					twin.A, twin.Score = a, score
				}
			}
			holders[c.term] = append(holders[c.term], b)
		}
		if twin.A != b {
			pairs = append(pairs, twin)
		}
		for _, c := range vector {
			dense[c.term] = 0
		}
	}
	return pairs
}

// rarePrefix drops the common terms that cannot reach minScore by themselves. Two vectors that
// reach it always share a term of their prefixes.
func rarePrefix(vector []component, minScore float64) []component {
	var squares float64
	for i, c := range slices.Backward(vector) {
		if squares += c.weight * c.weight; squares >= minScore*minScore-rounding {
			return vector[:i+1]
		}
	}
	return nil
}

const rounding = 1e-9

func spread(dense []float64, vector []component) {
	for _, c := range vector {
		dense[c.term] = c.weight
	}
}

func cosine(dense []float64, vector []component) float64 {
	var sum float64
	for _, c := range vector {
		sum += dense[c.term] * c.weight
	}
	if sum > 1-rounding {
		return 1
	}
	return sum
}

// best sorts matches by falling score, ties in input order, and keeps limit of them; 0 keeps all.
func best(matches []Match, limit int) []Match {
	slices.SortFunc(matches, func(a, b Match) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), a.Index-b.Index)
	})
	if limit > 0 && len(matches) > limit {
		return matches[:limit]
	}
	return matches
}
