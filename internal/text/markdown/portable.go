package markdown

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

// Portable returns a text's Markdown for a forge's release page, which has no file to be relative to
// and allows HTML. address gives the whole address for one that is written, or "" to keep it.
//
// What [Parse] shows as text, such as <podname>, is escaped. Wrapped lines are joined, as
// a release page would break at each.
func Portable(source string, address func(written string) string) string {
	p := porter{source: source, address: address}
	_ = ast.Walk(noteParser.Parse(text.NewReader([]byte(source))), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			p.visit(node)
		}
		return ast.WalkContinue, nil
	})
	slices.SortStableFunc(p.edits, func(a, b replacement) int { return a.start - b.start })
	var b strings.Builder
	done := 0
	for _, e := range p.edits {
		if e.start >= done {
			b.WriteString(source[done:e.start] + e.with)
			done = e.end
		}
	}
	return b.String() + source[done:]
}

// porter collects the edits that [Portable] makes.
type porter struct {
	source  string
	address func(string) string
	edits   []replacement
}

type replacement struct {
	start, end int
	with       string
}

func (p *porter) escapeAt(offset int) { p.edits = append(p.edits, replacement{offset, offset, `\`}) }

func (p *porter) visit(node ast.Node) {
	switch n := node.(type) {
	case *ast.Link:
		p.link(n.Pos(), string(n.Destination))
	case *ast.Image:
		p.link(n.Pos()+len("!"), string(n.Destination))
	case *ast.AutoLink:
		if n.AutoLinkType == ast.AutoLinkURL && !IsSafeURL(string(n.Label([]byte(p.source)))) {
			p.escapeAt(n.Pos())
		}
	case *ast.RawHTML:
		p.tag(segmentOf(n))
	case *ast.Text:
		if n.Parent().Kind() != ast.KindCodeSpan {
			p.words(n)
		}
	}
}

var escapeInDestination = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29")

// link edits the link whose "[" is at start.
func (p *porter) link(start int, written string) {
	destination := string(unescape([]byte(written)))
	if !IsSafeURL(destination) {
		p.escapeAt(start)
		return
	}
	whole := p.address(destination)
	if whole == "" || whole == destination {
		return
	}
	// A picture inside a link may have the same address, and each has its own place.
	inLink := regexp.MustCompile(`\]\(\s*<?(` + regexp.QuoteMeta(written) + `)[\s>)]`)
	for _, place := range inLink.FindAllStringSubmatchIndex(p.source[start:], 2) {
		edit := replacement{start + place[2], start + place[3], escapeInDestination.Replace(whole)}
		if !slices.Contains(p.edits, edit) {
			p.edits = append(p.edits, edit)
			return
		}
	}
}

var addressAttribute = regexp.MustCompile(`(?i)\s(?:href|src|srcset|poster)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))`)

func (p *porter) tag(at text.Segment) {
	raw := p.source[at.Start:at.Stop]
	if !p.isMarkup(readTag(raw)) {
		p.escapeAt(at.Start)
		return
	}
	for _, place := range addressAttribute.FindAllStringSubmatchIndex(raw, -1) {
		start, end := max(place[2], place[4], place[6]), max(place[3], place[5], place[7]) // only one has matched
		written := html.UnescapeString(raw[start:end])
		p.edits = append(p.edits, replacement{at.Start + start, at.Start + end, html.EscapeString(cmp.Or(p.address(written), written))})
	}
}

// isMarkup tells a real tag from a placeholder.
func (p *porter) isMarkup(token html.Token) bool {
	name := token.Data
	if slices.Contains([]string{"br", "hr", "details", "summary"}, name) || (name == "img" || name == "source") && len(token.Attr) > 0 {
		return true
	}
	lower := strings.ToLower(p.source)
	return (slices.Contains(inlineTags, name) || slices.Contains(layoutTags, name) || isPictureTag(name)) &&
		strings.Contains(lower, "<"+name) && strings.Contains(lower, "</"+name+">")
}

var continuation = regexp.MustCompile(`^[ \t]*\n[ \t>]*`)

func (p *porter) words(n *ast.Text) {
	start, end := n.Segment.Start, n.Segment.Stop
	// At the start of a line, even a tag that is not closed opens an HTML block.
	if i := strings.IndexByte(p.source[start:end], '<'); i == 0 && isAlone(p.source[:start]) {
		p.escapeAt(start)
	}
	if !n.SoftLineBreak() || n.HardLineBreak() {
		return
	}
	gap := continuation.FindString(p.source[end:])
	before, after := p.source[:end], p.source[end+len(gap):]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	needsOwnLine := strings.Contains(line, "[!") || strings.Contains(line, "$$") // an alert's mark, or a formula
	if gap != "" && !needsOwnLine && !strings.HasSuffix(before, ">") && !strings.HasPrefix(after, "<") {
		p.edits = append(p.edits, replacement{end, end + len(gap), " "})
	}
}

// isAlone reports whether only indentation and markers follow the last line break of before.
func isAlone(before string) bool {
	return strings.Trim(before[strings.LastIndexByte(before, '\n')+1:], " \t>-*+") == ""
}
