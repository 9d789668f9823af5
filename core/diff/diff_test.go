package diff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestUnified(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"a\n", "a\n", ""},
		{"a\nb\n", "a\nc", "--- x\n+++ y\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n\\ No newline at end of file\n"},
		{"", "a\n", "--- x\n+++ y\n@@ -0,0 +1 @@\n+a\n"},
		{"a\n", "\x00", "Binary files x and y differ\n"},
	} {
		if got := Unified("x", "y", []byte(c.before), []byte(c.after)); got != c.want {
			t.Errorf("%q to %q:\n%s\nwant:\n%s", c.before, c.after, got, c.want)
		}
	}
}

func TestMerge(t *testing.T) {
	for name, c := range map[string]struct {
		base, ours, theirs, want string
		clashes                  []Clash
	}{
		"apart":       {"a\nb\nc\n", "A\nb\nc\n", "a\nb\nC\n", "A\nb\nC\n", nil},
		"same change": {"a\nb\nc\n", "A\nb\nc\n", "A\nb\nC\n", "A\nb\nC\n", nil},
		"our CRLF":    {"a\nb\nc\n", "A\r\nb\r\nc\r\n", "a\nb\nC\n", "A\r\nb\r\nC\r\n", nil},
		"not UTF-8":   {"\xff\nb\nc\n", "\xfe\nb\nc\n", "\xff\nb\nC\n", "\xfe\nb\nC\n", nil},
		"same line":   {"a\nb\n", "0\na\nx\n", "a\ny\n", "0\na\nx\n", []Clash{{3, "x\n", "y\n"}}},
		"both append": {"a\n", "a\nx\n", "a\ny\n", "a\nx\n", []Clash{{2, "x\n", "y\n"}}},
	} {
		got, clashes := Merge([]byte(c.base), []byte(c.ours), []byte(c.theirs), Neither)
		if string(got) != c.want || !slices.Equal(clashes, c.clashes) {
			t.Errorf("%s: got %q, %v", name, got, clashes)
		}
	}
}

func TestMergeKeepsEveryNewLineOrReportsIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	change := func(base []string, mark string) (text string, added []string) {
		lines := slices.Clone(base)
		for i := range random.IntN(4) {
			at := random.IntN(len(lines))
			lines = slices.Replace(lines, at, at+random.IntN(2), fmt.Sprintf("%s%d\n", mark, i))
		}
		text = strings.Join(lines, "")
		return text, slices.DeleteFunc(lines, func(line string) bool { return !strings.HasPrefix(line, mark) })
	}
	for range 2000 {
		base := make([]string, 1+random.IntN(20))
		for i := range base {
			base[i] = fmt.Sprintf("%d\n", random.IntN(8))
		}
		ours, mine := change(base, "ours")
		theirs, yours := change(base, "theirs")
		merged, clashes := Merge([]byte(strings.Join(base, "")), []byte(ours), []byte(theirs), Neither)
		seen := string(merged)
		for _, clash := range clashes {
			seen += clash.Theirs
		}
		for _, line := range append(mine, yours...) {
			if strings.Count(seen, line) != 1 {
				t.Fatalf("%q is lost or doubled: base %q, ours %q, theirs %q, merged %q", line, base, ours, theirs, merged)
			}
		}
	}
}
