package diff

import (
	"bytes"
	"slices"
	"strings"
	"time"

	linediff "github.com/go-git/go-git/v5/utils/diff"
	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/skills-manager/skills-manager/core/tree"
)

// Side says whose text wins where both changed the same lines.
type Side string

// The sides of a merge.
const (
	Neither Side = ""
	Ours    Side = "ours"
	Theirs  Side = "theirs"
)

// Clash is a place that both sides changed in different ways.
type Clash struct {
	Line   int    `json:"line"` // in our text; 0 for a whole binary file
	Ours   string `json:"ours"`
	Theirs string `json:"theirs"`
}

// Merge combines the changes that two texts made to a common base. It never writes conflict
// markers: at a clash the result has their lines if prefer is Theirs, and ours otherwise.
// Line endings play no part, and the result has ours.
func Merge(base, ours, theirs []byte, prefer Side) ([]byte, []Clash) {
	switch {
	case bytes.Equal(base, ours):
		return theirs, nil
	case bytes.Equal(base, theirs), bytes.Equal(ours, theirs):
		return ours, nil
	case tree.IsBinary(base), tree.IsBinary(ours), tree.IsBinary(theirs):
		return pick(prefer, ours, theirs), []Clash{{Ours: "(binary content)\n", Theirs: "(binary content)\n"}}
	}
	merged, clashes := mergeLines(withLF(base), withLF(ours), withLF(theirs), prefer)
	if crlf := bytes.Count(ours, []byte("\r\n")); crlf > 0 && crlf == bytes.Count(ours, []byte("\n")) {
		merged = bytes.ReplaceAll(merged, []byte("\n"), []byte("\r\n"))
	}
	return merged, clashes
}

func pick[T any](prefer Side, ours, theirs T) T {
	if prefer == Theirs {
		return theirs
	}
	return ours
}

func withLF(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

// edit replaces the base's lines from start up to end.
type edit struct {
	start, end int
	text       string
}

func mergeLines(base, ours, theirs []byte, prefer Side) ([]byte, []Clash) {
	lines := slices.Collect(strings.Lines(string(base)))
	mine, yours := edits(base, ours), edits(base, theirs)
	var merged bytes.Buffer
	var clashes []Clash
	done, shift := 0, 0 // base lines written, and how many lines ours has gained before them
	for len(mine)+len(yours) > 0 {
		start, end, m, y := nextRegion(mine, yours)
		ourText, theirText := applied(lines, start, end, mine[:m]), applied(lines, start, end, yours[:y])
		merged.WriteString(strings.Join(lines[done:start], ""))
		switch {
		case m == 0:
			merged.WriteString(theirText)
		case y == 0, ourText == theirText:
			merged.WriteString(ourText)
		default:
			merged.WriteString(pick(prefer, ourText, theirText))
			clashes = append(clashes, Clash{Line: start + shift + 1, Ours: ourText, Theirs: theirText})
		}
		shift += countLines(ourText) - (end - start)
		done, mine, yours = end, mine[m:], yours[y:]
	}
	merged.WriteString(strings.Join(lines[done:], ""))
	return merged.Bytes(), clashes
}

// nextRegion finds the first run of edits that overlap or touch, as git does,
// and how many of each side's edits are in it.
func nextRegion(mine, yours []edit) (start, end, m, y int) {
	if len(yours) == 0 || len(mine) > 0 && mine[0].start <= yours[0].start {
		start = mine[0].start
	} else {
		start = yours[0].start
	}
	for end = start; ; {
		switch {
		case m < len(mine) && mine[m].start <= end:
			end, m = max(end, mine[m].end), m+1
		case y < len(yours) && yours[y].start <= end:
			end, y = max(end, yours[y].end), y+1
		default:
			return start, end, m, y
		}
	}
}

func applied(lines []string, start, end int, changes []edit) string {
	var text strings.Builder
	for _, change := range changes {
		text.WriteString(strings.Join(lines[start:change.start], ""))
		text.WriteString(change.text)
		start = change.end
	}
	text.WriteString(strings.Join(lines[start:end], ""))
	return text.String()
}

func edits(base, changed []byte) []edit {
	var found []edit
	at := 0
	for _, d := range compare(base, changed) {
		if d.Type == diffmatchpatch.DiffEqual {
			at += countLines(d.Text)
			continue
		}
		if len(found) == 0 || found[len(found)-1].end != at {
			found = append(found, edit{start: at, end: at})
		}
		last := &found[len(found)-1]
		if d.Type == diffmatchpatch.DiffInsert {
			last.text += d.Text
		} else {
			at += countLines(d.Text)
			last.end = at
		}
	}
	return found
}

// compare gives a coarser, still correct, answer when the smallest one would take too long.
func compare(before, after []byte) []diffmatchpatch.Diff {
	return linediff.DoWithTimeout(string(before), string(after), 2*time.Second)
}

func countLines(text string) int {
	if text == "" {
		return 0
	}
	return strings.Count(text[:len(text)-1], "\n") + 1
}
