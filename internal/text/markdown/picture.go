package markdown

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/text/picture"
)

// Picture is an image or a video in a text.
type Picture struct {
	Source
	Alt   string
	Video bool

	title    string
	wanted   picture.Size // what its author asked for
	variants []variant
	poster   Source
	scheme   string // "dark" or "light", if it is shown only in that one

	linked        bool // it is inside a link or a summary, so it cannot be one itself
	before, after bool // words stand on that side of it
	ownLine       bool // it has a line of the source to itself
}

// Source is where a picture comes from. With neither an Address nor a File, it cannot be shown.
type Source struct {
	Written string        // its address in the text
	Address string        // where a browser gets it, if the site does not have it
	File    *picture.File // the site's own copy
}

// variant is a <source>: what a browser shows instead, if it suits the reader or the browser.
type variant struct {
	Source
	media, mimeType string
}

// SourceOf returns a source that can be shown if it is an https address. A browser
// refuses plain http on a secure page.
func SourceOf(written string) Source {
	source := Source{Written: strings.TrimSpace(written)}
	if strings.HasPrefix(source.Written, "//") {
		source.Address = "https:" + source.Written
	} else if Scheme(source.Written) == "https" {
		source.Address = source.Written
	}
	return source
}

// CanBeShown reports whether a browser can get the picture.
func (s Source) CanBeShown() bool { return s.File != nil || s.Address != "" }

func (s Source) href(link Linker) string {
	if s.File != nil {
		return link(RefFile, s.File.ID)
	}
	return escapeURL(s.Address)
}

// Pictures returns the images and videos of the text, in order.
func (t *Text) Pictures() []Picture { return t.pictures }

// Sources returns all that the text's pictures show, with their variants and posters.
func (t *Text) Sources() (sources []Source) {
	for _, p := range t.pictures {
		sources = append(sources, p.Source, p.poster)
		for _, v := range p.variants {
			sources = append(sources, v.Source)
		}
	}
	return slices.DeleteFunc(sources, func(s Source) bool { return !s.CanBeShown() })
}

// IsOnlyPictures reports whether the text has pictures and no words, so that its Plain only describes them.
func (t *Text) IsOnlyPictures() bool {
	return len(t.pictures) > 0 && strings.TrimSpace(anyTag.ReplaceAllString(t.html, "")) == ""
}

var anyTag = regexp.MustCompile(`<[^>]*>`)

// WithPictures returns the text with each picture taken from where find says. Without
// this, only those at https addresses are shown. The text may be nil.
func (t *Text) WithPictures(find func(written string) Source) *Text {
	if t == nil || len(t.pictures) == 0 {
		return t
	}
	resolve := func(source *Source) {
		if source.Written != "" {
			*source = find(source.Written)
		}
	}
	found := *t
	found.pictures = slices.Clone(t.pictures)
	for i := range found.pictures {
		p := &found.pictures[i]
		p.variants = slices.Clone(p.variants)
		resolve(&p.Source)
		resolve(&p.poster)
		for j := range p.variants {
			resolve(&p.variants[j].Source)
		}
	}
	return &found
}

// Size returns the size at which the picture is shown, as far as it is known.
func (p *Picture) Size() picture.Size {
	own := cmp.Or(p.poster.File, p.File)
	if own == nil || !own.IsKnown() {
		return p.wanted
	}
	if p.wanted.Width > 0 { // a height beside it is often left from another width
		return own.ScaledTo(picture.Size{Width: p.wanted.Width})
	}
	return own.ScaledTo(p.wanted)
}

// pictureMark holds the place of a picture in a text's HTML, which has no other such tag.
const pictureMark = "<img>"

// withPictures puts the pictures in the place of their marks.
func (t *Text) withPictures(marked string, link Linker) string {
	var b strings.Builder
	for i := range t.pictures {
		before, rest, _ := strings.Cut(marked, pictureMark)
		b.WriteString(before + t.pictures[i].html(link))
		marked = rest
	}
	return b.String() + marked
}

func (p *Picture) html(link Linker) string {
	address := p.href(link)
	if address == "" {
		return p.asLink(link)
	}
	var shown string
	if p.Video {
		shown = p.video(address, link)
	} else {
		shown = p.image(address, link)
	}
	// With line breaks, a figure stands apart from a sentence also where there is no style sheet, as in a feed.
	if p.before && !p.isSmall() {
		shown = "<br>" + shown
	}
	if p.after && !p.isSmall() {
		shown += "<br>"
	}
	switch p.scheme {
	case "light":
		return "<span class=only-light>" + shown + "</span>"
	case "dark":
		return "<span class=only-dark hidden>" + shown + "</span>"
	}
	return shown
}

// asLink is for a picture that cannot be shown.
func (p *Picture) asLink(link Linker) string {
	label := html.EscapeString(cmp.Or(p.Alt, p.Written, "image"))
	if p.linked || p.Written == "" {
		return label
	}
	if address := link(RefLink, escapeURL(p.Written)); address != "" && IsSafeURL(address) {
		return "<a" + attr("href", address) + ">" + label + "</a>"
	}
	return label
}

