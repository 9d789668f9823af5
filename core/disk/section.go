package disk

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
)

const (
	markerPrefix = "<!-- skills-manager:"
	beginMarker  = markerPrefix + "begin -->"
	endMarker    = markerPrefix + "end -->"
	skillMarker  = markerPrefix + "skill "
)

// SectionText is the part of a shared Markdown file that belongs to one skill.
// Text that looks like one of our markers is defused.
func SectionText(skill string, priority int, body string) string {
	body = strings.NewReplacer("\r", "\n", "\x00", "").Replace(text.LF(body))
	body = strings.ReplaceAll(strings.TrimSpace(body), markerPrefix, "&lt;"+markerPrefix[1:])
	return strings.TrimSpace(fmt.Sprintf("%s%s priority=%d -->\n%s", skillMarker, skill, priority, body)) + "\n"
}

// sections is a Markdown file with at most one marked region, which holds a block for each skill.
type sections struct {
	// head and tail are the user's bytes before the begin marker and after the end marker.
	head, tail string
	marked     bool
	eol        string
	// preamble is whatever the user put between the begin marker and the first block.
	preamble string
	blocks   map[string]string
}

func parseSections(src string) (*sections, error) {
	s := &sections{head: src, eol: text.EOL(src + "\n"), blocks: map[string]string{}}
	offset, number, begunOn := 0, 0, 0
	name, blockStart := "", 0
	endBlock := func() {
		block := strings.TrimSpace(text.LF(src[blockStart:offset]))
		if name != "" {
			s.blocks[name] = block + "\n"
		} else if block != "" {
			s.preamble = block + "\n\n"
		}
	}
	for line := range strings.Lines(src) {
		number++
		marker := strings.TrimRight(strings.TrimPrefix(line, "\ufeff"), " \r\n")
		switch rest, isSkill := strings.CutPrefix(marker, skillMarker); {
		case marker == beginMarker && begunOn == 0 && !s.marked:
			s.head, begunOn, blockStart = src[:offset+strings.Index(line, beginMarker)], number, offset+len(line)
		// Text appended to a file that had no final line ending lands on the marker's line.
		case strings.HasPrefix(marker, endMarker) && begunOn > 0:
			endBlock()
			s.tail, s.marked, begunOn = src[offset+strings.Index(line, endMarker)+len(endMarker):], true, 0
		case isSkill && begunOn > 0:
			endBlock()
			name, _, _ = strings.Cut(rest, " ")
			if _, twice := s.blocks[name]; twice || name == "" {
				return nil, damagedMarkers(number)
			}
			blockStart = offset
		case marker == beginMarker || marker == endMarker:
			return nil, damagedMarkers(number)
		}
		offset += len(line)
	}
	if begunOn > 0 {
		return nil, damagedMarkers(begunOn)
	}
	return s, nil
}

func damagedMarkers(line int) error {
	return fault.At("", line, "the skills-manager markers are unpaired or repeated").
		Next("leave one %s line and, after it, one %s line", beginMarker, endMarker)
}

func (s *sections) get(part string) (string, bool) {
	block, found := s.blocks[part]
	return block, found
}

func (s *sections) with(changed map[string]string) (string, error) {
	blocks := maps.Clone(s.blocks)
	maps.Copy(blocks, changed)
	maps.DeleteFunc(blocks, func(_, block string) bool { return block == "" })
	if len(blocks) == 0 && s.preamble == "" {
		return s.withoutRegion(), nil
	}
	ordered := slices.SortedFunc(maps.Values(blocks), func(a, b string) int {
		return cmp.Or(cmp.Compare(priorityOf(a), priorityOf(b)), strings.Compare(a, b))
	})
	region := beginMarker + "\n" + s.preamble + strings.Join(ordered, "\n") + endMarker
	region = strings.ReplaceAll(region, "\n", s.eol)
	switch {
	case s.marked:
		return s.head + region + s.tail, nil
	case strings.TrimPrefix(s.head, "\ufeff") == "":
		return s.head + region + s.eol, nil
	case strings.HasSuffix(s.head, "\n"):
		return s.head + s.eol + region + s.eol, nil
	}
	return s.head + s.eol + region, nil
}

// withoutRegion takes out the region and exactly the line endings that came with it.
func (s *sections) withoutRegion() string {
	if !s.marked {
		return s.head
	}
	head := s.head
	if trimmed := strings.TrimSuffix(head, s.eol); s.tail == "" || strings.HasSuffix(trimmed, "\n") {
		head = trimmed
	}
	return head + strings.TrimPrefix(s.tail, s.eol)
}

func priorityOf(block string) int {
	marker, _, _ := strings.Cut(block, " -->")
	_, number, _ := strings.Cut(marker, "priority=")
	priority, _ := strconv.Atoi(number)
	return priority
}
