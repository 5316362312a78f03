package site

import (
	"bytes"
	"html/template"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/manifest"
	"changesite/internal/markdown"
)

// SectionView is a heading with what stands under it, for the "section" fragment.
type SectionView struct {
	ID      string
	Level   int // 2 for h2; 0 for a label
	Title   template.HTML
	Class   string // "security", "action" or ""
	Folded  bool
	Content template.HTML
	Moved   int // how many of its notes stand at the top of the page instead
}

// DependencyView is a line of a dependency list, for the "dependency" fragment.
type DependencyView struct {
	Module   Link
	Versions Link
}

// body renders the sections of a release, or a part of them for another page.
type body struct {
	*productPages
	release *changelog.Release
	out     *bytes.Buffer
	// published is nil away from the release's own page, where nothing has an id.
	published *manifest.Page
	lifted    map[*changelog.Section]bool
	moved     map[*changelog.Note]bool
	contents  []Link
}

func newReleaseBody(p *productPages, release *changelog.Release) *body {
	return &body{
		productPages: p, release: release, published: p.records[release.Index],
		lifted: map[*changelog.Section]bool{}, moved: map[*changelog.Note]bool{},
	}
}

// excerptOf renders what a section holds for a page other than its release's.
func (p *productPages) excerptOf(release *changelog.Release, section *changelog.Section, level int) template.HTML {
	return collect(func(out *bytes.Buffer) { (&body{productPages: p, release: release, out: out}).blocks(section, level) })
}

// fill lays out the page: security fixes, required actions, the rest in the
// changelog's order, and last what is folded.
func (b *body) fill(view *ReleaseView) {
	var security, action, folded []*changelog.Section
	var lift func(*changelog.Section)
	lift = func(parent *changelog.Section) {
		for _, block := range parent.Blocks {
			switch s := block.Section; {
			case s == nil || s.Label:
			case s.Role == changelog.RoleAdvisory || isSecuritySection(s):
				security, b.lifted[s] = append(security, s), true
			case s.Role == changelog.RoleAction:
				action, b.lifted[s] = append(action, s), true
			case s.Role >= changelog.RoleDependencies:
				folded, b.lifted[s] = append(folded, s), true
			default:
				lift(s)
			}
		}
	}
	lift(b.release.Body)
	var fixes, actions []*changelog.Note
	for _, note := range b.release.Notes {
		if change := b.ChangeOf(note); isUrgent(change) && !b.isAtTop(note.Section) {
			if b.moved[note] = true; change.IsSecurityFix() {
				fixes = append(fixes, note)
			} else {
				actions = append(actions, note)
			}
		}
	}
	view.Leads = b.takeLeads()
	view.Body = collect(func(out *bytes.Buffer) {
		b.out = out
		b.top(security, fixes, SectionView{ID: securityID, Class: "security"}, "security fixes")
		b.top(action, actions, SectionView{ID: actionID, Class: "action"}, "required actions")
		b.blocks(b.release.Body, 2)
		for _, section := range folded {
			b.section(section, 2, "")
		}
	})
	view.Contents = each(b.renderer, "contents-entry", b.contents)
	view.Retired = b.retiredIDs()
}

func isSecuritySection(s *changelog.Section) bool {
	return len(s.Blocks) > 0 && !slices.ContainsFunc(s.Blocks, func(b changelog.Block) bool {
		return b.Note == nil || b.Note.Tag != "" || !slices.Contains(b.Note.Kinds, changelog.KindSecurity)
	})
}

func (b *body) isAtTop(section *changelog.Section) bool {
	for s := section; s != nil; s = s.Parent {
		if b.lifted[s] {
			return s.Role < changelog.RoleDependencies
		}
	}
	return false
}