func (p *Picture) image(address string, link Linker) string {
	tag := "<img" + attr("src", address) + ` alt="` + html.EscapeString(p.Alt) + `"` + attr("title", p.title) +
		attr("class", p.class()) + sizeAttrs(p.Size()) + " loading=lazy"
	if p.File == nil || slices.ContainsFunc(p.variants, func(v variant) bool { return v.Address != "" }) {
		tag += " referrerpolicy=no-referrer"
	}
	tag += ">"
	if len(p.variants) > 0 {
		return "<picture>" + p.sources("srcset", link) + tag + "</picture>"
	}
	if p.linked || p.isSmall() && (p.Size() != picture.Size{} || isBadge(p.Written)) {
		return tag
	}
	opener := "<a" + attr("href", address) + " rel=noreferrer" // it may be shown smaller than it is
	if p.Alt == "" {
		opener += ` aria-label="Open the picture"`
	}
	return opener + ">" + tag + "</a>"
}

// video never plays by itself. A browser cannot be told to send no referrer for one, so
// it asks another host for nothing, not even a poster, until the reader presses play.
func (p *Picture) video(address string, link Linker) string {
	tag := "<video controls" + attr("class", p.class()) + attr("aria-label", p.Alt) + sizeAttrs(p.Size())
	if p.poster.File != nil {
		tag += attr("poster", p.poster.href(link))
	}
	if p.File != nil && p.poster.File == nil && !slices.ContainsFunc(p.variants, func(v variant) bool { return v.Address != "" }) {
		tag += " preload=metadata" // for its first frame
	} else {
		tag += " preload=none"
	}
	if len(p.variants) == 0 {
		tag += attr("src", address)
	}
	tag += ">" + p.sources("src", link) + "</video>"
	if p.linked {
		return tag
	}
	// Not every browser plays every format, and feed readers drop the player.
	label := html.EscapeString(cmp.Or(p.Alt, "Open the video"))
	return tag + "<br><a class=caption" + attr("href", address) + " rel=noreferrer>" + label + "</a>"
}

// sources returns the <source> tags, with their addresses in the attribute of the given name.
func (p *Picture) sources(name string, link Linker) string {
	var tags strings.Builder
	for _, v := range p.variants {
		address := v.href(link)
		if address == "" {
			continue
		}
		tags.WriteString("<source" + attr(name, address) + attr("media", v.media) + attr("type", v.mimeType))
		if v.File != nil && v.File.IsKnown() {
			tags.WriteString(sizeAttrs(v.File.ScaledTo(picture.Size{Width: p.Size().Width})))
		}
		tags.WriteString(">")
	}
	return tags.String()
}

// class tells the style sheet what room to keep. It must not depend on the picture
// itself if that is unmeasured, or the text would move when it arrives.
func (p *Picture) class() string {
	class := "figure"
	if p.isSmall() {
		class = "badge"
	}
	if own := cmp.Or(p.poster.File, p.File); own == nil || !own.IsKnown() {
		class += " unmeasured"
	}
	return class
}

// maxSmall is the height of the largest picture that fits into a line of text.
const maxSmall = 40

// isSmall tells a badge or an icon from a figure: by its size, else by its address and its place.
func (p *Picture) isSmall() bool {
	switch size := p.Size(); {
	case p.Video:
		return false
	case size.Height > 0:
		return size.Height <= maxSmall
	case isBadge(p.Written):
		return true
	case size.Width > 0:
		return size.Width <= maxSmall
	case isUpload(p.Written) || hasAny(p.Alt+" "+p.Written, "screen", "demo", "example", "diagram", "preview"):
		return false
	}
	extension := picture.Extension(p.Written)
	inSentence := p.before && p.after && !p.ownLine
	return inSentence && extension != ".gif" && extension != ".jpg" || extension == ".svg" && (p.before || p.after) && !p.ownLine
}

func isBadge(address string) bool {
	return hasAny(address, "shields.io/", "badge", "travis-ci.", "/api/projects/status/", "style=shield", "/emoji")
}

// isUpload reports whether an address is that of a file that was dropped into a forge's editor.
func isUpload(address string) bool {
	return hasAny(address, "user-images.githubusercontent.com/", "attachments/", "/uploads/") || uploadedAsset.MatchString(address)
}

func hasAny(text string, parts ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// attr returns an attribute with a space before it, or nothing for an empty value.
func attr(name, value string) string {
	if value == "" {
		return ""
	}
	return " " + name + `="` + html.EscapeString(value) + `"`
}

func sizeAttrs(size picture.Size) (attrs string) {
	if size.Width > 0 {
		attrs += " width=" + strconv.Itoa(size.Width)
	}
	if size.Height > 0 {
		attrs += " height=" + strconv.Itoa(size.Height)
	}
	return attrs
}
