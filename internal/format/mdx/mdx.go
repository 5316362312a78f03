// Package mdx reads the Markdown that site generators take: MDX, and what
// Docusaurus, VitePress, Hugo, Jekyll and MkDocs add to plain Markdown.
//
// No code is run. A component is known by its name and its properties, and of
// one that is not known, the text is kept.
package mdx

import (
	"regexp"
	"strings"

	"changesite/internal/format"
	"changesite/internal/format/translate"
)

// Format is that of MDX files, and of Markdown files that use a site generator's markup.
var Format = format.Format{Claims: claims, Read: translate.Reader(func(t *translate.Translation, lines []line) []line {
	_, body := Translate(t, lines)
	return body
})}

type line = translate.Line

var (
	isMDX      = format.HasExtension(".mdx")
	isMarkdown = format.HasExtension(".md", ".markdown")
	// A changelog may speak of imports and components, so they count only in a page of a site, which has front matter.
	pageMarkup     = regexp.MustCompile(`(?m)^import .*['"];?$|\{\{[<%] *\w|^<[A-Z]\w*[ />]|^<script setup|^(?:!!!|\?\?\?) \w`)
	admonitionLine = regexp.MustCompile(`(?m)^ *:::+ *(?:note|tip|info|important|warning|caution|danger|details)\b`)
)

func claims(path, text string) bool {
	if !isMarkdown(path, text) {
		return isMDX(path, text)
	}
	isPage := strings.HasPrefix(text, "---\n") || strings.HasPrefix(text, "+++\n")
	return isPage && pageMarkup.MatchString(text) || strings.Contains(text, ":::") && admonitionLine.MatchString(text)
}

// Translate returns a page's front matter, and the plain Markdown for the rest of its lines.
func Translate(t *translate.Translation, lines []translate.Line) (FrontMatter, []translate.Line) {
	front, length := ReadFrontMatter(translate.Join(lines[:min(len(lines), maxFrontMatter)]))
	p := &page{
		Translation: t, front: front, site: OpenSite(t.Doc.Tree, t.Doc.TreePath), isMDX: isMDX(t.Doc.File.Name, ""),
		values: map[string]string{}, partials: map[string]string{}, anchors: map[string]string{},
	}
	return front, p.followAnchors(p.translate(lines[length:]))
}

// page is the state of translating one document, with the files that it includes.
type page struct {
	*translate.Translation
	front FrontMatter
	site  *Site
	isMDX bool // braces hold code

	values   map[string]string // the strings and files that it imports or exports, by name
	partials map[string]string // the paths of the Markdown that it imports, by name
	anchors  map[string]string // the id that a heading gets here, by the one that its author gave it
}

func (p *page) translate(lines []line) []line {
	lines = p.WithoutComments(lines)
	r := reader{page: p, rest: lines, closed: closedNames(lines), open: []*container{{}}}
	return r.read()
}

// include translates the Markdown file at a path of the tree, without its front matter.
func (p *page) include(at line, name string) []line {
	return p.Include(at, name, func(lines []line) []line {
		_, length := ReadFrontMatter(translate.Join(lines[:min(len(lines), maxFrontMatter)]))
		return p.translate(lines[length:])
	})
}

var ownAnchor = regexp.MustCompile(`\]\(#([^\s()]+)\)`)

// followAnchors points links at the ids that headings get here.
func (p *page) followAnchors(lines []line) []line {
	for i, l := range lines {
		if len(p.anchors) > 0 && strings.Contains(l.Text, "](#") {
			lines[i].Text = ownAnchor.ReplaceAllStringFunc(l.Text, func(link string) string {
				if id, ok := p.anchors[link[len("](#"):len(link)-1]]; ok {
					return "](#" + id + ")"
				}
				return link
			})
		}
	}
	return lines
}
