package mdx

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/format/translate"
)

// alerts has the title of GitHub's alert for each type of admonition.
var alerts = map[string]string{
	"note": "Note", "info": "Note", "abstract": "Note", "example": "Note", "question": "Note", "secondary": "Note",
	"tip": "Tip", "hint": "Tip", "success": "Tip", "check": "Tip", "important": "Important",
	"warning": "Warning", "warn": "Warning", "attention": "Warning",
	"caution": "Caution", "danger": "Caution", "error": "Caution", "failure": "Caution", "bug": "Caution",
}

// alertKinds are the components whose type is a property.
var alertKinds = strings.Fields("admonition callout alert aside notice banner message hint pageinfo")

func (t tag) alert() string {
	if slices.Contains(alertKinds, t.kind) {
		named := cmp.Or(t.prop("type", "variant", "color", "kind", "severity", "title"), t.firstArgument())
		return cmp.Or(alerts[strings.ToLower(named)], alerts[t.kind], "Note")
	}
	return alerts[t.kind]
}

// block returns the Markdown for a container, or for a tag that stands alone.
func (r *reader) block(t tag, at line, body []line) []line {
	title := r.inline(at, t.prop("title", "label", "summary", "header", "heading", "tabname"))
	switch {
	case t.isUnseen():
		return nil
	case t.holdsCode():
		return translate.Stack(translate.Caption(at, title), r.componentCode(t, body))
	case r.partials[t.name] != "":
		return r.include(at, r.partials[t.name])
	case t.alert() != "":
		if strings.EqualFold(title, t.alert()) {
			title = ""
		}
		body = translate.Stack(translate.Caption(at, title), body)
		if slices.ContainsFunc(body, func(l line) bool { return strings.HasPrefix(l.Text, "## ") }) {
			return body // in a quote, a release would be lost
		}
		return translate.Alert(t.alert(), body)
	case t.kind == "details":
		return details(at, cmp.Or(title, t.firstArgument()), body)
	case t.kind == "update" && title != "": // Mintlify's heading of a release
		return translate.Stack(translate.Heading(at, 2, title+" "+translate.Escape(t.prop("description"))), body)
	case t.kind == "hr":
		return []line{at.With("***")}
	case len(t.name) == 2 && t.name[0] == 'h' && len(body) > 0:
		return translate.Heading(at, int(t.name[1]-'0'), translate.Unwrap(body))
	}
	return r.plainBlock(t, at, title, body)
}

// plainBlock keeps the words of any other container.
func (r *reader) plainBlock(t tag, at line, title string, body []line) []line {
	if len(body) == 0 || r.media(t) != "" {
		return translate.Stack(translate.Split(at.At, r.alone(t)), body)
	}
	if strings.HasPrefix(t.kind, "tab") && !strings.HasPrefix(t.kind, "tabs") && t.kind != "tabpane" {
		title = cmp.Or(title, translate.Escape(cmp.Or(t.prop("name", "value"), t.firstArgument())))
	}
	if address := r.site.Link(t.prop("href", "to", "link", "url")); address != "" {
		if title == "" && len(body) == 1 {
			return []line{body[0].With(translate.Link(body[0].Text, address))}
		}
		title = translate.Link(cmp.Or(title, address), address)
	}
	return translate.Stack(translate.Caption(at, title), translate.Split(at.At, r.inline(at, t.prop("description", "caption"))), body)
}

func details(at line, title string, body []line) []line {
	if title != "" || len(body) > 0 && !strings.HasPrefix(body[0].Text, "<summary") {
		body = translate.Stack([]line{at.With("<summary>" + cmp.Or(title, "Details") + "</summary>")}, body)
	}
	return translate.Stack(append([]line{at.With("<details>")}, body...), []line{at.With("</details>")})
}

func (r *reader) componentCode(t tag, body []line) []line {
	if body = translate.Trim(body); len(body) == 0 {
		return nil
	}
	if code := strings.TrimSpace(translate.Join(body)); balanced(code) == len(code) && !t.isShortcode() {
		if value, ok := r.value(code[1 : len(code)-1]); ok {
			body = translate.Split(body[0].At, value)
		}
	}
	return codeBlock(cmp.Or(t.prop("language", "lang"), t.firstArgument()), body)
}

var (
	pictureName  = regexp.MustCompile(`(?i)\.(?:png|jpe?g|gif|svg|webp|avif)(?:[?#].*)?$`)
	videoName    = regexp.MustCompile(`(?i)\.(?:mp4|webm|mov)(?:[?#].*)?$`)
	youTubeFrame = regexp.MustCompile(`^(?:https?:)?//www\.youtube(?:-nocookie)?\.com/embed/([\w-]+)`)
)

const youTubePage = "https://www.youtube.com/watch?v="

// media returns the picture or the video that a tag shows, or "". What another site would show in a frame becomes a link.
func (r *reader) media(t tag) string {
	source := cmp.Or(t.prop("src", "img", "image", "sources", "light", "srclight", "path"), t.firstArgument())
	id, title := cmp.Or(t.prop("id", "videoid"), t.firstArgument()), translate.Escape(t.prop("title"))
	switch {
	case strings.Contains(t.kind, "youtube") && id != "":
		id, _, _ = strings.Cut(id, "?")
		return translate.Link(cmp.Or(title, "Video on YouTube"), youTubePage+id)
	case t.kind == "vimeo" && id != "":
		return translate.Link(cmp.Or(title, "Video on Vimeo"), "https://vimeo.com/"+id)
	case t.kind == "iframe" && youTubeFrame.MatchString(source):
		return translate.Link(cmp.Or(title, "Video on YouTube"), youTubePage+youTubeFrame.FindStringSubmatch(source)[1])
	case t.kind == "iframe" && source != "":
		return translate.Link(cmp.Or(title, "Embedded page"), r.site.Link(source))
	case videoName.MatchString(source):
		return r.asHTML(tag{name: "video", props: map[string]string{"src": source}}) + "</video>"
	case pictureName.MatchString(source) || source != "" && slices.Contains([]string{"figure", "image", "img"}, t.kind):
		picture := "!" + translate.Link(translate.Escape(t.prop("alt")), r.site.Picture(source))
		return strings.TrimSpace(picture + "\n" + strings.TrimSpace(title+" "+t.prop("caption")))
	}
	return ""
}

// alone returns the Markdown for a tag that holds nothing: what its properties say to a reader.
func (r *reader) alone(t tag) string {
	if media := r.media(t); media != "" {
		return media
	}
	switch first := t.firstArgument(); {
	case t.kind == "param":
		return translate.Escape(r.front.Text(strings.ToLower(first)))
	case slices.Contains([]string{"issue", "pr", "pull", "gh", "ghissue", "ghpr"}, t.kind):
		return "#" + strings.TrimPrefix(cmp.Or(first, t.prop("number", "id", "n")), "#")
	case strings.HasPrefix(t.kind, "include") || t.kind == "toc" || !t.isComponent():
		return ""
	}
	label := translate.Escape(t.prop("title", "label", "text", "name", "version"))
	if t.isShortcode() && label == "" {
		label = translate.Escape(strings.Join(t.arguments, " "))
	}
	if address := r.site.Link(t.prop("href", "to", "link", "url")); address != "" {
		label = translate.Link(cmp.Or(label, translate.Escape(address)), address)
	}
	words := []string{label, t.prop("description", "caption", "content", "message"), translate.Code(t.prop("command", "code"))}
	return strings.Join(slices.DeleteFunc(words, func(part string) bool { return part == "" }), ": ")
}
