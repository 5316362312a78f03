package linkcheck

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"changesite/internal/diag"
)

// bareURL is wider than goldmark's own pattern, which wants a public domain.
var bareURL = regexp.MustCompile("^https?://[^\\s<>\"'`|\\]]+")

// markdownLinks returns the links outside code. A reference link is given once,
// at its definition, which is the line to mend.
func markdownLinks(document string) []link {
	source := []byte(document)
	parser := goldmark.New(goldmark.WithExtensions(
		extension.NewLinkify(extension.WithLinkifyURLRegexp(bareURL)), extension.Table, extension.Footnote,
	)).Parser()
	found := collector{source: source, outsideCode: []byte(document)}
	for offset, b := range source {
		if b == '\n' {
			found.lineEnds = append(found.lineEnds, offset)
		}
	}
	_ = ast.Walk(parser.Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			found.visit(node)
		}
		return ast.WalkContinue, nil
	})
	for _, l := range shortcodeLinks(string(found.outsideCode)) {
		if !slices.Contains(found.links, l) { // {{<name href=…>}} also reads as HTML
			found.links = append(found.links, l)
		}
	}
	return found.links
}

// Lines holds the lines of a document that have each address of a link or an image.
type Lines map[string][]int

// LinesIn finds the lines in a Markdown document.
func LinesIn(document string) Lines {
	lines := Lines{}
	for _, l := range markdownLinks(document) {
		if address := escape(l.url); !slices.Contains(lines[address], l.line) {
			lines[address] = append(lines[address], l.line)
		}
	}
	return lines
}

// Of returns the places in file that have an address, or else the file as a whole.
func (l Lines) Of(file, address string) (places []diag.Position) {
	for _, line := range l[escape(address)] {
		places = append(places, diag.Position{File: file, Line: line})
	}
	if places == nil {
		return []diag.Position{{File: file}}
	}
	return places
}

// escape gives "a b" and "a%20b" one spelling.
func escape(address string) string {
	return string(util.URLEscape([]byte(strings.TrimSpace(address)), false))
}

type collector struct {
	source      []byte
	outsideCode []byte // the source, with spaces for the braces in code
	lineEnds    []int
	links       []link
}

func (c *collector) visit(node ast.Node) {
	switch node := node.(type) {
	case *ast.Link:
		if node.Reference == nil {
			c.add(node, unescape(node.Destination))
		}
	case *ast.Image:
		if node.Reference == nil {
			c.add(node, unescape(node.Destination))
		}
	case *ast.LinkReferenceDefinition:
		c.add(node, unescape(node.Destination))
	case *ast.AutoLink:
		if node.AutoLinkType == ast.AutoLinkURL {
			c.add(node, node.URL(c.source))
		}
	case *ast.FencedCodeBlock: // indented lines are no code inside a shortcode
		for i := range node.Lines().Len() {
			c.hide(node.Lines().At(i))
		}
	case *ast.Text:
		if node.Parent().Kind() == ast.KindCodeSpan {
			c.hide(node.Segment)
		}
	case *ast.RawHTML:
		c.addHTML(node, node.Segments.Value(c.source))
	case *ast.HTMLBlock:
		markup := node.Lines().Value(c.source)
		if node.HasClosure() {
			markup = slices.Concat(markup, node.ClosureLine.Value(c.source))
		}
		c.addHTML(node, markup)
	}
}

func (c *collector) hide(code text.Segment) {
	copy(c.outsideCode[code.Start:], bytes.ReplaceAll(c.source[code.Start:code.Stop], []byte("{"), []byte(" ")))
}

func (c *collector) add(node ast.Node, url []byte) {
	c.links = append(c.links, link{url: string(url), line: c.lineOf(node)})
}

func (c *collector) addHTML(node ast.Node, markup []byte) {
	for _, found := range scanHTML(string(markup)).links {
		found.line += c.lineOf(node) - 1
		c.links = append(c.links, found)
	}
}

func (c *collector) lineOf(node ast.Node) int {
	before, _ := slices.BinarySearch(c.lineEnds, node.Pos())
	return before + 1
}

func unescape(destination []byte) []byte {
	return util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(destination)))
}
