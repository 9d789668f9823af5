package search

import (
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		"Unit-Test_generator, v2":      "unit test generator v2",
		"生成单元测试":                       "生成 成单 单元 元测 测试",
		"写CSV文件。好":                     "写 csv 文件 好",
		"ＳＱＬ C# C++ # Café":            "sql c# c++ café",
		strings.Repeat("x", 99) + " y": "y",
	} {
		var got []string
		eachWord(text, func(word []byte) { got = append(got, string(word)) })
		if strings.Join(got, " ") != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestFormsOfAWordMeet(t *testing.T) {
	for _, forms := range []string{
		"test tests testing tested tester", "generate generates generating generation generator",
		"query queries queried", "optimize optimization optimizing", "run runs running", "class classes",
		"analyze analysis analyse analyzer", "deploy deployment deploying", "commit commits committed",
	} {
		words := strings.Fields(forms)
		for _, word := range words {
			if stem(word) != stem(words[0]) {
				t.Errorf("%s gives %s, but %s gives %s", word, stem(word), words[0], stem(words[0]))
			}
		}
	}
}

func TestRivals(t *testing.T) {
	d := NewDescriptions([]string{
		"Reviews a pull request for bugs and style.",
		"Deploys the site to production.",
		"Use when reviewing pull requests for security bugs.",
		"",
		"为函数生成单元测试",
		"生成单元测试和覆盖率报告",
	})
	for i, want := range [][]int{{2}, nil, {0}, nil, {5}, {4}} {
		var got []int
		for _, rival := range d.Rivals(i, RivalScore, 3) {
			got = append(got, rival.Index)
		}
		if !slices.Equal(got, want) {
			t.Errorf("rivals of %d are %v, want %v", i, got, want)
		}
	}
}

// randomTexts draws words with the skew of natural language.
func randomTexts(n, length int, words uint64) []string {
	zipf := rand.NewZipf(rand.New(rand.NewSource(1)), 1.1, 4, words)
	texts := make([]string, n)
	for i := range texts {
		var text strings.Builder
		for range length {
			fmt.Fprintf(&text, "w%d ", zipf.Uint64())
		}
		texts[i] = text.String()
	}
	return texts
}

func TestTwinsAgreeWithComparingEveryPair(t *testing.T) {
	texts := randomTexts(300, 6, 14)
	d := NewDescriptions(texts)
	for _, minScore := range []float64{RivalScore, TwinScore, 1} {
		var want []Pair
		for b := range texts {
			first := Pair{A: b, B: b}
			for _, rival := range d.Rivals(b, minScore, 0) {
				if rival.Index < first.A {
					first.A, first.Score = rival.Index, rival.Score
				}
			}
			if first.A != b {
				want = append(want, first)
			}
		}
		if got := d.Twins(minScore); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("at %v: got %d pairs, want %d", minScore, len(got), len(want))
		}
	}
}

func BenchmarkRivalsAmong2000(b *testing.B) {
	texts := randomTexts(2000, 35, 8000)
	for b.Loop() {
		NewDescriptions(texts).Rivals(0, RivalScore, 3)
	}
}

func BenchmarkTwins(b *testing.B) {
	for _, n := range []int{2000, 20000} {
		texts := randomTexts(n, 35, 30000)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				NewDescriptions(texts).Twins(TwinScore)
			}
		})
	}
}
