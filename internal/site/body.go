package site

import (
	"html/template"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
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

// DependencyView is a line of a dependency list, for the "dependencies" fragment.
type DependencyView struct {
	Module   Link
	Versions Link
}

// body renders the sections of a release, or a part of them for another page.
type body struct {
	*productPages
	release *changelog.Release
	// anchors is nil away from the release's own page, where nothing has an id.
	anchors  map[*changelog.Note][]string
	lifted   map[*changelog.Section]bool
	moved    map[*changelog.Note]bool
	contents []Link
}

func newReleaseBody(p *productPages, release *changelog.Release) *body {
	b := &body{
		productPages: p, release: release, anchors: make(map[*changelog.Note][]string, len(release.Notes)),
		lifted: map[*changelog.Section]bool{}, moved: map[*changelog.Note]bool{},
	}
	for i, note := range release.Notes {
		b.anchors[note] = p.records[release].Notes[i].Anchors
	}
	return b
}

// excerptOf renders what a section holds for a page other than its release's.
func (p *productPages) excerptOf(release *changelog.Release, section *changelog.Section, level int) template.HTML {
	content, _ := (&body{productPages: p, release: release}).blocks(section, level)
	return content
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
	parts := b.top(security, fixes, SectionView{ID: securityID, Class: "security"}, "security fixes")
	parts = append(parts, b.top(action, actions, SectionView{ID: actionID, Class: "action"}, "required actions")...)
	view.Leads = b.takeLeads()
	rest, _ := b.blocks(b.release.Body, 2)
	parts = append(parts, rest)
	for _, section := range folded {
		parts = append(parts, b.section(section, 2, ""))
	}
	view.Body, view.Contents = joinHTML(parts), b.contents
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
func (b *body) top(sections []*changelog.Section, notes []*changelog.Note, view SectionView, what string) []template.HTML {
	var parts []template.HTML
	for _, section := range sections {
		parts = append(parts, b.section(section, 2, view.Class))
	}
	if len(notes) == 0 {
		return parts
	}
	title := strings.ToUpper(what[:1]) + what[1:]
	if len(sections) > 0 {
		title = "More " + what
	}
	var items []template.HTML
	for _, note := range notes {
		items = append(items, b.renderNote(note, b.anchors[note], false))
	}
	view.Level, view.Title, view.Content = 2, template.HTML(template.HTMLEscapeString(title)), b.fragment("notes", joinHTML(items))
	b.contents = append(b.contents, Link{URL: "#" + view.ID, Text: title})
	return append(parts, b.fragment("section", &view))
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
	live := takenIDs(b.records[b.release])
	for section := range b.release.Body.All() {
		live[b.sectionIDs[section]] = 1
	}
	return slices.DeleteFunc(slices.Clone(b.records[b.release].Headings), func(id string) bool { return live[id] > 0 })
}

const deepestInContents = 3

func (b *body) section(s *changelog.Section, level int, class string) template.HTML {
	view := SectionView{Class: class, Folded: b.lifted[s] && s.Role >= changelog.RoleDependencies}
	if view.Folded {
		view.Title = s.Title.HTML(func(markdown.RefKind, string) string { return "" }) // a summary holds no links
	} else {
		view.Title = b.prose(s.Title, b.release, s)
	}
	inner := level
	if !s.Label {
		view.Level, inner = min(level, 6), level+1
	}
	if b.anchors != nil && !s.Label {
		view.ID = b.sectionIDs[s]
		if level == 2 || level <= deepestInContents && s.Role < changelog.RoleDependencies {
			b.contents = append(b.contents, Link{URL: "#" + view.ID, Text: excerpt(s.Name(), 60), Count: level - 2})
		}
	}
	view.Content, view.Moved = b.blocks(s, inner)
	return b.fragment("section", &view)
}

// blocks renders what a section holds, and counts the notes that stand elsewhere.
func (b *body) blocks(s *changelog.Section, level int) (content template.HTML, moved int) {
	var parts, notes []template.HTML
	endNotes := func() {
		if len(notes) > 0 {
			parts, notes = append(parts, b.fragment("notes", joinHTML(notes))), nil
		}
	}
	for _, block := range s.Blocks {
		switch {
		case b.moved[block.Note]:
			moved++
		case block.Note != nil && b.anchors == nil:
			notes = append(notes, b.rowList([]*catalog.Change{b.ChangeOf(block.Note)}))
		case block.Note != nil:
			notes = append(notes, b.renderNote(block.Note, b.anchors[block.Note], true))
		case block.Prose != nil:
			endNotes()
			parts = append(parts, b.fragment("prose", b.prose(block.Prose.Body, b.release, s)))
		case block.Dependencies != nil:
			endNotes()
			parts = append(parts, b.dependencies(block.Dependencies))
		case !b.lifted[block.Section]:
			endNotes()
			parts = append(parts, b.section(block.Section, level, ""))
		}
	}
	endNotes()
	return joinHTML(parts), moved
}

func (p *productPages) dependencies(list []*changelog.Dependency) template.HTML {
	views := make([]DependencyView, len(list))
	for i, d := range list {
		views[i] = DependencyView{
			Module:   Link{URL: p.href(p.moduleURLs[strings.ToLower(d.Module)]), Text: d.Module},
			Versions: versionsLink(d),
		}
	}
	return p.fragment("dependencies", views)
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
