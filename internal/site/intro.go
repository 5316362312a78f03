package site

import (
	"bytes"
	"html/template"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/site/view"
	"changesite/internal/text/markdown"
	"changesite/internal/upgrade"
)

// headline returns what a release is called in a feed and in a shared link: its announcement's title, with its version.
func (p *product) headline(release *changelog.Release, name string) string {
	a := release.Announcement
	switch {
	case a == nil:
		return name
	case !strings.Contains(a.Title, release.Version.Series()) || !strings.Contains(strings.ToLower(a.Title), strings.ToLower(p.Title)):
		return a.Title + " (" + name + ")"
	case !release.IsPublished() || release.Version.IsPrerelease():
		return a.Title + " (" + catalog.NameOf(release) + ")"
	}
	return a.Title
}

// intro returns what the authors say of a release, for another page than its own.
// It is long if it takes more than some lines.
func (p *parts) intro(release *changelog.Release, maxLines int) (v view.Intro) {
	intro, _ := upgrade.IntroOf(release)
	if a := release.Announcement; a != nil {
		v.Announcement = &view.Link{URL: href(p.URLs.Release(release)), Text: a.Title, Remark: a.Summary}
		if release.PostIsNotes() {
			return v // the summary stands for how the post opens
		}
	}
	if intro.Text != nil {
		lines := 0
		text := collectHTML(func(out *bytes.Buffer) { lines = p.writeIntro(out, release, intro.Text) })
		v.Text = &view.Brief{Text: text, Long: lines > maxLines}
	}
	return v
}

// wholeIntro is like [parts.intro], and has the opening of a post that is the notes in place of its summary.
func (p *parts) wholeIntro(release *changelog.Release, maxLines int) template.HTML {
	v := p.intro(release, maxLines)
	if release.PostIsNotes() {
		if opening := catalog.Intro(release); opening != nil {
			lines := 0
			text := collectHTML(func(out *bytes.Buffer) { lines = p.writeIntro(out, release, opening) })
			v.Announcement.Remark, v.Text = "", &view.Brief{Text: text, Long: lines > maxLines}
		}
	}
	return p.fragment("intro", &v)
}

// writeIntro renders an introduction without ids, and returns about how many lines it takes.
func (p *parts) writeIntro(out *bytes.Buffer, release *changelog.Release, section *changelog.Section) (lines int) {
	var bullets []view.Brief
	endList := func() {
		if len(bullets) > 0 {
			p.writeFragment(out, "briefs", each(p.fragments, "brief", bullets))
		}
		bullets = nil
	}
	for _, block := range section.Blocks {
		if block.Note != nil {
			bullets, lines = append(bullets, view.Brief{Text: p.noteText(block.Note)}), lines+linesOf(block.Note.Body)
			continue
		}
		switch endList(); {
		case block.Prose != nil:
			p.writeFragment(out, "intro-prose", p.prose(block.Prose.Body, release, section))
			lines += linesOf(block.Prose.Body)
		case block.Section != nil:
			p.writeFragment(out, "intro-title", p.prose(block.Section.Title, release, block.Section))
			lines += 1 + p.writeIntro(out, release, block.Section)
		}
	}
	endList()
	return lines
}

// linesOf returns about how many lines a text takes on a wide screen.
func linesOf(text *markdown.Text) int {
	const lineLength = 100
	lines := 0
	for line := range strings.Lines(text.Plain) {
		lines += 1 + len(line)/lineLength
	}
	return lines
}
