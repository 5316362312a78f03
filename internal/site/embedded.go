package site

import (
	"cmp"
	"html"
	"html/template"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
)

// embedder renders the components of docs/embedding.md on the site's own pages, so that they need no script.
type embedder struct{ products []*parts }

// Markdown keeps a tag that it does not know as text. Only outside code is the link between the two a real one.
var (
	embedElement = regexp.MustCompile(`(?s)(<p>)?&lt;changesite-(entry|since|new)&gt;\s*(<a href="([^"]*)">.*?</a>)\s*` +
		`&lt;/changesite-(?:entry|since|new)&gt;(</p>)?`)
	embedScript = regexp.MustCompile(`(<p>|^)&lt;script src=[^\n]*?embed\.js[^\n]*?&lt;/script&gt;\s*`)
)

// render replaces each embed in a text's HTML. One that leads to nothing of the site stays a link.
func (e *embedder) render(text template.HTML) template.HTML {
	if !strings.Contains(string(text), "&lt;changesite-") && !strings.Contains(string(text), "embed.js") {
		return text
	}
	rendered := embedElement.ReplaceAllStringFunc(embedScript.ReplaceAllString(string(text), "$1"), func(element string) string {
		parts := embedElement.FindStringSubmatch(element)
		opens, kind, link, closes := parts[1], parts[2], parts[3], parts[5]
		switch shown := e.component(kind, html.UnescapeString(parts[4])); {
		case shown == "":
			return opens + link + closes
		case kind == "since":
			return opens + string(shown) + closes
		default: // a card cannot stand inside a paragraph
			return opens + paragraphEnd + string(shown) + paragraphStart + closes
		}
	})
	return template.HTML(closeParagraphs(rendered)) //nolint:gosec // it joins HTML that is already safe
}

// withoutEmbeds returns a page's own text, so that search does not find a note twice.
func withoutEmbeds(text template.HTML) template.HTML {
	own := embedElement.ReplaceAllString(embedScript.ReplaceAllString(string(text), "$1"), "$1$5")
	return template.HTML(own) //nolint:gosec // it is a part of HTML that is already safe
}

var embedTag = regexp.MustCompile(`</?changesite-\w+>|<script src=.*?embed\.js.*?</script>`)

// withoutEmbedTags returns a plain text with only the words of its embeds' links.
func withoutEmbedTags(plain string) string { return embedTag.ReplaceAllString(plain, "") }

// These mark where a card interrupts a paragraph, if it is in one. No text has a NUL.
const paragraphEnd, paragraphStart = "\x00]", "\x00["

var emptyParagraph = regexp.MustCompile(`<p>\s*</p>`)

func closeParagraphs(text string) string {
	for {
		before, rest, found := strings.Cut(text, paragraphEnd)
		if !found {
			return emptyParagraph.ReplaceAllString(text, "")
		}
		card, after, _ := strings.Cut(rest, paragraphStart)
		if strings.LastIndex(before, "<p>") > strings.LastIndex(before, "</p>") {
			card = "</p>" + card + "<p>"
		}
		text = before + card + after
	}
}

// target is what an embed's link leads to. Only one of its last three fields is set.
type target struct {
	*parts
	url     string
	notes   []*changelog.Note // of one change
	release *changelog.Release
	term    *catalog.Term
}

func (e *embedder) component(kind, address string) template.HTML {
	switch t := e.find(e.siteURL(address)); {
	case kind == "entry" && t.notes != nil:
		return t.fragment("embedded-note", t.embeddedNote())
	case kind == "since" && t.notes != nil:
		return t.fragment("embedded-since", &view.Link{URL: href(t.url), Text: t.changeSince(t.ChangeOf(t.notes[0]))})
	case kind == "since" && t.term != nil:
		return t.fragment("embedded-since", &view.Link{URL: href(t.url), Text: t.termSince(t.term)})
	case kind == "new" && t.release != nil:
		digest := t.digest(t.release)
		if issues := t.knownSecurityIssues(t.release); issues != "" {
			digest.Flags = append(digest.Flags, view.Label{Class: "action", Text: issues})
		}
		if len(e.products) > 1 {
			digest.Product = cmp.Or(t.Title, t.Name)
		}
		return t.fragment("embedded-release", &digest)
	}
	return ""
}

