package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"

	"changesite/internal/text/picture"
)

// This file reads the ways to write a [Picture].

// columnWidth is what a width in percent is taken of: --measure in the style sheet, less a gap between two pictures.
const columnWidth = 760

// image writes "![alt](address)".
func (w *writer) image(node *ast.Image) {
	p := Picture{Source: SourceOf(string(unescape(node.Destination))), Alt: w.wordsOf(node), title: string(unescape(node.Title))}
	p.wanted = w.takeSize(node)
	w.picture(p, node, node)
}

// wordsOf returns the text in a node, without its markup.
func (w *writer) wordsOf(parent ast.Node) string {
	var all strings.Builder
	_ = ast.Walk(parent, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if words, ok := node.(*ast.Text); ok && entering {
			all.Write(unescape(words.Value(w.source)))
			if words.SoftLineBreak() {
				all.WriteByte(' ')
			}
		}
		return ast.WalkContinue, nil
	})
	return all.String()
}

var imageOptions = regexp.MustCompile(`^\{:? *(?:(?:\.[\w-]+|[\w-]+=(?:"[^"\n]*"|[\w.%-]+)) *)+\}`)

// takeSize reads the "{width=300}" that GitLab, MyST and MkDocs allow after an image, and takes it out of the text.
func (w *writer) takeSize(image *ast.Image) picture.Size {
	next, ok := image.NextSibling().(*ast.Text)
	if !ok {
		return picture.Size{}
	}
	options := imageOptions.Find(w.source[next.Segment.Start:])
	if options == nil {
		return picture.Size{}
	}
	end := next.Segment.Start + len(options)
	for ; ok && next.Segment.Start < end; next, ok = next.NextSibling().(*ast.Text) {
		next.Segment.Start = min(end, next.Segment.Stop)
	}
	return wantedSize(readTag("<img " + strings.Trim(string(options), "{:}") + ">"))
}

func wantedSize(tag html.Token) picture.Size {
	sides := map[string]string{"width": cmp.Or(attribute(tag, "width"), attribute(tag, "w")), "height": attribute(tag, "height")}
	for rule := range strings.SplitSeq(attribute(tag, "style"), ";") {
		name, value, _ := strings.Cut(rule, ":")
		sides[strings.TrimSpace(name)] = value
	}
	return picture.Size{Width: picture.Pixels(sides["width"], columnWidth), Height: picture.Pixels(sides["height"], 0)}
}

func isPictureTag(name string) bool { return name == "img" || name == "picture" || name == "video" }

// pictureTag writes an <img>, or a <picture> or <video> with all up to its closer, which may be nil.
// It reports false for one that names no picture, as where a sentence speaks of the tag.
func (w *writer) pictureTag(node *ast.RawHTML, closer ast.Node) bool {
	own := w.tag(node)
	var variants []variant
	for inner := node.NextSibling(); closer != nil && inner != closer; inner = inner.NextSibling() {
		switch tag := w.tagOf(inner); {
		case tag.Data == "source" && addressIn(tag) != "":
			variants = append(variants, variant{SourceOf(addressIn(tag)), attribute(tag, "media"), attribute(tag, "type")})
		case tag.Data == "img" && own.Data == "picture":
			own = tag
		}
	}
	p := Picture{
		Source: SourceOf(addressIn(own)), Alt: attribute(own, "alt"), Video: own.Data == "video",
		title: attribute(own, "title"), wanted: wantedSize(own), variants: variants,
	}
	if p.Video {
		p.poster, p.Alt = SourceOf(attribute(own, "poster")), cmp.Or(attribute(own, "aria-label"), p.title)
	}
	if p.Written == "" && len(variants) > 0 {
		p.Source = variants[0].Source
	}
	if !namesPicture(p.Written) {
		return false
	}
	w.picture(p, node, cmp.Or(closer, ast.Node(node)))
	return true
}

// namesPicture tells the address in a real tag from that in an example, such as <img src="...">.
func namesPicture(address string) bool {
	return picture.HasName(address) || strings.Contains(address, "/")
}

// addressIn returns a tag's src, or else the first candidate of its srcset.
func addressIn(tag html.Token) string {
	first, _, _ := strings.Cut(strings.TrimSpace(attribute(tag, "srcset")), " ")
	return cmp.Or(attribute(tag, "src"), strings.TrimSuffix(first, ","))
}

var uploadedAsset = regexp.MustCompile(`^https://[\w.-]+/(?:user-attachments/assets|[\w.-]+/[\w.-]+/assets/\d+)/[[:xdigit:]-]{36}$`)

// uploadedVideo writes an address that has a line to itself as a player, if GitHub
// would: its editor leaves an uploaded video so, and an uploaded image as an image.
func (w *writer) uploadedVideo(address string) bool {
	const gitHub = "https://github.com/"
	isVideo := strings.HasPrefix(address, "https://user-images.githubusercontent.com/") && picture.IsVideo(address) ||
		strings.HasPrefix(address, gitHub) && strings.Contains(address, "/assets/") && uploadedAsset.MatchString(address)
	if !isVideo || !slices.ContainsFunc(bytes.Split(w.source, []byte("\n")), func(line []byte) bool {
		return string(line[contentStart(string(line)):]) == address
	}) {
		return false
	}
	w.addPicture(Picture{Source: SourceOf(address), Video: true, ownLine: true})
	return true
}

// picture writes one that was read from the nodes first to last.
func (w *writer) picture(p Picture, first, last ast.Node) {
	if !IsSafeURL(p.Written) || p.Written == "" { // such as a data: address, which no forge shows
		w.literal(cmp.Or(p.Alt, "image"))
		return
	}
	if link, ok := first.Parent().(*ast.Link); ok && link.ChildCount() == 1 {
		first, last, p.scheme = link, link, schemeOf(string(link.Destination))
	}
	p.scheme, p.Video = cmp.Or(schemeOf(p.Written), p.scheme), p.Video || picture.IsVideo(p.Written)
	p.ownLine = w.startsLine(first) && w.endsLine(last)
	w.addPicture(p)
}

func (w *writer) addPicture(p Picture) {
	p.linked = w.quiet > 0 || w.inSummary()
	w.pictures = append(w.pictures, p)
	w.html.WriteString(pictureMark)
	w.plain.WriteString(p.Alt)
	if p.Alt == "" {
		w.unsaid = append(w.unsaid, unsaid{w.plain.Len(), p.Written})
	}
}

// schemeOf reads the fragment by which GitHub and MkDocs show a picture only in light or only in dark.
func schemeOf(address string) string {
	switch _, fragment, _ := strings.Cut(address, "#"); fragment {
	case "gh-light-mode-only", "only-light":
		return "light"
	case "gh-dark-mode-only", "only-dark":
		return "dark"
	}
	return ""
}

// placePictures notes on which sides of each picture there are words.
func placePictures(pictures []Picture, marked string) {
	var waiting []*Picture // those since the last words, on the current line
	hasWords, next := false, 0
	for piece := range strings.SplitSeq(marked, "<") {
		tag, words, isTag := strings.Cut(piece, ">")
		name, _, _ := strings.Cut(strings.TrimPrefix(tag, "/"), " ")
		switch {
		case !isTag:
			words = piece
		case name == "img":
			pictures[next].before = hasWords
			waiting, next = append(waiting, &pictures[next]), next+1
		case !slices.Contains(inlineTags, name):
			waiting, hasWords = nil, false
		}
		if strings.TrimSpace(words) != "" {
			for _, p := range waiting {
				p.after = true
			}
			waiting, hasWords = nil, true
		}
	}
}
