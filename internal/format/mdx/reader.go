package mdx

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/format/translate"
	"changesite/internal/text/markdown"
)

// reader goes through the lines of one file once, and keeps the containers that are open.
type reader struct {
	*page
	rest   []line
	closed map[string]bool // the tags that have a closing one somewhere
	open   []*container    // the first is the file itself
}

// container is a block that holds others: a component, a shortcode or an admonition.
type container struct {
	tag
	at   line // where it opens; the text is what stands before it on that line
	body []line
}

func (r *reader) read() []line {
	for len(r.rest) > 0 {
		switch l := r.rest[0]; {
		case l.IsBlank():
			r.add(r.take(1)...)
		case r.code(), r.script(), r.scissors(), r.admonition(), r.indentedAdmonition(), r.closingTag(), r.blockTag(), r.blockExpression():
		default:
			r.paragraph()
		}
	}
	r.closeFrom(1, false)
	return r.open[0].body
}

func (r *reader) take(n int) []line {
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

// takeText takes as many bytes as are given from the joined lines. What is left of the last line is read next.
func (r *reader) takeText(length int) {
	margin := r.rest[0].Indent()
	for length > len(r.rest[0].Text) {
		length -= len(r.take(1)[0].Text) + 1
	}
	if left := strings.TrimLeft(r.rest[0].Text[length:], " "); left != "" {
		r.rest[0].Text = strings.Repeat(" ", margin) + left
	} else {
		r.take(1)
	}
}

// maxSpan is how many lines a tag, an expression or a statement may take.
const maxSpan = 200

func (r *reader) ahead() string { return translate.Join(r.rest[:min(len(r.rest), maxSpan)]) }

func (r *reader) top() *container { return r.open[len(r.open)-1] }

func (r *reader) add(lines ...line) { r.top().body = append(r.top().body, lines...) }

// place adds a block after a margin, which may hold a bullet, with blank lines around it.
func (r *reader) place(margin line, block []line) {
	if block = translate.Trim(block); len(block) == 0 {
		return
	}
	if strings.TrimSpace(margin.Text) == "" {
		r.add(margin.With(""))
	}
	for _, l := range block {
		r.add(l.With(strings.TrimRight(margin.Text+l.Text, " ")))
		margin.Text = strings.Repeat(" ", len(margin.Text))
	}
	r.add(margin.With(""))
}

func marginOf(l line) line { return l.With(l.Text[:l.Indent()]) }

func (r *reader) push(t tag, margin line) {
	if r.Enter(margin.At) {
		r.open = append(r.open, &container{tag: t, at: margin})
	}
}

// close ends the innermost container of a name, and reports whether there is one.
func (r *reader) close(name string) bool {
	for i, c := range slices.Backward(r.open) {
		if i > 0 && c.name == name {
			r.closeFrom(i+1, false)
			r.closeFrom(i, true)
			return true
		}
	}
	return false
}

// closeFrom ends the containers from a depth on. One that nothing closed holds only what stands before the next heading.
func (r *reader) closeFrom(depth int, closed bool) {
	for len(r.open) > depth {
		c := r.top()
		r.open = r.open[:len(r.open)-1]
		r.Leave()
		var after []line
		if !closed {
			c.body, after = translate.Cut(c.body, func(l line) bool { return strings.HasPrefix(l.Text, "#") })
		}
		r.place(c.at, r.block(c.tag, c.at, dedent(translate.Trim(c.body))))
		r.add(after...)
	}
}

// dedent moves a container's text to the margin. There, indentation only shows nesting, and never means code.
func dedent(body []line) []line {
	if len(body) == 0 {
		return nil
	}
	return translate.Outdent(body, body[0].Indent())
}

var (
	colonFence = regexp.MustCompile(`^:{3,} *(?:([A-Za-z][\w-]*)(?:\[(.*)\])?(?:\{(.*)\})? *(.*?))?( *:{3,})?$`)
	bangFence  = regexp.MustCompile(`^(?:(?:!!!|\?\?\?\+?) +([\w-]+)[\w ]*|=== +)(?:"(.*)")?$`)
)

// admonition reads a line that opens or closes a block such as ":::tip Title".
func (r *reader) admonition() bool {
	l := r.rest[0]
	if !strings.HasPrefix(l.Bare(), ":::") {
		return false
	}
	parts := colonFence.FindStringSubmatch(l.Bare())
	if parts == nil {
		return false
	}
	r.take(1)
	t := tag{name: ":::", kind: strings.ToLower(parts[1]), props: map[string]string{"title": parts[2] + parts[4]}}
	if inBraces, length := r.readTag("<a " + parts[3] + ">"); length > 0 && inBraces.props["title"] != "" {
		t.props = inBraces.props
	}
	switch {
	case parts[1] == "":
		r.close(":::")
	case parts[5] != "": // all on one line
		r.place(marginOf(l), r.block(tag{kind: t.kind}, l, []line{l.With(r.inline(l, t.props["title"]))}))
	default:
		r.push(t, marginOf(l))
	}
	return true
}

// indentedAdmonition reads one of MkDocs, such as `!!! note "Title"`, or a tab.
func (r *reader) indentedAdmonition() bool {
	l := r.rest[0]
	if !strings.ContainsAny(l.Bare()[:1], "!?=") {
		return false
	}
	parts := bangFence.FindStringSubmatch(l.Bare())
	if parts == nil || !r.Enter(l.At) {
		return false
	}
	defer r.Leave()
	var body []line
	body, r.rest = translate.CutIndented(r.rest[1:], l.Indent())
	t := tag{kind: strings.ToLower(parts[1]), props: map[string]string{"title": parts[2]}}
	r.place(marginOf(l), r.block(t, l, translate.Trim(r.translate(translate.Dedent(body)))))
	return true
}

func opensTag(text string) bool { return strings.HasPrefix(text, "<") || strings.HasPrefix(text, "{") }

// closingTag reads a line that starts with the end of an open container.
func (r *reader) closingTag() bool {
	l := r.rest[0]
	t, length := r.readTag(l.Bare())
	if length == 0 || !t.closes || !r.close(t.name) {
		return false
	}
	r.takeText(l.Indent() + length)
	return true
}

// blockTag reads a tag that starts a line and is no part of a sentence.
func (r *reader) blockTag() bool {
	l := r.rest[0]
	if !opensTag(l.Bare()) {
		return false
	}
	text := r.ahead()[l.Indent():]
	t, length := r.readTag(text)
	if length == 0 || !r.opensBlock(t, length) {
		return false
	}
	after, _, _ := strings.Cut(text[length:], "\n")
	switch end := t.closerIn(after); {
	case t.isEmpty || !r.closed[t.name]:
		if after != "" && !opensTag(strings.TrimSpace(after)) {
			return false
		}
		r.takeText(l.Indent() + length)
		r.place(marginOf(l), r.block(t, l, nil))
	case t.holdsCode() || t.isUnseen():
		r.takeText(l.Indent() + length)
		r.place(marginOf(l), r.block(t, l, r.takeUntilCloser(t)))
	case end >= 0 && !strings.HasSuffix(after, ">") && !strings.HasSuffix(after, "}"):
		return false
	default:
		r.takeText(l.Indent() + length)
		r.push(t, marginOf(l))
	}
	return true
}

// opensBlock reports whether the tag of some length that starts the next line does. A link does if a block stands below it.
func (r *reader) opensBlock(t tag, length int) bool {
	if t.closes || !r.isMarkup(t) {
		return false
	}
	isLoneLink := t.name == "a" && t.prop("href") != "" && length == len(r.rest[0].Bare())
	return !t.isInline() || isLoneLink && len(r.rest) > 1 && !r.continues(r.rest[1], r.rest[0])
}

// takeUntilCloser returns the lines of a container as they are written.
func (r *reader) takeUntilCloser(t tag) (body []line) {
	for len(r.rest) > 0 {
		l := r.rest[0]
		if at := t.closerIn(l.Text); at >= 0 {
			_, length := r.readTag(l.Text[at:])
			r.takeText(at + length)
			return append(body, l.With(strings.TrimRight(l.Text[:at], " ")))
		}
		body = append(body, r.take(1)...)
	}
	return body
}

// blockExpression reads code in braces that starts a line and goes on below.
func (r *reader) blockExpression() bool {
	l := r.rest[0]
	if !r.isMDX || l.Bare()[0] != '{' || balanced(l.Bare()) > 0 {
		return false
	}
	text := r.ahead()[l.Indent():]
	length := balanced(text)
	if length > 0 {
		r.takeText(l.Indent() + length)
		r.place(marginOf(l), translate.Split(l.At, r.expression(l, text[:length])))
	}
	return length > 0
}

// paragraph translates lines together, as a tag or a code span may wrap.
func (r *reader) paragraph() {
	first := r.rest[0]
	length := 1
	for !isHeading(first) && length < len(r.rest) && r.continues(r.rest[length], r.rest[length-1]) {
		length++
	}
	lines := slices.Clone(r.rest[:length])
	if i, at := r.findCloser(lines); i >= 0 {
		r.rest[i].Text = marginOf(lines[i]).Text + lines[i].Text[at:]
		lines[i].Text, lines, length = strings.TrimRight(lines[i].Text[:at], " "), lines[:i+1], i
	}
	r.take(length)
	if isHeading(first) {
		lines[0].Text = r.heading(lines[0])
	}
	for i, text := range strings.Split(r.inline(first, r.definitions(lines)), "\n") {
		if text = strings.TrimRight(text, " "); text != "" {
			r.add(lines[min(i, len(lines)-1)].With(text))
		}
	}
}

func isHeading(l line) bool {
	return l.Bare() != "" && l.Bare()[0] == '#' && strings.HasPrefix(strings.TrimLeft(l.Bare(), "#"), " ")
}

// continues reports whether a line goes on the paragraph that previous is in.
func (r *reader) continues(l, previous line) bool {
	text := l.Bare()
	if endsParagraph(l) {
		return false
	}
	t, length := r.readTag(text)
	if length == 0 { // it may be one that wraps
		return !wrappedTag.MatchString(text) || !strings.ContainsAny(previous.Text[len(previous.Text)-1:], ".:>")
	}
	if t.closes && t.name == r.top().name {
		return false
	}
	return t.isInline() || !r.isMarkup(t) || length < len(text) && !t.closes && t.closerIn(text) < 0 && t.isEmpty
}

func endsParagraph(l line) bool {
	text := l.Bare()
	_, isFence := readFence(l.Text)
	return isFence || text == "" || isHeading(l) || markdown.MarkerWidth(text) > 0 ||
		strings.HasPrefix(text, ":::") || strings.HasPrefix(text, scissors)
}

var wrappedTag = regexp.MustCompile(`^<[A-Za-z][\w.]*(?: [^>]*)?$`)

// findCloser returns the line and the offset at which the innermost container ends in the middle of a paragraph, or -1.
func (r *reader) findCloser(lines []line) (index, offset int) {
	if len(r.open) == 1 || r.top().name == ":::" {
		return -1, 0
	}
	for i, l := range lines {
		if at := r.top().closerIn(l.Text); at > l.Indent() && strings.Count(l.Text[:at], "`")%2 == 0 {
			return i, at
		}
	}
	return -1, 0
}

var headingID = regexp.MustCompile(` *\\?\{ *(?:/\* *|: *)?#([^\s{}]+?)(?: [^{}]*)?\\?\}$`)

// heading returns a heading without the id that its author gave it, as in "## Setup {#setup}".
func (r *reader) heading(l line) string {
	parts := headingID.FindStringSubmatch(l.Text)
	if parts == nil {
		return l.Text
	}
	text := strings.TrimSuffix(l.Text, parts[0])
	r.anchors[parts[1]] = markdown.Anchor(markdown.Parse(r.inline(l, strings.TrimLeft(text, "# "))).Spelled())
	return text
}
