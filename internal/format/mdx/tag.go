package mdx

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/format/translate"
)

// tag is a JSX or HTML tag, a Hugo shortcode or a Liquid tag.
type tag struct {
	name      string            // as written; that of a shortcode starts with a brace
	kind      string            // the name in lower case, without its namespace and hyphens
	props     map[string]string // by their names in lower case
	arguments []string          // those without a name
	closes    bool
	isEmpty   bool // it closes itself
}

var (
	tagStart  = regexp.MustCompile(`^(?:<(/?)([A-Za-z][\w.-]*)?|\{\{[<%]-?\s*(/?)\s*([A-Za-z][\w./-]*)|\{%-?\s*(end)?([a-z_]+))`)
	tagEnd    = regexp.MustCompile(`^(/?)\s*(?:-?[>%]\}\}|-?%\}|>)`)
	propName  = regexp.MustCompile(`^([:@#]?[\w.:-]+)\s*=\s*`)
	bareValue = regexp.MustCompile(`^[^\s>%]+(?:%\w[^\s>%]*)*`)
	// A changelog may speak of any other, as in "Add the {% cache %} tag".
	liquidTags = strings.Fields("highlight raw include include_relative link post_url gist youtube twitter")
)

// readTag reads the tag that text starts with. The length is 0 if there is none.
func (p *page) readTag(text string) (t tag, length int) {
	if !opensTag(text) {
		return tag{}, 0
	}
	start := tagStart.FindStringSubmatch(text[:min(len(text), 100)])
	if start == nil || start[6] != "" && !slices.Contains(liquidTags, start[6]) {
		return tag{}, 0
	}
	t = tag{name: cmp.Or(start[2], start[4], start[6]), closes: start[1]+start[3]+start[5] != "", props: map[string]string{}}
	t.kind = strings.ToLower(strings.ReplaceAll(t.name[strings.LastIndexAny(t.name, "./")+1:], "-", ""))
	if text[0] == '{' {
		t.name = "{" + t.name
	}
	const mostProps = 50
	rest := text[len(start[0]):]
	for range mostProps {
		next := strings.TrimLeft(rest, " \n")
		if end := tagEnd.FindStringSubmatch(next[:min(len(next), 10)]); end != nil {
			t.isEmpty = end[1] != "" || slices.Contains(voidElements, t.name)
			return t, len(text) - len(next) + len(end[0])
		}
		if next == rest || t.name == "" {
			break
		}
		rest = p.readProp(&t, next)
	}
	return tag{}, 0
}

// readProp adds the property or the argument that text starts with, and returns what follows it.
func (p *page) readProp(t *tag, text string) string {
	name := ""
	if parts := propName.FindStringSubmatch(text[:min(len(text), 100)]); parts != nil {
		name, text = strings.ToLower(strings.TrimPrefix(parts[1], ":")), text[len(parts[0]):]
	}
	value, length := p.readValue(text)
	if name != "" {
		t.props[name] = value
	} else {
		t.arguments = append(t.arguments, value)
	}
	return text[length:]
}

var firstPicture = regexp.MustCompile(`(?i)['"]([^'"\s]+\.(?:png|jpe?g|gif|svg|webp|avif))['"]`)

func (p *page) readValue(text string) (value string, length int) {
	switch {
	case text == "":
		return "", 0
	case strings.ContainsAny(text[:1], "\"'`"):
		if end := strings.Index(text[1:], text[:1]); end >= 0 {
			return html.UnescapeString(text[1 : 1+end]), end + 2
		}
		return "", 0
	case text[0] == '{':
		if length = balanced(text); length == 0 {
			return "", 0
		}
		value, known := p.value(text[1 : length-1])
		if picture := firstPicture.FindStringSubmatch(text[:length]); !known && picture != nil {
			value = picture[1] // as in sources={{light: "a.png", dark: "b.png"}}
		}
		return value, length
	}
	value = bareValue.FindString(text[:min(len(text), 2000)])
	if strings.HasPrefix(text[len(value):], ">") {
		value = strings.TrimSuffix(value, "/")
	}
	return value, len(value)
}

var closer = regexp.MustCompile(`</([\w.-]*)\s*>|\{\{[<%]-?\s*/\s*([\w./-]+)|\{%-?\s*end([a-z_]+)`)

