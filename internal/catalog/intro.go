package catalog

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/format/phrase"
)

// MinProseWords tells a sentence from a label such as "Documentation & Examples".
const MinProseWords = 6

// These match the words of a heading.
var (
	highlightsTitle = regexp.MustCompile(`^(?:(?:(?:release|key|major|main|feature) )?(?:highlights?|themes)(?: .*)?|` +
		`notable(?: changes)?|tl ?dr)$`)
	introTitle   = regexp.MustCompile(`^(?:introduction(?: to .*)?|overview|(?:release )?summary|prelude|.* themes)$`)
	upgradeTitle = regexp.MustCompile(`^(?:(?:how to )?(?:upgrad|migrat)(?:e|ing|ion)(?: (?:guide|notes?|instructions|steps)|` +
		` (?:from|to) .*)?|` +
		`important(?: notes?| notice)?)$`)
)

func titleWords(s *changelog.Section) string {
	if s.Title == nil {
		return ""
	}
	return changelog.Words(s.Name())
}

// Intro returns what the author of a release's notes wants read first, or nil: the prose before the
// first note, that of sections such as "Highlights" and "Upgrading", and any that tells of a break. No list of changes has it.
// The result is a copy of the release's body without all else.
func Intro(release *changelog.Release) *changelog.Section {
	if !release.PostIsNotes() {
		return (&introReader{}).read(release.Body, false)
	}
	// A post is prose throughout. Its introduction is what stands before its
	// first heading, what it says of upgrading, and that of the changelog below it.
	intro := *release.Body
	intro.Blocks = nil
	for _, block := range release.Body.Blocks {
		if s := block.Section; s != nil && !s.Label {
			inPost := s.File == release.Announcement.File
			if block.Section = (&introReader{pastNote: inPost, inPost: inPost}).enter(s, false); block.Section == nil {
				continue
			}
		}
		if block.Prose == nil || !IsByline(block.Prose) {
			intro.Blocks = append(intro.Blocks, block)
		}
	}
	if intro.Blocks == nil {
		return nil
	}
	return &intro
}

type introReader struct{ pastNote, inPost bool }

// read returns the part of a section that is introduction. In a marked one, all prose is.
func (r *introReader) read(s *changelog.Section, marked bool) *changelog.Section {
	var kept []changelog.Block
	for i, block := range s.Blocks {
		switch {
		case block.Note != nil:
			r.pastNote = true
		case block.Section != nil:
			if inner := r.enter(block.Section, marked); inner != nil {
				kept = append(kept, changelog.Block{Section: inner})
			}
		case block.Prose != nil && r.takes(block.Prose, marked) && !IsByline(block.Prose) && !onlyLeadsToList(s.Blocks[i:]):
			kept = append(kept, block)
		}
	}
	if kept == nil {
		return nil
	}
	part := *s
	part.Blocks = kept
	return &part
}

// takes reports whether prose is introduction by its place, or because it warns of a break that no note may have.
func (r *introReader) takes(prose *changelog.Prose, marked bool) bool {
	return marked || !r.pastNote || !r.inPost && phrase.TellsOfBreak(prose.Text)
}

func (r *introReader) enter(s *changelog.Section, marked bool) *changelog.Section {
	if s.Role.IsInventory() || s.Role == changelog.RoleKnownIssues || s.Role == changelog.RoleAdvisory {
		return nil // an upgrade shows each of these in its own place
	}
	// Most sections are only notes, and their titles need no look.
	if !slices.ContainsFunc(s.Blocks, func(b changelog.Block) bool { return b.Note == nil }) {
		r.pastNote = r.pastNote || len(s.Blocks) > 0
		return nil
	}
	title := titleWords(s)
	marked = marked || s.Role == changelog.RoleAction || upgradeTitle.MatchString(title) ||
		!r.inPost && (highlightsTitle.MatchString(title) || introTitle.MatchString(title))
	if s.Role == changelog.RoleProse && !marked {
		return nil // such as thanks, or a table of contents
	}
	return r.read(s, marked)
}

// onlyLeadsToList is true of prose such as "The changes are:".
func onlyLeadsToList(blocks []changelog.Block) bool {
	text := blocks[0].Prose.Body.Plain
	return len(blocks) > 1 && blocks[1].Prose == nil && strings.HasSuffix(text, ":") && strings.Count(text, " ") < MinProseWords-1
}

var (
	bylineWords = strings.Fields("released release date on in at by published the of th st nd rd full changelog change log changes diff " +
		"since from compare commits see all documentation docs examples download downloads source code v none no n a tbd unreleased " +
		"jan january feb february mar march apr april may jun june jul july aug august sep sept september oct october " +
		"nov november dec december mon monday tue tuesday wed wednesday thu thursday fri friday sat saturday sun sunday utc")
	addressOrNumber = regexp.MustCompile(`https?://\S+|\bv?\d[\w.+-]*`)
)

// IsByline reports whether prose only dates a release or links to its commits, as "Released 2025-05-13" does.
func IsByline(prose *changelog.Prose) bool {
	const longest = 200
	plain := prose.Body.Plain
	if len(plain) > longest || plain == "" { // without words, it is a picture
		return false
	}
	words := strings.Fields(changelog.Words(addressOrNumber.ReplaceAllString(plain, " ")))
	return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(bylineWords, word) })
}

// notableChanges returns the changes that an author lists under a heading such as "Notable changes", apart from the release's others.
func (c *Catalog) notableChanges() map[*Change]bool {
	notable := map[*Change]bool{}
	isHighlights := collect.Memo(func(name string) bool { return highlightsTitle.MatchString(changelog.Words(name)) }) // most names recur
	for _, release := range c.Releases {
		marked := map[*changelog.Section]bool{}
		for section := range release.Body.All() {
			if marked[section.Parent] || section.Title != nil && isHighlights(section.Name()) {
				marked[section] = true
			}
		}
		if len(marked) == 0 || !slices.ContainsFunc(release.Notes, func(n *changelog.Note) bool { return !marked[n.Section] }) {
			continue
		}
		for _, note := range release.Notes {
			if marked[note.Section] {
				notable[c.ChangeOf(note)] = true
			}
		}
	}
	return notable
}
