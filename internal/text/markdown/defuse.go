package markdown

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// Defuse returns Markdown that stays text in a renderer that allows HTML: tags
// are escaped, and so are links whose address could run a script. A picture becomes a link.
func Defuse(source string) string {
	if !strings.Contains(source, "<") && !mayHaveUnsafeLink(source) {
		return source
	}
	source = picturesAsLinks(source)
	// A placeholder that opens a line would open an HTML block there, so every
	// "<" outside code counts, not only those that parse as tags here.
	kept, unsafe := findHazards([]byte(source))
	var b strings.Builder
	for i := 0; i < len(source); i++ {
		for len(kept) > 0 && kept[0].Stop <= i {
			kept = kept[1:]
		}
		switch {
		case len(kept) > 0 && kept[0].Start <= i:
		case source[i] == '\\' && i+1 < len(source):
			b.WriteByte('\\')
			i++
		case source[i] == '<' || (source[i] == '[' || source[i] == '!') && unsafe[i]:
			b.WriteByte('\\')
		}
		b.WriteByte(source[i])
	}
	return b.String()
}

var (
	writtenPicture = regexp.MustCompile(`(\[?)(?:!\[([^\[\]]*)\]\(([^()\n]*)\)(?:\{[^{}\n]*=[^{}\n]*\})?|` +
		`(<(?:img|video) [^<>]*>)(?:</video>)?)(\]?)`)
	pictureWrapper = regexp.MustCompile(`<picture>\s*|\s*</picture>|<source [^<>]*srcset=[^<>]*>\s*`)
)

// picturesAsLinks rewrites the usual ways to write a picture. Any other is escaped afterwards.
func picturesAsLinks(source string) string {
	if !strings.Contains(source, "![") && !strings.Contains(source, "<img ") && !strings.Contains(source, "<video ") {
		return source
	}
	code, _ := findHazards([]byte(source))
	var b strings.Builder
	done := 0
	for _, kept := range append(code, text.NewSegment(len(source), len(source))) {
		if kept.Start >= done {
			words := source[done:kept.Start]
			if strings.Contains(words, "<picture>") && strings.Contains(words, "<img ") {
				words = pictureWrapper.ReplaceAllString(words, "")
			}
			b.WriteString(writtenPicture.ReplaceAllStringFunc(words, pictureAsLink) + source[kept.Start:kept.Stop])
			done = kept.Stop
		}
	}
	return b.String()
}

func pictureAsLink(written string) string {
	parts := writtenPicture.FindStringSubmatch(written)
	before, alt, address, after := parts[1], parts[2], parts[3], parts[5]
	if parts[4] != "" {
		tag := readTag(parts[4])
		if alt, address = Escape(strings.ReplaceAll(attribute(tag, "alt"), "]", "")), addressIn(tag); !namesPicture(address) {
			return written
		}
		address = escapeBrackets.Replace(escapeURL(address))
	}
	label := cmp.Or(alt, "picture")
	if before != "" && after != "" { // it is a link's label already
		return before + label + after
	}
	return before + "[" + label + "](" + address + ")" + after
}

// findHazards returns the parts of source to keep as they are, such as code, and
// the offsets at which an image or an unsafe link starts.
func findHazards(source []byte) (kept []text.Segment, unsafe map[int]bool) {
	unsafe = map[int]bool{}
	check := func(destination []byte, offset int) {
		if !IsSafeURL(string(unescape(destination))) {
			unsafe[offset] = true
		}
	}
	_ = ast.Walk(fullParser.Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.Text:
			if n.Parent().Kind() == ast.KindCodeSpan {
				kept = append(kept, n.Segment)
			}
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			if lines := n.Lines(); lines.Len() > 0 {
				kept = append(kept, text.NewSegment(lines.At(0).Start, lines.At(lines.Len()-1).Stop))
			}
		case *ast.AutoLink:
			if strings.HasPrefix(Scheme(string(n.Label(source))), "http") {
				kept = append(kept, text.NewSegment(n.Pos(), n.Pos()+1))
			}
		case *ast.Link:
			check(n.Destination, n.Pos())
		case *ast.Image:
			unsafe[n.Pos()] = true // a link fetches nothing
			check(n.Destination, n.Pos()+1)
		case *ast.LinkReferenceDefinition:
			check(n.Destination, n.Lines().At(0).Start)
		}
		return ast.WalkContinue, nil
	})
	return kept, unsafe
}

// mayHaveUnsafeLink spares most notes a second parse.
func mayHaveUnsafeLink(source string) bool {
	hasOtherLinks := strings.Count(source, "](") > strings.Count(source, "](https://")
	return hasOtherLinks || strings.Contains(source, "]:") || strings.Contains(source, "![")
}

var escaper = strings.NewReplacer(`\`, `\\`, "<", `\<`, "[", `\[`, "*", `\*`, "_", `\_`, "`", "\\`", "&", `\&`)

// Escape returns Markdown that shows a plain text as it is.
func Escape(plain string) string { return escaper.Replace(plain) }
