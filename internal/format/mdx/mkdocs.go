package mdx

import (
	"cmp"
	"regexp"
	"strings"

	"changesite/internal/format/translate"
)

// scissors starts a line by which MkDocs pulls in a file.
const scissors = "--8<--"

var (
	scissorsLine = regexp.MustCompile(`^` + scissors + ` +["']([^"':]+)["']$`)
	// apiReference matches a link that MkDocs resolves by a name in the code, as in [trim][lantern.Wick.trim].
	apiReference = regexp.MustCompile(`^\[([^\[\]]+)\]\[([A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+)\]`)
)

// scissors reads a line that pulls in a picture or more Markdown.
func (r *reader) scissors() bool {
	l := r.rest[0]
	if !strings.HasPrefix(l.Bare(), scissors) {
		return false
	}
	parts := scissorsLine.FindStringSubmatch(l.Bare())
	if parts == nil {
		return false
	}
	r.take(1)
	name := cmp.Or(r.site.find([]string{"."}, parts[1]), parts[1])
	if pictureName.MatchString(name) {
		r.place(marginOf(l), []line{l.With("!" + translate.Link("", r.site.wayTo(name)))})
	} else {
		r.place(marginOf(l), r.include(l, name))
	}
	return true
}

// isAPIReference tells such a link from one that the page defines, and from code such as rows[i][row.id].
func (p *page) isAPIReference(scanner *translate.Scanner, label string) bool {
	return (scanner.Follows(" ") || scanner.Follows("\n") || scanner.Follows("(")) && !strings.Contains(p.Doc.Text, "["+label+"]:")
}
