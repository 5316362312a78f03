package browser

import (
	"html/template"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"changesite/internal/site/search"
)

// PageDocuments returns a document for each section of a page, so that a result
// leads to the place in a long guide. It reads the HTML, which is what readers see.
func PageDocuments(url, title string, content template.HTML) []search.Document {
	documents := []search.Document{{URL: url, Title: title, Prose: true, Featured: true}}
	root, err := html.Parse(strings.NewReader(string(content)))
	if err != nil {
		return documents // only nesting deeper than Markdown's limit fails
	}
	var text strings.Builder
	endSection := func() {
		documents[len(documents)-1].Text = strings.Join(strings.Fields(text.String()), " ")
		text.Reset()
	}
	writeText(&text, root, func(heading *html.Node) bool {
		id := attribute(heading, "id")
		if heading.DataAtom == atom.H1 || id == "" {
			return headingText(heading) == title
		}
		endSection()
		name := title + " › " + headingText(heading)
		documents = append(documents, search.Document{URL: url + "#" + id, Title: name, Prose: true, Featured: true})
		return true
	})
	endSection()
	return documents
}

// writeText writes the words below node, with code in backticks. It leaves out the headings that take accepts.
func writeText(text *strings.Builder, node *html.Node, take func(heading *html.Node) bool) {
	around := " "
	switch node.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		if take(node) {
			return
		}
	case atom.Code:
		if node.Parent.DataAtom != atom.Pre {
			around = "`"
		}
	case 0, atom.A, atom.B, atom.Del, atom.Em, atom.I, atom.Kbd, atom.Span, atom.Strong, atom.Sub, atom.Sup:
		around = ""
	}
	if node.Type == html.TextNode {
		text.WriteString(node.Data)
	}
	text.WriteString(around)
	for child := range node.ChildNodes() {
		writeText(text, child, take)
	}
	text.WriteString(around)
}

func headingText(heading *html.Node) string {
	var text strings.Builder
	for node := range heading.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
	}
	return strings.TrimSpace(text.String())
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