func closerName(parts []string) string {
	if shortcode := parts[2] + parts[3]; shortcode != "" {
		return "{" + shortcode
	}
	return parts[1]
}

func closedNames(lines []line) map[string]bool {
	names := map[string]bool{}
	for _, l := range lines {
		if strings.ContainsAny(l.Text, "<{") {
			for _, parts := range closer.FindAllStringSubmatch(l.Text, -1) {
				names[closerName(parts)] = true
			}
		}
	}
	return names
}

// closerIn returns the offset of the tag's closing one in a line, or -1.
func (t tag) closerIn(text string) int {
	for _, at := range closer.FindAllStringIndex(text, -1) {
		if closerName(closer.FindStringSubmatch(text[at[0]:at[1]])) == t.name {
			return at[0]
		}
	}
	return -1
}

// HTML, by what becomes of it.
var (
	voidElements = strings.Fields("br hr img source track input link meta")
	// These only lay out or decorate what they hold.
	wrappers = strings.Fields("div p section article aside header footer nav main center figure figcaption template span font " +
		"abbr mark time cite button label h1 h2 h3 h4 h5 h6 hr iframe script style svg noscript input link meta")
	// The Markdown reader shows these, once they have only the attributes that it knows.
	keptElements = strings.Fields("a b i em strong code kbd sub sup s del ins u small br img picture video source " +
		"table thead tbody tr th td ul ol li details summary blockquote pre")
	keptAttributes = strings.Fields("href src srcset poster media type alt title width height colspan rowspan align")
	inlineKinds    = strings.Fields("span font abbr mark time cite badge kbd highlight link ref relref posturl param glossarytooltip")
	unseenKinds    = strings.Fields("script style svg head comment hidden draft")
)

func (t tag) isShortcode() bool { return strings.HasPrefix(t.name, "{") }

// isComponent is false of plain HTML.
func (t tag) isComponent() bool {
	return t.isShortcode() || t.name == "" || t.name != strings.ToLower(t.name) || strings.Contains(t.name, "-")
}

func (t tag) isKept() bool { return !t.isComponent() && slices.Contains(keptElements, t.name) }

func (t tag) isInline() bool {
	return t.isKept() && t.name != "details" || slices.Contains(inlineKinds, t.kind) && !t.holdsCode()
}

func (t tag) isUnseen() bool { return slices.Contains(unseenKinds, t.kind) }

func (t tag) holdsCode() bool {
	return t.isShortcode() && slices.Contains([]string{"highlight", "code", "mermaid"}, t.kind) || t.kind == "codeblock"
}

// isMarkup tells a tag from a placeholder such as <name> or <T>, which nothing closes.
func (r *reader) isMarkup(t tag) bool {
	if r.site.tree == nil && strings.HasPrefix(t.name, "changesite-") { // one of the owner's pages embeds a note
		return false
	}
	if !t.isComponent() && !t.isKept() && !slices.Contains(wrappers, t.name) {
		return false
	}
	return t.isShortcode() || t.isEmpty && (len(t.props) > 0 || t.isComponent() || t.name == "br" || t.name == "hr") || r.closed[t.name]
}

// prop returns the first of the properties that is set.
func (t tag) prop(names ...string) string {
	for _, name := range names {
		if value := strings.TrimSpace(t.props[name]); value != "" {
			return value
		}
	}
	return ""
}

func (t tag) firstArgument() string {
	if len(t.arguments) > 0 && t.isShortcode() { // in JSX, a bare name is a switch
		return t.arguments[0]
	}
	return ""
}

// asHTML writes a kept element again, without the styles and handlers of a site.
func (p *page) asHTML(t tag) string {
	if t.closes {
		return "</" + t.name + ">"
	}
	var b strings.Builder
	b.WriteString("<" + t.name)
	for _, name := range keptAttributes {
		value := t.prop(name)
		switch name {
		case "href":
			value = p.site.Link(value)
		case "src", "srcset", "poster":
			value = p.site.Picture(value)
		}
		if value != "" {
			b.WriteString(" " + name + `="` + html.EscapeString(translate.Unwrap([]line{{Text: value}})) + `"`)
		}
	}
	return b.String() + ">"
}
