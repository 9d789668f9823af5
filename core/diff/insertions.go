package diff

import (
	"slices"
	"strings"
)

// JoinInsertions prepares two texts with LF endings for Merge. Where both only added lines at the
// same place, each gets ours and then theirs, which suits prose: neither addition displaces the other.
func JoinInsertions(base, ours, theirs string) (string, string) {
	mine, yours := edits([]byte(base), []byte(ours)), edits([]byte(base), []byte(theirs))
	inserted := map[int]*edit{}
	for i, e := range mine {
		if e.start == e.end {
			inserted[e.start] = &mine[i]
		}
	}
	for i, e := range yours {
		switch other := inserted[e.start]; {
		case other == nil || e.start != e.end:
		case strings.Contains("\n"+other.text, "\n"+e.text):
			yours[i].text = other.text
		case strings.Contains("\n"+e.text, "\n"+other.text):
			other.text = e.text
		default:
			other.text += e.text
			yours[i].text = other.text
		}
	}
	lines := slices.Collect(strings.Lines(base))
	return applied(lines, 0, len(lines), mine), applied(lines, 0, len(lines), yours)
}
