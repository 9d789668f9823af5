package web

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// tables reads pipe tables. Goldmark's extension package would add a millisecond to the start of every command.
type tables struct{}

var kindTablePart = ast.NewNodeKind("TablePart")

// tablePart is a table, a row or a cell.
type tablePart struct {
	ast.BaseBlock
	tag string
}

func (*tablePart) Kind() ast.NodeKind { return kindTablePart }

func (t *tablePart) Dump(source []byte, level int) { ast.DumpHelper(t, source, level, nil, nil) }

// Transform makes a table of a paragraph's lines from a head row and its rule onwards.
func (tables) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	source, lines := reader.Source(), paragraph.Lines()
	for rule := 1; rule < lines.Len(); rule++ {
		line := lines.At(rule)
		if dashes := line.Value(source); len(bytes.Trim(dashes, "|-: \t\n")) > 0 || !bytes.Contains(dashes, []byte("|")) || !bytes.Contains(dashes, []byte("-")) {
			continue
		}
		table := &tablePart{tag: "table"}
		table.AppendChild(table, tableRow(source, lines.At(rule-1), "th"))
		for i := rule + 1; i < lines.Len(); i++ {
			table.AppendChild(table, tableRow(source, lines.At(i), "td"))
		}
		parent := paragraph.Parent()
		parent.InsertAfter(parent, paragraph, table)
		if lines.SetSliced(0, rule-1); rule == 1 {
			parent.RemoveChild(parent, paragraph)
		}
		return
	}
}

func tableRow(source []byte, line text.Segment, tag string) *tablePart {
	trim := func(s text.Segment) text.Segment {
		s = s.TrimLeftSpace(source)
		return s.TrimRightSpace(source)
	}
	row := &tablePart{tag: "tr"}
	line = trim(line)
	start := line.Start
	for i := start; i <= line.Stop; i++ {
		if i < line.Stop && (source[i] != '|' || i > line.Start && source[i-1] == '\\') {
			continue
		}
		// The pipes at either end of a line enclose no cell.
		if i > line.Start && start < line.Stop {
			cell := &tablePart{tag: tag}
			cell.Lines().Append(trim(text.NewSegment(start, i)))
			row.AppendChild(row, cell)
		}
		start = i + 1
	}
	return row
}

func (tables) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(kindTablePart, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		open := "</"
		if entering {
			open = "<"
		}
		_, err := w.WriteString(open + node.(*tablePart).tag + ">")
		return ast.WalkContinue, err
	})
}
