package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"go.yaml.in/yaml/v4"
)

// Page is a whole page that the site's owner wrote.
type Page struct {
	*Text
	Heading string // the plain text of its <h1>, or ""
	// Title and Description are from its front matter, or "".
	Title, Description string
}

// ParseOwnPage is like [ParsePage], for a whole file with its front matter and comments.
func ParseOwnPage(source string) Page {
	lines := strings.Split(source, "\n")
	body := (&tidier{lines: strings.Split(source, "\n")}).skipFrontMatter()
	page := Page{Title: frontMatterValue(lines[:body], "title"), Description: frontMatterValue(lines[:body], "description")}

	w := newWriter()
	defer w.release()
	w.source, w.page = []byte(StripComments(strings.Join(lines[body:], "\n"))), true
	root := fullParser.Parse(text.NewReader(w.source))
	if top := topHeading(root, w.source, page.Title == ""); top != nil {
		top.Level = 1
		page.Heading = Parse(string(top.Lines().Value(w.source))).Plain
	}
	page.Text = w.document(root)
	return page
}

// topHeading returns the first heading of level 1. Failing that, and if
// anyLevel, it returns one that has only images and tags before it.
func topHeading(root ast.Node, source []byte, anyLevel bool) (top *ast.Heading) {
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		switch heading, _ := node.(*ast.Heading); {
		case heading == nil:
			anyLevel = anyLevel && !hasWords(node, source)
		case heading.Level == 1:
			return heading
		case anyLevel:
			top, anyLevel = heading, false
		}
	}
	return top
}

func hasWords(node ast.Node, source []byte) bool {
	if words, ok := node.(*ast.Text); ok {
		return !util.IsBlank(words.Value(source))
	}
	for child := node.FirstChild(); child != nil && node.Kind() != ast.KindImage; child = child.NextSibling() {
		if hasWords(child, source) {
			return true
		}
	}
	return node.IsRaw()
}

var frontMatterEntry = regexp.MustCompile(`^(\w+)\s*[:=]\s*(.*)`)

// frontMatterValue returns a value that stands on its key's line. YAML and TOML quote it alike.
func frontMatterValue(lines []string, key string) string {
	for _, line := range lines {
		if entry := frontMatterEntry.FindStringSubmatch(line); entry != nil && strings.EqualFold(entry[1], key) {
			value := entry[2]
			_ = yaml.Unmarshal([]byte(value), &value) // what is no scalar stands as written
			return strings.TrimSpace(value)
		}
	}
	return ""
}
