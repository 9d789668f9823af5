package web

import (
	"strings"
	"testing"
)

func TestTangledMarkdownIsShownAsText(t *testing.T) {
	for _, piece := range []string{"[", "> ", "[a](", "<b "} {
		page, err := renderMarkdown("a", strings.Repeat(piece, 500_000))
		if err != nil || !strings.HasPrefix(string(page), "<pre>") || strings.Contains(string(page), "<b") {
			t.Errorf("%q: %v: %.40s", piece, err, page)
		}
	}
	if page, _ := renderMarkdown("a", strings.Repeat("- A [link](x.md) and `code`.\n\n", 20_000)); !strings.HasPrefix(string(page), "<ul>") {
		t.Errorf("a long, ordinary text was not rendered: %.40s", page)
	}
}
