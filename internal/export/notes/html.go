package notes

import (
	"fmt"
	"slices"
	"strings"

	"changesite/internal/text/markdown"
)

// HTML returns the release as a fragment of a page.
func (r Release) HTML() string { return r.html(link) }

// html passes each credited reference through cite.
func (r Release) html(cite func(label, address string) string) string {
	var b strings.Builder
	all := slices.Concat(r.pieces(), r.closing())
	for i, p := range all {
		text := string(p.parsed.HTML(r.linker(p)))
		switch {
		case p.level > 0:
			fmt.Fprintf(&b, "<h%d>%s</h%[1]d>\n", p.level, text)
		case p.isItem:
			if i == 0 || !all[i-1].isItem {
				b.WriteString("<ul>\n")
			}
			b.WriteString("<li>" + strings.TrimSpace(r.inline(tagOf(p.note))+" "+text+" "+r.inline(r.creditOf(p.note, cite))) + "</li>\n")
			if i+1 == len(all) || !all[i+1].isItem {
				b.WriteString("</ul>\n")
			}
		case p.parsed.Inline:
			b.WriteString("<p>" + text + "</p>\n")
		default:
			b.WriteString(text + "\n")
		}
	}
	return b.String()
}

func (r Release) inline(source string) string {
	p := piece{parsed: markdown.Parse(source)}
	return string(p.parsed.HTML(r.linker(p)))
}
