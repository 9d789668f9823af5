package search

import (
	"slices"
	"testing"
)

var shelf = []Document{
	{Name: "deploy", Description: "Ships a service to production.", Body: "Run the tests, then use Kubernetes."},
	{Name: "unit-tests", Description: "Writes unit tests for a function.", Tags: []string{"python"}},
	{Name: "k8s", Description: "Writes Kubernetes manifests."},
	{Name: "chart", Title: "图表生成", Description: "数据可视化，生成柱状图和折线图"},
	{Name: "how-to", Description: "Explains a task."},
}

func names(matches []Match) []string {
	var names []string
	for _, match := range matches {
		names = append(names, shelf[match.Index].Name)
	}
	return names
}

func TestSearch(t *testing.T) {
	index := NewIndex(shelf)
	for query, want := range map[string][]string{
		"testing":    {"unit-tests", "deploy"},
		"KUBERNETES": {"k8s", "deploy"},
		"kuber":      {"k8s", "deploy"},
		"python":     {"unit-tests"},
		"帮我画一个柱状图":   {"chart"},
		"图":          {"chart"},
		"how_to":     {"how-to"},
		"the of and": nil,
		"":           nil,
	} {
		if got := names(index.Search(query, 0)); !slices.Equal(got, want) {
			t.Errorf("%q found %v, want %v", query, got, want)
		}
	}
}

func TestRelevant(t *testing.T) {
	index := NewIndex(shelf)
	notDeploy := func(document int) bool { return document != 0 }
	for context, want := range map[string][]string{
		"please write unit tests for my parser":  {"unit-tests"},
		"ship the service to production":         nil,
		"write a birthday poem for my neighbour": nil,
		"生成一张柱状图":                                {"chart"},
		"":                                       nil,
	} {
		if got := names(index.Relevant(context, 3, notDeploy)); !slices.Equal(got, want) {
			t.Errorf("%q gave %v, want %v", context, got, want)
		}
	}
}

func FuzzSearch(f *testing.F) {
	f.Add("Writes tests 单元测试 \xff c++")
	f.Fuzz(func(t *testing.T, text string) {
		index := NewIndex([]Document{{Name: "a", Description: text}})
		if terms, _ := index.parse(text); len(terms) > 0 && len(index.Search(text, 0)) != 1 {
			t.Errorf("%q does not find itself", text)
		}
	})
}

func library2000() []Document {
	documents := make([]Document, 2000)
	for i, text := range randomTexts(len(documents), 1200, 60000) {
		documents[i] = Document{Name: text[:20], Description: text[:240], Body: text}
	}
	return documents
}

func BenchmarkIndex2000(b *testing.B) {
	documents := library2000()
	for b.Loop() {
		NewIndex(documents)
	}
}

func BenchmarkSearch2000(b *testing.B) {
	index := NewIndex(library2000())
	for b.Loop() {
		index.Search("w1 w20 w300 w4000 w50000 unknown", 10)
	}
}
