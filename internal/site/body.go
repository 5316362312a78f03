package site

import (
	"bytes"
	"cmp"
	"html/template"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/export"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// body renders the sections of a release, or a part of them for another page.
type body struct {
	*parts
	release  *changelog.Release
	out      *bytes.Buffer
	ownPage  bool // away from the release's own page, nothing has an id
	lifted   map[*changelog.Section]bool
	moved    map[*changelog.Note]bool
	opened   *changelog.Prose // the prose that is shown before the filter
	contents []view.Link
	urgent   []view.Link // to the sections of security fixes and required actions
	writer   noteWriter
}

func newReleaseBody(p *parts, release *changelog.Release) *body {
	return &body{
		parts: p, release: release, ownPage: true, writer: noteWriter{parts: p},
		lifted: map[*changelog.Section]bool{}, moved: map[*changelog.Note]bool{},
	}
}

// excerptOf renders what a section holds for a page other than its release's.
func (p *parts) excerptOf(release *changelog.Release, section *changelog.Section, level int) template.HTML {
	return collectHTML(func(out *bytes.Buffer) { (&body{parts: p, release: release, out: out}).blocks(section, level) })
}

// fill lays out the page: the prose that the author put first, security fixes,
// required actions, the rest in the changelog's order, and last what is folded.
func (b *body) fill(v *view.Release) {
	var special specialSections
	var fixes, actions []*changelog.Note
	if !b.release.PostIsNotes() { // a post is read from top to bottom
		b.lift(b.release.Body, &special)
		fixes, actions = b.moveUrgentNotes()
		v.Leads = b.takeLeads()
	}
	b.opening(v)
	leading := b.leadingSections()
	v.Listing = collectHTML(func(out *bytes.Buffer) {
		b.out = out
		for _, section := range leading {
			b.section(section, 2, "")
			b.lifted[section] = true
		}
		b.top(special.security, fixes, view.Section{ID: urls.SecurityID, Class: "security"}, "security fixes")
		b.top(special.action, actions, view.Section{ID: urls.ActionID, Class: "action"}, "required actions")
		if b.release.PostIsNotes() {
			b.blocks(b.release.Body, 2)
			b.retirements()
		} else {
			b.retirements()
			b.rest()
		}
		b.inherited()
		for _, section := range special.folded {
			b.section(section, 2, "")
		}
	})
	if v.Body = v.Post + v.Listing; v.Intro != "" {
		v.Body = v.Post + b.fragment("prose", v.Intro) + v.Listing
	}
	if b.release.PostIsNotes() {
		v.Urgent = b.firstUrgentNotes()
	} else if v.Post != "" || len(leading) > 0 {
		v.Urgent = b.urgent
	}
	v.Contents = each(b.fragments, "contents-entry", b.contents)
	v.Retired = b.URLs.RetiredIDs(b.release)
	for _, id := range urls.OwnIDs { // an earlier build may have had the section
		if !slices.ContainsFunc(b.contents, func(link view.Link) bool { return link.URL == "#"+id }) {
			v.Retired = append(v.Retired, id)
		}
	}
}

// rest renders what the page has not moved. What starts it with no heading gets one, so that it
// does not read as a part of a section above.
func (b *body) rest() {
	root := b.release.Body
	end := slices.IndexFunc(root.Blocks, func(block changelog.Block) bool {
		return block.Section != nil && !block.Section.Label && b.staysInPlace(block)
	})
	if end < 0 {
		end = len(root.Blocks)
	}
	if len(b.contents) == 0 || !slices.ContainsFunc(root.Blocks[:end], b.staysInPlace) {
		b.blocks(root, 2)
		return
	}
	const title = "Changes in this release"
	v := view.Section{ID: urls.ChangesID, Level: 2, Title: title, Content: hole, Moved: b.countMoved(root.Blocks[:end])}
	b.contents = append(b.contents, view.Link{URL: "#" + v.ID, Text: title})
	b.writeAround(b.out, "section", &v, func() { b.someBlocks(root, root.Blocks[:end], 3) })
	b.someBlocks(root, root.Blocks[end:], 2)
}

func (b *body) staysInPlace(block changelog.Block) bool {
	return !b.moved[block.Note] && !b.lifted[block.Section] && (block.Prose == nil || block.Prose != b.opened)
}

func (b *body) countMoved(blocks []changelog.Block) (n int) {
	for _, block := range blocks {
		if b.moved[block.Note] {
			n++
		}
	}
	return n
}

// specialSections are those that a page shows out of the changelog's order.
type specialSections struct{ security, action, folded []*changelog.Section }

// lift finds the sections below parent that the page moves elsewhere, and marks them to be left out of their
// original place.
func (b *body) lift(parent *changelog.Section, found *specialSections) {
	for _, block := range parent.Blocks {
		switch s := block.Section; {
		case s == nil || s.Label:
		case s.Role == changelog.RoleAdvisory || isSecuritySection(s):
			found.security, b.lifted[s] = append(found.security, s), true
		case s.Role == changelog.RoleAction:
			found.action, b.lifted[s] = append(found.action, s), true
		case s.Role.IsInventory():
			found.folded, b.lifted[s] = append(found.folded, s), true
		default:
			b.lift(s, found)
		}
	}
}

// moveUrgentNotes marks and returns the security fixes and required actions that no lifted section shows.
func (b *body) moveUrgentNotes() (fixes, actions []*changelog.Note) {
	atTop := map[*catalog.Change]bool{} // a changelog may list a breaking change under its kind too
	for _, note := range b.release.Notes {
		if b.isAtTop(note.Section) {
			atTop[b.ChangeOf(note)] = true
		}
	}
	for _, note := range b.release.Notes {
		change := b.ChangeOf(note)
		if !isUrgent(change) || atTop[change] {
			continue
		}
		b.moved[note] = true
		if change.IsSecurityFix() {
			fixes = append(fixes, note)
		} else {
			actions = append(actions, note)
		}
	}
	return fixes, actions
}

func isSecuritySection(s *changelog.Section) bool {
	return len(s.Blocks) > 0 && !slices.ContainsFunc(s.Blocks, func(b changelog.Block) bool {
		return b.Note == nil || b.Note.Tag != "" || !slices.Contains(b.Note.Kinds, changelog.KindSecurity)
	})
}

func (b *body) isAtTop(section *changelog.Section) bool {
	for s := section; s != nil; s = s.Parent {
		if b.lifted[s] {
			return !s.Role.IsInventory()
		}
	}
	return false
}

// top renders the changelog's own urgent sections, then the urgent notes from elsewhere.
func (b *body) top(sections []*changelog.Section, notes []*changelog.Note, v view.Section, what string) {
	if len(sections) > 0 {
		b.urgent = append(b.urgent, view.Link{URL: "#" + b.URLs.SectionID(sections[0]), Text: what})
	} else if len(notes) > 0 {
		b.urgent = append(b.urgent, view.Link{URL: "#" + v.ID, Text: what})
	}
	for _, section := range sections {
		b.section(section, 2, v.Class)
	}
	if len(notes) == 0 {
		return
	}
	title := capitalized(what)
	if len(sections) > 0 {
		title = "More " + what
	}
	v.Level, v.Title, v.Content = 2, template.HTML(template.HTMLEscapeString(title)), hole
	b.contents = append(b.contents, view.Link{URL: "#" + v.ID, Text: title})
	b.writeAround(b.out, "section", &v, func() { b.notes(notes, false) })
}

// takeLeads moves empty headings such as "Changelog since v1.27.2" under the page's title.
func (b *body) takeLeads() []template.HTML {
	var leads []template.HTML
	isUnlifted := func(block changelog.Block) bool { return !b.lifted[block.Section] }
	for _, block := range b.release.Body.Blocks {
		if s := block.Section; s != nil && !b.lifted[s] && !slices.ContainsFunc(s.Blocks, isUnlifted) {
			b.lifted[s] = true
			leads = append(leads, b.fragment("lead", &view.Section{ID: b.URLs.SectionID(s), Title: b.prose(s.Title, b.release, s)}))
		}
	}
	return leads
}

const deepestInContents = 3

func (b *body) section(s *changelog.Section, level int, class string) {
	v := view.Section{Class: cmp.Or(b.classOf(s), class), Content: hole, Folded: b.lifted[s] && s.Role.IsInventory()}
	if v.Folded {
		v.Title = s.Title.HTML(func(markdown.RefKind, string) string { return "" }) // a summary holds no links
	} else {
		v.Title = b.prose(s.Title, b.release, s)
	}
	inner := level
	if !s.Label {
		v.Level, inner = min(level, 6), level+1
	}
	if b.ownPage && !s.Label {
		v.ID = b.URLs.SectionID(s)
		if level == 2 || level <= deepestInContents && !s.Role.IsInventory() {
			b.contents = append(b.contents, view.Link{URL: "#" + v.ID, Text: english.Excerpt(s.Name(), 60), Count: level - 2})
		}
	}
	v.Moved = b.countMoved(s.Blocks)
	b.writeAround(b.out, "section", &v, func() { b.blocks(s, inner) })
}

// classOf returns the class of a section that stands out where it is, or "".
func (b *body) classOf(s *changelog.Section) string {
	switch {
	case s.Role == changelog.RoleKnownIssues && s.Parent.Role != s.Role:
		return "issues"
	case s.Role == changelog.RoleAction && s.Parent.Role != s.Role && b.release.PostIsNotes():
		return "action"
	}
	return ""
}

// blocks renders what a section holds, except what the page shows elsewhere.
func (b *body) blocks(s *changelog.Section, level int) { b.someBlocks(s, s.Blocks, level) }

func (b *body) someBlocks(s *changelog.Section, blocks []changelog.Block, level int) {
	var notes []*changelog.Note
	for _, block := range blocks {
		if !b.staysInPlace(block) {
			continue
		}
		if block.Note != nil {
			notes = append(notes, block.Note)
			continue
		}
		b.notes(notes, true)
		notes = nil
		switch {
		case block.Prose != nil:
			b.writeFragment(b.out, "prose", b.prose(block.Prose.Body, b.release, s))
		case block.Section != nil:
			b.section(block.Section, level, "")
		default:
			b.writeFragment(b.out, "dependencies", b.dependencies(block.Dependencies))
		}
	}
	b.notes(notes, true)
}

// notes renders a run of notes, with its chores behind one line.
func (b *body) notes(notes []*changelog.Note, underHeading bool) {
	shown, chores := splitChores(notes, b.ChangeOf)
	b.list(shown, underHeading)
	if len(chores) > 0 {
		v := view.Chores{Summary: describeChores(chores, b.ChangeOf), List: hole}
		b.writeAround(b.out, "chores", &v, func() { b.list(chores, underHeading) })
	}
}

func (b *body) list(notes []*changelog.Note, underHeading bool) {
	if len(notes) == 0 {
		return
	}
	b.writeAround(b.out, "notes", hole, func() {
		for _, note := range notes {
			if !b.ownPage {
				b.out.WriteString(string(b.rowList([]*catalog.Change{b.ChangeOf(note)})))
			} else {
				b.writer.write(b.out, note, underHeading)
			}
		}
	})
}

func (p *parts) dependencies(list []*changelog.Dependency) template.HTML {
	views := make([]view.Dependency, len(list))
	for i, d := range list {
		views[i] = view.Dependency{
			Module:   view.Link{URL: href(p.URLs.Module(d.Module)), Text: d.Module},
			Versions: versionsLink(d),
		}
	}
	return each(p.fragments, "dependency", views)
}

func versionsLink(d *changelog.Dependency) view.Link {
	link := view.Link{Text: export.Versions(d)}
	if strings.HasPrefix(markdown.Scheme(d.URL), "http") {
		link.URL = d.URL
	}
	return link
}
