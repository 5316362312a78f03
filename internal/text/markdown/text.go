// Package markdown turns untrusted Markdown into safe HTML and plain text, and
// shows the block structure of a changelog line by line.
//
// The HTML holds only tags and attributes that this package writes. Whatever
// else looks like markup, such as <podname> or <script>, stays visible as text.
package markdown

import (
	"html"
	"html/template"
	"strings"

	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Text is parsed Markdown. Its links get their addresses only in [Text.HTML], so it
// can be parsed before the pages of the site are known.
type Text struct {
	// Plain is the text without markup: one line for each block, and code spans
	// in backticks.
	Plain string
	// Inline reports that the HTML is a bare paragraph, with no tag around it.
	Inline bool

	html     string
	refs     []ref
	pictures []Picture
	spelled  string // or "" if it is the same as Plain
}

// ref is the part html[start:end], which may become a link to target.
type ref struct {
	kind       RefKind
	start, end int
	target     string
}

// RefKind tells apart the things in a text that can become links.
type RefKind uint8

// The kinds of reference, each with an example of its target.
const (
	RefLink       RefKind = iota // a link's destination, as written
	RefNumberLink                // the destination of a link whose text is "#12345"
	RefCode                      // --cloud-provider, from a code span
	RefNumber                    // 12345, from "#12345"
	RefCVE                       // CVE-2023-2728
	RefVersion                   // "since v1.27.4": the word before tells whose version it is
	RefForge                     // what only a forge can resolve, as written: "@ann", "GH-7", "!7", "acme/lamp#7" or a commit's hash
	RefFile                      // the ID of a picture's file
)

// Linker returns the address for a reference, or "" to leave it as text.
type Linker func(kind RefKind, target string) string

// blockParsers leaves out all HTML blocks but <pre>, as a lone tag would swallow
// the lines after it.
func blockParsers() []util.PrioritizedValue {
	return []util.PrioritizedValue{
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(preParser{parser.NewHTMLBlockParser()}, 900),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	}
}

func newParser(options ...parser.Option) parser.Parser {
	return parser.NewParser(append(options,
		parser.WithBlockParsers(blockParsers()...),
		parser.WithBlockParsers(util.Prioritized(parser.NewSetextHeadingParser(), 100)),
		parser.WithBlockParsers(util.Prioritized(extension.NewFootnoteBlockParser(), 999)),
		parser.WithInlineParsers(util.Prioritized(taskParser{}, 0), util.Prioritized(extension.NewFootnoteParser(), 101)),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithInlineParsers(util.Prioritized(extension.NewStrikethroughParser(), 500)),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
		parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
	)...)
}

var (
	fullParser = newParser(parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))
	// noteParser knows no link definitions. Lines has taken the real ones, so what
	// looks like one in a note, such as "[cli]: faster", is text.
	noteParser = newParser()
)

// Parse reads a note or a piece of prose. A heading in it becomes a bold
// paragraph, as the page around it has its own outline.
// Check input from outside with [CheckLimits] first.
func Parse(source string) *Text {
	return parse(noteParser, source, false)
}

// ParsePage is like [Parse], but keeps headings and gives them ids.
func ParsePage(source string) *Text {
	return parse(fullParser, source, true)
}

func parse(p parser.Parser, source string, page bool) *Text {
	w := newWriter()
	defer w.release()
	w.source, w.page = []byte(source), page
	return w.document(p.Parse(text.NewReader(w.source)))
}

// HTML returns the text with each reference that link has an address for made
// a link. An address that could run a script is never written.
func (t *Text) HTML(link Linker) template.HTML {
	var b strings.Builder
	done := 0
	for _, r := range t.refs {
		href := link(r.kind, r.target)
		if href == "" || !IsSafeURL(href) {
			continue
		}
		if done == 0 {
			b.Grow(len(t.html) + min(len(t.refs), 100)*(len(href)+len(`<a href=""></a>`))) // a text's links are much alike
		}
		for _, part := range [...]string{
			t.html[done:r.start], `<a href="`, html.EscapeString(href), `">`, t.html[r.start:r.end], "</a>",
		} {
			b.WriteString(part)
		}
		done = r.end
	}
	result := t.html
	if done > 0 {
		b.WriteString(t.html[done:])
		result = b.String()
	}
	if len(t.pictures) > 0 {
		result = t.withPictures(result, link)
	}
	return template.HTML(result) //nolint:gosec // the writer escaped all of the source
}

// Refs returns the targets of one kind of reference, in order. The addresses of pictures come last among the links.
func (t *Text) Refs(kind RefKind) []string {
	var targets []string
	for _, r := range t.refs {
		if r.kind == kind {
			targets = append(targets, r.target)
		}
	}
	for _, p := range t.pictures {
		if kind == RefLink && !p.linked {
			targets = append(targets, p.Written)
		}
	}
	return targets
}

// Scheme returns an address's scheme in lower case, or "" for a relative one.
func Scheme(address string) string {
	if i := strings.IndexAny(address, ":/?#"); i >= 0 && address[i] == ':' {
		return strings.ToLower(address[:i])
	}
	return ""
}

// IsSafeURL reports whether address is relative, or has a scheme that only
// leads somewhere.
func IsSafeURL(address string) bool {
	switch Scheme(address) {
	case "", "http", "https", "mailto":
		return true
	}
	return false
}
