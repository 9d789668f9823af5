// Package search ranks skills against a query and compares their descriptions, in memory.
package search

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// maxWord is the longest word in bytes; anything longer is a hash or encoded data.
const maxWord = 48

// eachWord calls emit with each lower-cased word of text. Scripts written without spaces yield
// overlapping pairs of characters. The slice is only valid during the call.
func eachWord(text string, emit func(word []byte)) {
	var (
		buffer [maxWord + 2*utf8.UTFMax]byte
		word   = buffer[:0]
		last   rune // the previous unspaced character, or 0
		paired bool // whether last was part of a pair
	)
	endWord := func() {
		if len(word) > 0 && len(word) <= maxWord {
			emit(word)
		}
		word = word[:0]
	}
	endRun := func() {
		if last != 0 && !paired {
			emit(utf8.AppendRune(word, last))
		}
		last, paired = 0, false
	}
	for _, r := range text {
		if 'a' <= r && r <= 'z' && last == 0 && len(word) <= maxWord {
			word = append(word, byte(r))
			continue
		}
		r = fold(r)
		switch {
		case unspaced(r):
			endWord()
			if last != 0 {
				emit(utf8.AppendRune(utf8.AppendRune(word, last), r))
				paired = true
			}
			last = r
		case wordRune(r), r == '#' && len(word) == 1, r == '+' && len(word) > 0 && len(word) < 3 && word[0] == 'c':
			endRun()
			if len(word) <= maxWord {
				word = utf8.AppendRune(word, r)
			}
		default:
			endWord()
			endRun()
		}
	}
	endWord()
	endRun()
}

// fold lower-cases r and maps the full-width forms of Chinese input methods to ASCII.
func fold(r rune) rune {
	if '！' <= r && r <= '～' {
		r -= '！' - '!'
	}
	return unicode.ToLower(r)
}

func wordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

func unspaced(r rune) bool {
	return r >= 0x0E00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

var stopWords = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for _, word := range strings.Fields(`a about after all also am an and any are as at be been before but by can could
		did do does for from had has have he her here him his how i if in into is it its just let me my no not of on
		only or our out please s she should so some such t than thank thanks that the their them then there these they
		this those to too up us use used uses using very was we were what when where whether which while who why will
		with would you your get give like make need take tell want
		帮我 一个 一下 这个 这些 这段 这份 什么 怎么 如何 哪些 哪里 我的 我们 你的 需要 可以 应该 谢谢`) {
		words[word] = true
	}
	return words
})

// term is the number of a word's stem in a vocabulary.
type term int32

const (
	stopped term = -1 // too common to mean anything
	unknown term = -2 // in no indexed text
)

// vocabulary numbers stems. It remembers each spelling, so a word is stemmed once however often it occurs.
type vocabulary struct {
	spellings map[string]term
	stems     map[string]term
}

func newVocabulary() *vocabulary {
	return &vocabulary{spellings: map[string]term{}, stems: map[string]term{}}
}

func (v *vocabulary) size() int { return len(v.stems) }

// learn returns the term for word, adding it if it is new.
func (v *vocabulary) learn(word []byte) term {
	if t, ok := v.spellings[string(word)]; ok {
		return t
	}
	spelling := string(word)
	t := v.find(spelling)
	if t == unknown {
		t = term(len(v.stems))
		v.stems[stem(spelling)] = t
	}
	v.spellings[spelling] = t
	return t
}

// find returns the term for word and changes nothing.
func (v *vocabulary) find(word string) term {
	if stopWords()[word] {
		return stopped
	}
	if t, ok := v.stems[stem(word)]; ok {
		return t
	}
	return unknown
}

// maxPartial is how many unfinished words a query may have; a text with more is not being typed.
const maxPartial = 4

// completions returns the terms of the words that begin with one of prefixes. A single Chinese
// character also matches the pairs that it ends.
func (v *vocabulary) completions(prefixes []string) []term {
	if len(prefixes) > maxPartial {
		return nil
	}
	var terms []term
	for _, prefix := range prefixes {
		first, size := utf8.DecodeRuneInString(prefix)
		character := size == len(prefix) && unspaced(first)
		if len(prefix) < 2 {
			continue
		}
		for spelling, t := range v.spellings {
			if t != stopped && (strings.HasPrefix(spelling, prefix) || character && strings.HasSuffix(spelling, prefix)) {
				terms = append(terms, t)
			}
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}