// top renders the changelog's own urgent sections, then the urgent notes from elsewhere.
func (b *body) top(sections []*changelog.Section, notes []*changelog.Note, view SectionView, what string) {
	for _, section := range sections {
		b.section(section, 2, view.Class)
	}
	if len(notes) == 0 {
		return
	}
	title := strings.ToUpper(what[:1]) + what[1:]
	if len(sections) > 0 {
		title = "More " + what
	}
	view.Level, view.Title, view.Content = 2, template.HTML(template.HTMLEscapeString(title)), b.hole()
	b.contents = append(b.contents, Link{URL: "#" + view.ID, Text: title})
	b.writeAround(b.out, "section", &view, func() { b.notes(notes, false) })
}

// takeLeads moves empty headings such as "Changelog since v1.27.2" under the page's title.
func (b *body) takeLeads() []template.HTML {
	var leads []template.HTML
	for _, block := range b.release.Body.Blocks {
		if s := block.Section; s != nil && !b.lifted[s] && !slices.ContainsFunc(s.Blocks, func(inner changelog.Block) bool { return !b.lifted[inner.Section] }) {
			b.lifted[s] = true
			leads = append(leads, b.fragment("lead", &SectionView{ID: b.sectionIDs[s], Title: b.prose(s.Title, b.release, s)}))
		}
	}
	return leads
}

func (b *body) retiredIDs() []string {
	live := takenIDs(b.published)
	for section := range b.release.Body.All() {
		live[b.sectionIDs[section]] = 1
	}
	return slices.DeleteFunc(slices.Clone(b.published.Headings), func(id string) bool { return live[id] > 0 })
}

const deepestInContents = 3

func (b *body) section(s *changelog.Section, level int, class string) {
	view := SectionView{Class: class, Content: b.hole(), Folded: b.lifted[s] && s.Role >= changelog.RoleDependencies}
	if view.Folded {
		view.Title = s.Title.HTML(func(markdown.RefKind, string) string { return "" }) // a summary holds no links
	} else {
		view.Title = b.prose(s.Title, b.release, s)
	}
	inner := level
	if !s.Label {
		view.Level, inner = min(level, 6), level+1
	}
	if b.published != nil && !s.Label {
		view.ID = b.sectionIDs[s]
		if level == 2 || level <= deepestInContents && s.Role < changelog.RoleDependencies {
			b.contents = append(b.contents, Link{URL: "#" + view.ID, Text: excerpt(s.Name(), 60), Count: level - 2})
		}
	}
	for _, block := range s.Blocks {
		if b.moved[block.Note] {
			view.Moved++
		}
	}
	b.writeAround(b.out, "section", &view, func() { b.blocks(s, inner) })
}

// blocks renders what a section holds, but for what stands elsewhere on the page.
func (b *body) blocks(s *changelog.Section, level int) {
	var notes []*changelog.Note
	for _, block := range s.Blocks {
		if b.moved[block.Note] || b.lifted[block.Section] {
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

func (b *body) notes(notes []*changelog.Note, underHeading bool) {
	if len(notes) == 0 {
		return
	}
	b.writeAround(b.out, "notes", b.hole(), func() {
		for _, note := range notes {
			if b.published == nil {
				b.out.WriteString(string(b.rowList([]*catalog.Change{b.ChangeOf(note)})))
			} else {
				b.writeNote(b.out, note, b.published.Notes[note.Index-b.release.Notes[0].Index].Anchors, underHeading)
			}
		}
	})
}

func (p *productPages) dependencies(list []*changelog.Dependency) template.HTML {
	views := make([]DependencyView, len(list))
	for i, d := range list {
		views[i] = DependencyView{
			Module:   Link{URL: p.href(p.moduleURLs[strings.ToLower(d.Module)]), Text: d.Module},
			Versions: versionsLink(d),
		}
	}
	return each(p.renderer, "dependency", views)
}

func versionsLink(d *changelog.Dependency) Link {
	link := Link{Text: d.From + d.To}
	if d.From != "" && d.To != "" {
		link.Text = d.From + " → " + d.To
	}
	if strings.HasPrefix(markdown.Scheme(d.URL), "http") {
		link.URL = d.URL
	}
	return link
}
