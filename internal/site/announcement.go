package site

import (
	"bytes"
	"cmp"
	"html/template"
	"path"
	"slices"
	"strings"
	"time"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// byline returns what the head of a release's page says of its announcement.
func (p releasePages) byline(release *changelog.Release) *view.Announcement {
	a := release.Announcement
	v := &view.Announcement{Title: a.Title, HasByline: len(a.Authors) > 0 || !a.Date.IsZero()}
	// A summary that is only how the text starts is not shown twice.
	if start := strings.TrimSuffix(english.Excerpt(a.Summary, 30), "…"); !strings.Contains(english.Excerpt(a.Plain, len(a.Plain)), start) {
		v.Summary = a.Summary
	}
	for _, author := range a.Authors {
		v.Authors = append(v.Authors, view.Link{URL: author.URL, Text: author.Text})
	}
	if !a.Date.IsZero() {
		v.Date, v.Day = a.Date.Format(time.DateOnly), a.Date.Format("January 2, 2006")
	}
	if a.Cover != nil && !strings.Contains(a.Text, path.Base(a.Image)) {
		v.Cover = p.prose(a.Cover, release, nil)
	}
	if a.File != release.File {
		v.Source = p.sourceLink(changelog.Origin{File: a.File})
	}
	return v
}

// sharedImage returns the whole address of an announcement's picture for shared links, or "".
func (p *product) sharedImage(a *changelog.Announcement) string {
	if a.Cover == nil || len(a.Cover.Pictures()) == 0 || strings.HasSuffix(a.Image, ".svg") { // no site that shows links takes an SVG
		return ""
	}
	source := a.Cover.Pictures()[0].Source
	if source.File != nil {
		return p.site.Absolute(urls.Picture(source.File.ID))
	}
	return source.Address
}

// announcement renders a section of the release's announcement, with all that is below it.
func (b *body) announcement(s *changelog.Section, level int) {
	for _, block := range s.Blocks {
		inner := block.Section
		if inner == nil {
			b.writeFragment(b.out, "prose", b.postText(block.Prose.Body, s))
			continue
		}
		v := view.Section{ID: b.URLs.SectionID(inner), Level: min(level, 6), Title: b.postText(inner.Title, inner), Content: hole}
		if level <= deepestInContents {
			b.contents = append(b.contents, view.Link{URL: "#" + v.ID, Text: english.Excerpt(inner.Name(), 60), Count: level - 2})
		}
		b.writeAround(b.out, "section", &v, func() { b.announcement(inner, level+1) })
	}
}

func (b *body) postText(text *markdown.Text, section *changelog.Section) template.HTML {
	l := linker{product: b.product, text: text, release: b.release, section: section, file: section.File}
	html := text.HTML(func(kind markdown.RefKind, target string) string {
		if kind == markdown.RefLink {
			if address := b.linkInPost(target); address != "" {
				return address
			}
		}
		return l.link(kind, target)
	})
	return b.embeds.render(html)
}

// linkInPost resolves a link to one of the announcement's headings, to another announcement, or to one of the owner's pages.
func (b *body) linkInPost(target string) string {
	a := b.release.Announcement
	name, fragment, _ := strings.Cut(target, "#")
	if markdown.Scheme(target) != "" || strings.HasPrefix(target, "//") {
		return ""
	}
	if name == "" {
		for section := range a.Body.All() {
			if section.Title != nil && markdown.Anchor(section.Spelled()) == strings.ToLower(fragment) {
				return "#" + b.URLs.SectionID(section)
			}
		}
		return ""
	}
	if address := b.site.FileOnPage(a.File.Name, name); address != "" {
		return address + target[len(name):]
	}
	file := path.Join(path.Dir(a.File.Path), name)
	url := b.site.LinkOnPage(a.File.Name, name)
	if i := slices.IndexFunc(b.Releases, func(r *changelog.Release) bool {
		return r.Announcement != nil && r.Announcement.File.Path == file
	}); i >= 0 {
		url = b.URLs.Release(b.Releases[i])
	} else if a.Page == "" {
		return ""
	}
	return href(strings.TrimSuffix(url+"#"+fragment, "#"))
}

// opening renders what stands before the notes and their filter: the announcement, and the prose that the notes open with.
func (b *body) opening(v *view.Release) {
	if a := b.release.Announcement; a != nil && a.Body != nil {
		v.Post = collectHTML(func(out *bytes.Buffer) {
			b.out = out
			b.announcement(a.Body, 2)
		})
		b.contents = append(b.contents, view.Link{URL: "#" + urls.NotesID, Text: "Release notes"})
	}
	blocks := b.release.Body.Blocks
	if len(blocks) == 0 || blocks[0].Prose == nil || catalog.IsByline(blocks[0].Prose) {
		return
	}
	// Words that lead to a list stay with it.
	text := blocks[0].Prose.Body
	leadsToList := len(blocks) > 1 && blocks[1].Note != nil && strings.HasSuffix(text.Plain, ":") && !strings.Contains(text.Plain, ".")
	if !leadsToList {
		v.Intro, b.opened = b.prose(text, b.release, b.release.Body), blocks[0].Prose
	}
}

// firstUrgentNotes returns links to the first security fix and the first required action, for a page that moves no note.
func (b *body) firstUrgentNotes() (links []view.Link) {
	add := func(what string, is func(*catalog.Change) bool) {
		if i := slices.IndexFunc(b.release.Notes, func(note *changelog.Note) bool { return is(b.ChangeOf(note)) }); i >= 0 {
			anchors, _ := b.URLs.Anchors(b.release.Notes[i])
			links = append(links, view.Link{URL: "#" + anchors[0], Text: what})
		}
	}
	add("security fixes", (*catalog.Change).IsSecurityFix)
	add("required actions", needsAction)
	return links
}

// featured returns the newest announcement of the latest series, if the first of the digests would not show it.
func (p *parts) featured(v *view.Home) *view.Featured {
	latest := newestOut(p.Releases)
	if latest == nil {
		return nil
	}
	for _, release := range p.SeriesOf(latest).Releases {
		a := release.Announcement
		if a == nil || !release.IsPublished() || release.Yanked || release.Version.IsPrerelease() && release != latest {
			continue
		}
		link := p.releaseLink(release)
		if !v.SeveralSeries && len(v.Digests) > 0 && v.Digests[0].URL == link.URL {
			return nil
		}
		link.Text = p.Label() + link.Text
		return &view.Featured{Release: link, Announcement: view.Link{URL: link.URL, Text: a.Title, Remark: a.Summary}}
	}
	return nil
}

// leadingSections returns the sections of prose, such as "Highlights", that the author put before all notes.
func (b *body) leadingSections() (leading []*changelog.Section) {
	intro := catalog.Intro(b.release)
	if intro == nil {
		return nil
	}
	for _, block := range b.release.Body.Blocks {
		s := block.Section
		if block.Prose != nil || s != nil && s.Role.IsInventory() {
			continue
		}
		isIntro := func(kept changelog.Block) bool { return kept.Section != nil && kept.Section.Origin == s.Origin }
		if s == nil || b.lifted[s] || !slices.ContainsFunc(intro.Blocks, isIntro) || !b.isOnlyProse(s) {
			break
		}
		leading = append(leading, s)
	}
	return leading
}

func (b *body) isOnlyProse(section *changelog.Section) bool {
	for s := range section.All() {
		if b.lifted[s] || slices.ContainsFunc(s.Blocks, func(block changelog.Block) bool { return block.Note != nil }) {
			return false
		}
	}
	return true
}

// announcedPage is one of the owner's pages that is an announcement, and so leads to its release's page.
type announcedPage struct {
	*changelog.Announcement
	url string
}

func announcedPages(products []*linked.Product) map[string]announcedPage {
	pages := map[string]announcedPage{}
	for _, p := range products {
		for _, release := range p.Releases {
			if a := release.Announcement; a != nil && a.Page != "" {
				pages[a.Page] = announcedPage{a, p.URLs.Release(release)}
			}
		}
	}
	return pages
}

func (a announcedPage) content() content {
	v := &view.Latest{Title: a.Title, Release: &view.Link{URL: href(a.url), Text: "on the release's page"}}
	return content{
		template: "latest", title: a.Title, description: cmp.Or(a.Summary, a.Title), main: v,
		canonical: a.url, head: view.Head{NoIndex: true, Redirect: href(a.url)},
	}
}