func (t target) embeddedNote() *view.Row {
	change := t.ChangeOf(t.notes[0])
	v := &view.Row{}
	for _, note := range t.notes {
		v.Texts = append(v.Texts, t.noteText(note))
	}
	facts := t.labelFacts(nil, change)
	if change.PR != 0 {
		facts = append(facts, t.prFact(change.PR))
	}
	v.Facts = joinHTML(append(facts, t.fragment("link", &view.Link{URL: href(t.url), Text: t.Label() + t.changeSince(change)})))
	return v
}

// siteURL returns the URL of the site that a link names, with or without the site's address.
func (e *embedder) siteURL(address string) string {
	site := e.products[0].site
	if decoded, err := url.PathUnescape(address); err == nil {
		address = decoded
	}
	if own, ok := strings.CutPrefix(address, rootMark); ok {
		for strings.HasPrefix(own, "../") {
			own = own[len("../"):]
		}
		return strings.TrimPrefix(own, site.BasePath()[1:])
	}
	return strings.TrimPrefix(address, site.Absolute(""))
}

func (e *embedder) find(url string) target {
	page, anchor, _ := strings.Cut(url, "#")
	if page = strings.TrimSuffix(page, "index.html"); page != "" && !strings.HasSuffix(page, "/") {
		page += "/"
	}
	// Like an embed on another site, it follows a note that has surely moved.
	for _, gone := range e.products[0].site.GoneAnchors(page) {
		if gone.ID == anchor && gone.Now != "" && !gone.Guessed {
			page, anchor, _ = strings.Cut(gone.Now, "#")
		}
	}
	for _, p := range e.products {
		t := target{parts: p, url: page, notes: p.notesAt(page, anchor)}
		if t.notes != nil && anchor != "" {
			t.url += "#" + anchor
		}
		if i := slices.IndexFunc(p.Terms, func(term *catalog.Term) bool { return p.URLs.Topic(urls.Terms, term.Slug) == page }); i >= 0 {
			t.term = p.Terms[i]
		}
		if t.release = p.releaseAt(page); t.notes != nil || t.term != nil || t.release != nil {
			return t
		}
	}
	return target{}
}

// notesAt returns the note at an anchor of a release's page, or those of a PR's page.
func (p *product) notesAt(page, anchor string) []*changelog.Note {
	if name, ok := strings.CutPrefix(page, p.URLs.Folder(urls.PRs)); ok {
		if number, err := strconv.Atoi(strings.TrimSuffix(name, "/")); err == nil && p.PR(number) != nil {
			return p.PR(number).Changes[0].MainWordings()
		}
	}
	if release := p.releaseAt(page); release != nil {
		for _, note := range release.Notes {
			if anchors, _ := p.URLs.Anchors(note); slices.Contains(anchors, anchor) {
				return []*changelog.Note{note}
			}
		}
	}
	return nil
}

// releaseAt returns the release that a page shows, or the newest of those that it lists.
func (p *product) releaseAt(page string) *changelog.Release {
	if page == p.URLs.Home() || page == p.URLs.Latest() {
		return newestOut(p.Releases)
	}
	for _, series := range p.Series {
		if page == p.URLs.Series(series) || page == p.URLs.LatestIn(series) {
			return newestOut(series.Releases)
		}
	}
	if i := slices.IndexFunc(p.Releases, func(r *changelog.Release) bool { return p.URLs.Release(r) == page }); i >= 0 {
		return p.Releases[i]
	}
	return nil
}
