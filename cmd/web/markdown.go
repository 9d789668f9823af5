package web

import (
	"bytes"
	"html/template"
	"net/url"
	"path"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	markdowntext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/skills-manager/skills-manager/core/text"
)

var markdown = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithParserOptions(parser.WithParagraphTransformers(util.Prioritized(tables{}, 200))),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(asText{}, 0), util.Prioritized(tables{}, 0))),
	)
})

// renderMarkdown turns a skill's instructions into HTML that runs nothing and loads nothing.
func renderMarkdown(skill, instructions string) (template.HTML, error) {
	source := []byte(text.Clean(text.LF(instructions)))
	if tooTangled(source) {
		return template.HTML("<pre>" + template.HTMLEscapeString(string(source)) + "</pre>"), nil
	}
	document := markdown().Parser().Parse(markdowntext.NewReader(source))
	// The walk's only errors are its visitor's.
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if link, ok := node.(*ast.Link); ok && entering {
			link.Destination = []byte(linkTarget(skill, string(link.Destination)))
		}
		return ast.WalkContinue, nil
	})
	var out bytes.Buffer
	err := markdown().Renderer().Render(&out, source, document)
	return template.HTML(out.String()), err
}

// tooTangled reports text that would stall the parser, which can rescan a whole paragraph at each mark in it.
func tooTangled(source []byte) bool {
	const maxSteps = 200_000_000
	steps := 0
	for paragraph := range bytes.SplitSeq(source, []byte("\n\n")) {
		for _, mark := range []byte("[<>*_`-+") {
			steps += bytes.Count(paragraph, []byte{mark}) * len(paragraph)
		}
	}
	return steps > maxSteps
}

// linkTarget keeps a link to the web, and sends any other to a page of the skill, so that none can name an action.
func linkTarget(skill, destination string) string {
	switch link, err := url.Parse(destination); {
	case err == nil && link.Host != "" && (link.Scheme == "https" || link.Scheme == "http"):
		return destination
	case err == nil && link.Scheme == "" && link.Host == "" && link.Path != "":
		return fileURL(skill, path.Clean(link.Path))
	}
	return skillURL(skill)
}

func fileURL(skill, file string) string {
	return skillURL(skill) + "/edit?file=" + url.QueryEscape(file)
}

// asText shows HTML and bare addresses as their source, and an image as its description.
type asText struct{}

func (asText) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	show := func(open, end string, content func(ast.Node, []byte) []byte) renderer.NodeRendererFunc {
		return func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			piece := end
			if entering {
				piece = open + template.HTMLEscapeString(string(content(node, source)))
			}
			_, err := w.WriteString(piece)
			return ast.WalkContinue, err
		}
	}
	r.Register(ast.KindRawHTML, show("<code>", "</code>", func(node ast.Node, source []byte) []byte {
		return node.(*ast.RawHTML).Segments.Value(source)
	}))
	r.Register(ast.KindHTMLBlock, show("<pre>", "</pre>", func(node ast.Node, source []byte) []byte {
		block := node.(*ast.HTMLBlock)
		if content := block.Lines().Value(source); block.HasClosure() {
			return append(content, block.ClosureLine.Value(source)...)
		}
		return block.Lines().Value(source)
	}))
	r.Register(ast.KindAutoLink, show("<code>", "</code>", func(node ast.Node, source []byte) []byte { return node.(*ast.AutoLink).Label(source) }))
	r.Register(ast.KindImage, show(`<span class="tag">image: `, "</span>", func(ast.Node, []byte) []byte { return nil }))
}
