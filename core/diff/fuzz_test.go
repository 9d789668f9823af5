package diff_test

import (
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/core/diff"
)

// A change on one side is taken as it is, and a clean merge keeps every line that either side added.
func FuzzMerge(f *testing.F) {
	f.Add("a\nb\nc\nd\n", "A\nb\nc\nd\n", "a\nb\nc\nD")
	f.Add("a\r\nb\r\n", "a\r\nx\r\nb\r\n", "")
	f.Fuzz(func(t *testing.T, base, ours, theirs string) {
		merge := func(base, ours, theirs string) (string, bool) {
			merged, clashes := diff.Merge([]byte(base), []byte(ours), []byte(theirs), diff.Neither)
			return string(merged), len(clashes) == 0
		}
		for _, sides := range [][2]string{{ours, base}, {base, ours}, {ours, ours}} {
			if merged, clean := merge(base, sides[0], sides[1]); !clean || strings.ReplaceAll(merged, "\r", "") != strings.ReplaceAll(ours, "\r", "") {
				t.Fatalf("merging %q onto %q gave %q", sides, base, merged)
			}
		}
		merged, clean := merge(base, ours, theirs)
		for line := range strings.Lines(ours + "\n" + theirs) {
			if line = strings.TrimSpace(line); clean && !strings.Contains(base, line) && !strings.Contains(merged, line) {
				t.Fatalf("merging %q and %q onto %q lost %q", ours, theirs, base, line)
			}
		}
	})
}
