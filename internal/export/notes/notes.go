// Package notes prints one release as its authors wrote it, for a forge's release page or an e-mail.
package notes

import (
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/export"
	"changesite/internal/links/linked"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// Release is one release of a product.
type Release struct {
	*changelog.Release
	Product *linked.Product
}

// piece is a heading, a passage of prose or an item of a list. Every format prints the same pieces.
type piece struct {
	level  int // of a heading, or 0
	isItem bool
	source string         // Markdown
	parsed *markdown.Text // the same, with its pictures found
	file   *changelog.File

	section *changelog.Section // for a heading, its own; nil outside the release's notes
	note    *changelog.Note
}

// firstLevel is that of the notes' own headings, as in most changelogs. A title stands above them.
const firstLevel = 3

// pieces returns the release's text in its authors' order.
func (r Release) pieces() (all []piece) {
	if r.Heading != "" {
		all = append(all, heading(firstLevel-1, r.Heading))
	}
	if r.Yanked {
		all = append(all, written("**This release was withdrawn.**"))
	}
	if a := r.Announcement; a != nil {
		all = append(all, heading(firstLevel-1, a.Title))
		if names := r.authorsOf(a); names != "" {
			all = append(all, written("By "+names))
		}
		if a.Body != nil {
			all = r.appendSection(all, a.Body, firstLevel)
		}
	}
	return r.appendSection(all, r.Body, firstLevel)
}

func written(source string) piece { return piece{source: source, parsed: markdown.Parse(source)} }

func heading(level int, plain string) piece {
	p := written(escapeBesideCode(plain))
	p.level = level
	return p
}

// escapeBesideCode returns the Markdown for a plain text whose code is in backticks.
func escapeBesideCode(plain string) string {
	parts := strings.Split(plain, "`")
	if len(parts)%2 == 0 {
		return markdown.Escape(plain)
	}
	for i := 0; i < len(parts); i += 2 {
		parts[i] = markdown.Escape(parts[i])
	}
	return strings.Join(parts, "`")
}

func (r Release) appendSection(all []piece, s *changelog.Section, level int) []piece {
	for _, block := range s.Blocks {
		switch {
		case block.Prose != nil:
			all = append(all, piece{source: block.Prose.Text, parsed: block.Prose.Body, file: s.File, section: s})
		case block.Note != nil:
			note := block.Note
			all = append(all, piece{isItem: true, source: note.Text, parsed: note.Body, file: note.File, section: s, note: note})
		case block.Section != nil:
			all = r.appendSection(append(all, titleOf(block.Section, min(level, 6))), block.Section, level+1)
		}
		for _, d := range block.Dependencies {
			item := written(markdown.Escape(d.Module) + ": " + link(markdown.Escape(export.Versions(d)), d.URL))
			item.isItem, item.section = true, s
			all = append(all, item)
		}
	}
	return all
}

func titleOf(s *changelog.Section, level int) piece {
	title := heading(level, s.Name())
	// A title keeps no source, so a link in it follows it.
	for _, address := range s.Title.Refs(markdown.RefLink) {
		if !strings.Contains(s.Name(), address) {
			title.source += " (" + link("link", address) + ")"
		}
	}
	title.parsed, title.file, title.section = s.Title, s.File, s
	return title
}

func link(label, address string) string {
	if address == "" {
		return label
	}
	return "[" + label + "](" + escapeAddress.Replace(address) + ")"
}

var escapeAddress = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", "\n", "")

func (r Release) authorsOf(a *changelog.Announcement) string {
	var names []string
	for _, author := range a.Authors {
		names = append(names, link(markdown.Escape(author.Text), author.URL))
	}
	return strings.Join(names, ", ")
}

// tagOf returns the Markdown that opened a note, such as "[BUGFIX] ".
func tagOf(note *changelog.Note) string {
	if note == nil || note.Tag == "" {
		return ""
	}
	return "[" + markdown.Escape(note.Tag) + "] "
}

// creditOf returns the Markdown for who made a change and where, or "". Each reference is passed through cite.
// A handle is left bare, as a forge lists a release's contributors by those.
func (r Release) creditOf(note *changelog.Note, cite func(label, address string) string) string {
	if note == nil {
		return ""
	}
	var parts []string
	for _, refs := range [][]changelog.Reference{note.PRs, note.Issues, note.Commits} {
		for _, ref := range refs {
			label := ref.Label()
			if ref.Type == changelog.ToPR && r.Product.Repository.Forge == changelog.GitLab {
				label = "!" + label[1:]
			}
			parts = append(parts, cite(label, r.Product.Repository.Address(ref)))
		}
	}
	for _, doc := range note.Docs {
		parts = append(parts, link(markdown.Escape(doc.Text), doc.URL))
	}
	for _, author := range note.Authors {
		parts = append(parts, "@"+markdown.Escape(author))
	}
	var credits []string
	if len(parts) > 0 {
		credits = append(credits, "("+strings.Join(parts, ", ")+")")
	}
	if r.Product.HasSIGs && len(note.SIGs) > 0 {
		var names []string
		for _, sig := range note.SIGs {
			names = append(names, markdown.Escape(r.Product.SIGNames[sig]))
		}
		credits = append(credits, "[SIG "+strings.Join(names, ", ")+"]")
	}
	return strings.Join(credits, " ")
}

// closing returns the lines that follow the authors' text.
func (r Release) closing() (lines []piece) {
	if n := len(r.Product.Inherited(r.Release)); n > 0 {
		lines = append(lines, written("The notes of its pre-releases list "+english.Count(n, "more change")+"."))
	}
	if page := r.onSite(r.Product.URLs.Release(r.Release)); page != "" {
		links := link("Release notes for "+markdown.Escape(catalog.NameOf(r.Release)), page)
		if from := r.Product.UpgradeFrom(r.Release); from != nil {
			upgrade := r.onSite(r.Product.URLs.Home()) + strings.TrimPrefix(r.Product.URLs.Upgrade(from, r.Release), r.Product.URLs.Home())
			links += " · " + link("Upgrading from "+markdown.Escape(from.Version.String()), upgrade)
		}
		lines = append(lines, written(links))
	}
	return lines
}
