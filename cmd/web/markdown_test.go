package web

import (
	"regexp"
	"strings"
	"testing"
)

func TestTables(t *testing.T) {
	for source, want := range map[string]string{
		"| a | b |\n|---|:-:|\n| `c` | |\n":      "<table><tr><th>a</th><th>b</th></tr><tr><td><code>c</code></td><td></td></tr></table>",
		"Text.\r\na | b\r\n--|--\r\nc \\| d\r\n": "<p>Text.</p>\n<table><tr><th>a</th><th>b</th></tr><tr><td>c | d</td></tr></table>",
		"a | b\nc | d\n":                         "<p>a | b\nc | d</p>\n",
	} {
		if got, err := renderMarkdown("x", source); err != nil || string(got) != want {
			t.Errorf("%q gives %q, %v; want %q", source, got, err, want)
		}
	}
}

// FuzzMarkdown requires that any text gives only the tags and link targets that we mean to write.
func FuzzMarkdown(f *testing.F) {
	for _, seed := range []string{
		"|\n|-\n|", "- a|b\n  -|-\n  <i>|</i>\n", "<script>\nx\n</script>", "a <b onclick=x> <!-- c -->", "![a<b>](c)",
		"[a](javascript:x) [b](//h/x) [c](../undo) <javascript:x> <ftp://h/x> <a@b.example>", "[a]\n\n[a]: data:text/html,x", "```x\"><b>\n```",
	} {
		f.Add(seed)
	}
	tag := regexp.MustCompile(`<[^>]*>`)
	allowed := regexp.MustCompile(`^<(/?(p|h[1-6]|ul|ol|li|em|strong|code|pre|blockquote|hr|br|table|tr|th|td|a|span)|` +
		`(ol start|code class|span class)="[^"]*"|a href="(skills/x|(?i:https?)://)[^"]*"( title="[^"]*")?)>$`)
	f.Fuzz(func(t *testing.T, source string) {
		page, err := renderMarkdown("x", source)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range tag.FindAllString(string(page), -1) {
			if !allowed.MatchString(found) || strings.HasPrefix(found, `<a href="skills/x/..`) {
				t.Fatalf("%q gives %s", source, found)
			}
		}
	})
}
