package export

import (
	"cmp"
	"fmt"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/export/wording"
	"changesite/internal/links/linked"
	"changesite/internal/text/markdown"
	"changesite/internal/upgrade"
)

type announcementJSON struct {
	Title   string   `json:"title"`
	Summary string   `json:"summary"`
	Date    string   `json:"date,omitempty"`
	Authors []string `json:"authors"`
	Text    string   `json:"text,omitempty"`
}

// announcementJSONOf returns all but the text, or nil.
func announcementJSONOf(a *changelog.Announcement) *announcementJSON {
	if a == nil {
		return nil
	}
	out := &announcementJSON{Title: a.Title, Summary: a.Summary, Authors: []string{}}
	if !a.Date.IsZero() {
		out.Date = a.Date.Format("2006-01-02")
	}
	for _, author := range a.Authors {
		out.Authors = append(out.Authors, author.Text)
	}
	return out
}

// addProse gives a release's JSON its introduction and its announcement.
func (r *releaseJSON) addProse(p *linked.Product, release *changelog.Release) {
	r.Intro = proseMarkdown(p, catalog.Intro(release), asWritten)
	if r.Announcement = announcementJSONOf(release.Announcement); r.Announcement != nil {
		a := release.Announcement
		text := withWholePictures(p, a.Text, a.File, proseOf(cmp.Or(a.Body, release.Body))...)
		r.Announcement.Text = withWholeLinks(p, text, markdown.Parse(text), a.File)
	}
}

func asWritten(source string) string { return source }

// proseMarkdown returns an introduction, which may be nil. Each piece of the author's text goes through clean.
func proseMarkdown(p *linked.Product, section *changelog.Section, clean func(string) string) string {
	if section == nil {
		return ""
	}
	var b strings.Builder
	for i, block := range section.Blocks {
		if b.WriteByte('\n'); block.Note == nil || i == 0 || section.Blocks[i-1].Note == nil {
			b.WriteByte('\n')
		}
		switch {
		case block.Prose != nil:
			b.WriteString(clean(withWholeLinks(p, block.Prose.Text, block.Prose.Body, section.File)))
		case block.Note != nil:
			b.WriteString("- " + strings.ReplaceAll(clean(withWholeLinks(p, block.Note.Text, block.Note.Body, section.File)), "\n", "\n  "))
		case block.Section != nil:
			title := markdown.Escape(strings.ReplaceAll(block.Section.Name(), "`", ""))
			b.WriteString("**" + title + "**\n\n" + proseMarkdown(p, block.Section, clean))
		}
	}
	return strings.Trim(b.String(), "\n")
}

// withWholeLinks gives a text's relative links an address that works away from its file.
func withWholeLinks(p *linked.Product, source string, parsed *markdown.Text, file *changelog.File) string {
	source = withWholePictures(p, source, file, parsed)
	for _, target := range parsed.Refs(markdown.RefLink) {
		if name, fragment, _ := strings.Cut(target, "#"); name != "" && markdown.Scheme(target) == "" {
			if address := wholeAddress(p, file, name); address != "" {
				address = strings.TrimSuffix(address+"#"+fragment, "#")
				source = strings.NewReplacer("]("+target+")", "]("+address+")", "]("+target+" ", "]("+address+" ").Replace(source)
			}
		}
	}
	return source
}

func wholeAddress(p *linked.Product, file *changelog.File, name string) string {
	if address := p.Site.FileOnPage(file.Name, name); address != "" {
		return address
	}
	if url := p.Site.LinkOnPage(file.Name, name); url != "" && markdown.Scheme(p.Site.Absolute(url)) != "" {
		return p.Site.Absolute(url)
	}
	return p.Repository.Relative(file, name)
}

// IntroMarkdown returns an introduction as a quotation under its release's name, safe to paste where HTML is allowed.
func IntroMarkdown(p *linked.Product, intro upgrade.Intro) string {
	var parts []string
	if a := intro.Release.Announcement; a != nil {
		title := "**" + markdown.Escape(a.Title) + "**"
		if address := announcementAddress(p, intro.Release); address != "" {
			title = "[" + title + "](<" + address + ">)"
		}
		parts = append(parts, "Announcement: "+title)
		if a.Summary != "" && (!intro.Release.PostIsNotes() || intro.Text == nil) {
			parts = append(parts, markdown.Escape(a.Summary))
		}
	}
	if intro.Text != nil {
		parts = append(parts, proseMarkdown(p, intro.Text, markdown.Defuse))
	}
	var b strings.Builder
	b.WriteString("### " + nameOf(intro.Release) + "\n")
	for line := range strings.SplitSeq(strings.Join(parts, "\n\n"), "\n") {
		b.WriteString(strings.TrimRight("\n> "+line, " "))
	}
	return b.String()
}

// announcementAddress returns the release's page if the site has a host, or else the post's file, or "".
func announcementAddress(p *linked.Product, release *changelog.Release) string {
	page := p.Site.Absolute(p.URLs.Release(release))
	if markdown.Scheme(page) == "" {
		page = ""
	}
	return cmp.Or(page, p.Repository.Source(changelog.Origin{File: release.Announcement.File}))
}

// writeIntros quotes the introductions of the releases that have notes too.
func writeIntros(p *linked.Product, b *strings.Builder, intros upgrade.Intros) {
	writeQuotations(p, b, wording.IntrosTitle.Markdown(nil), intros.BesideNotes)
}

// writeProseOnly says which releases have no notes, and quotes them.
func writeProseOnly(p *linked.Product, b *strings.Builder, intros upgrade.Intros) {
	writeQuotations(p, b, wording.ProseTitle.Markdown(nil)+"\n\n"+wording.ProseRemark.Markdown(nil), intros.ProseOnly)
}

func writeQuotations(p *linked.Product, b *strings.Builder, head string, intros []upgrade.Intro) {
	if len(intros) > 0 {
		fmt.Fprintf(b, "\n## %s\n", head)
	}
	for _, intro := range intros {
		fmt.Fprintf(b, "\n%s\n", IntroMarkdown(p, intro))
	}
}

// introsJSON is the part of a diff or an audit that has the introductions.
type introsJSON struct {
	Intros []introJSON `json:"intros,omitempty"`
	Prose  []introJSON `json:"prose,omitempty"`
}

type introJSON struct {
	Release      string            `json:"release"`
	URL          string            `json:"url"`
	Text         string            `json:"text"`
	Announcement *announcementJSON `json:"announcement,omitempty"`
}

func introsJSONOf(p *linked.Product, intros upgrade.Intros) introsJSON {
	encode := func(intros []upgrade.Intro) (list []introJSON) {
		for _, intro := range intros {
			list = append(list, introJSON{
				Release: intro.Release.Version.String(), URL: p.URLs.Release(intro.Release),
				Text: proseMarkdown(p, intro.Text, markdown.Defuse), Announcement: announcementJSONOf(intro.Release.Announcement),
			})
		}
		return list
	}
	return introsJSON{encode(intros.BesideNotes), encode(intros.ProseOnly)}
}
