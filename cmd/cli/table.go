package cli

import (
	"strings"

	"golang.org/x/text/width"

	"github.com/skills-manager/skills-manager/core/text"
)

// table prints rows in columns. On a terminal the last column is cut to fit.
func (p *printer) table(rows [][]styled) {
	var widths []int
	for _, row := range rows {
		for i := range row {
			row[i].text = text.OneLine(text.Clean(p.shorten(row[i].text)))
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], cells(row[i].text))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		used := 0
		for i, cell := range row {
			if i < len(row)-1 {
				line.WriteString(p.paint(cell) + strings.Repeat(" ", widths[i]-cells(cell.text)+2))
				used += widths[i] + 2
				continue
			}
			if p.columns > 0 {
				cell.text = fit(cell.text, max(p.columns-used-1, 12))
			}
			line.WriteString(p.paint(cell))
		}
		p.write(strings.TrimRight(line.String(), " ") + "\n")
	}
}

func header(titles ...string) []styled {
	row := make([]styled, len(titles))
	for i, title := range titles {
		row[i] = styled{text: title, style: dim}
	}
	return row
}

func cell(s string) styled { return styled{text: s} }

// cells is how many terminal columns text takes.
func cells(s string) (n int) {
	for _, r := range s {
		if n++; r >= 0x1100 {
			if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
				n++
			}
		}
	}
	return n
}

func fit(s string, room int) string {
	if cells(s) <= room {
		return s
	}
	used := 0
	for i, r := range s {
		if used += cells(string(r)); used >= room {
			return s[:i] + "…"
		}
	}
	return s
}
