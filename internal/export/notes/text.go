package notes

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"changesite/internal/catalog"
)

// width leaves room for an e-mail to be quoted.
const width = 72

// Text returns the release as plain text for an e-mail.
func (r Release) Text() string {
	title := r.Product.Label() + r.Version.String()
	if date := catalog.DateOf(r.Release); date != "" {
		title += " (" + date + ")"
	}
	// An address for each note's number would drown the notes.
	page, _ := html.Parse(strings.NewReader(r.html(func(label, _ string) string { return label }))) // reading a string cannot fail
	return strings.Join(append([]string{underlined(title, "=")}, blocksOf(page, width)...), "\n\n") + "\n"
}

func underlined(title, mark string) string {
	return title + "\n" + strings.Repeat(mark, min(utf8.RuneCountInString(title), width))
}

// blocksOf returns the paragraphs, lists and other blocks in an element, each wrapped to fit room.
func blocksOf(parent *html.Node, room int) (blocks []string) {
	var running strings.Builder
	flush := func() {
		if text := wrap(running.String(), room); text != "" {
			blocks = append(blocks, text)
		}
		running.Reset()
	}
	for node := range parent.ChildNodes() {
		if inner, isBlock := blockOf(node, room); isBlock {
			flush()
			blocks = append(blocks, inner...)
		} else {
			running.WriteString(wordsOf(node))
		}
	}
	flush()
	return blocks
}

func blockOf(node *html.Node, room int) (blocks []string, isBlock bool) {
	if node.Type != html.ElementNode {
		return nil, false
	}
	switch node.Data {
	case "h2", "h3":
		return []string{underlined(wrap(wordsOf(node), room), "-")}, true
	case "pre":
		return []string{indent(strings.TrimRight(textOf(node), "\n"), "    ", "    ")}, true
	case "ul", "ol":
		return []string{listOf(node, room)}, true
	case "blockquote":
		return []string{indent(strings.Join(blocksOf(node, room-2), "\n\n"), "> ", "> ")}, true
	case "table":
		return []string{tableOf(node)}, true
	case "html", "body", "p", "div", "details", "summary", "figure", "figcaption", "dl", "dt", "dd", "h4", "h5", "h6", "hr":
		return blocksOf(node, room), true
	}
	return nil, false
}

func listOf(list *html.Node, room int) string {
	var items []string
	number, err := strconv.Atoi(attribute(list, "start"))
	if err != nil {
		number = 1
	}
	for item := range list.ChildNodes() {
		if item.Type != html.ElementNode {
			continue
		}
		marker := "- "
		if list.Data == "ol" {
			marker = fmt.Sprint(number+len(items), ". ")
		}
		items = append(items, indent(strings.Join(blocksOf(item, room-len(marker)), "\n"), marker, strings.Repeat(" ", len(marker))))
	}
	return strings.Join(items, "\n")
}

func tableOf(table *html.Node) string {
	var rows []string
	for row := range table.Descendants() {
		if row.Type == html.ElementNode && row.Data == "tr" {
			var cells []string
			for cell := range row.ChildNodes() {
				cells = append(cells, strings.Join(strings.Fields(wordsOf(cell)), " "))
			}
			rows = append(rows, strings.Join(cells, " | "))
		}
	}
	return strings.Join(rows, "\n")
}

// wordsOf returns an element's text, with a line break only where it has one, and each address spelled out.
func wordsOf(node *html.Node) string {
	if node.Type == html.TextNode {
		return strings.ReplaceAll(node.Data, "\n", " ")
	}
	var inner strings.Builder
	for child := range node.ChildNodes() {
		inner.WriteString(wordsOf(child))
	}
	words := inner.String()
	switch node.Data {
	case "br":
		return "\n"
	case "code":
		return "`" + words + "`"
	case "sup":
		return "^" + words
	case "del", "s":
		return "~~" + words + "~~" // without a mark it would read as true
	case "input":
		if slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "checked" }) {
			return "[x]"
		}
		return "[ ]"
	case "img":
		return strings.TrimSpace(attribute(node, "alt") + " <" + attribute(node, "src") + ">")
	case "a":
		address := attribute(node, "href")
		isMention := !strings.Contains(words, " ") && strings.IndexAny(words, "#@!") == 0
		if !isMention && !strings.Contains(words, strings.TrimPrefix(address, "mailto:")) {
			return words + " <" + address + ">"
		}
	}
	return words
}

func textOf(node *html.Node) string {
	var b strings.Builder
	for inner := range node.Descendants() {
		if inner.Type == html.TextNode {
			b.WriteString(inner.Data)
		}
	}
	return b.String()
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// wrap breaks each line of text between words. A longer word, such as an address, stays whole.
func wrap(text string, room int) string {
	var lines []string
	for given := range strings.Lines(text) {
		line := ""
		for word := range strings.FieldsSeq(given) {
			if line != "" && utf8.RuneCountInString(line+" "+word) > room {
				lines, line = append(lines, line), ""
			}
			line = strings.TrimPrefix(line+" "+word, " ")
		}
		if line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

func indent(text, first, others string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i], first = strings.TrimRight(first+line, " "), others
	}
	return strings.Join(lines, "\n")
}
