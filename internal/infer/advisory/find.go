package advisory

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/infer/dedupe"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// finder looks for advisories in a product. Releases repeat them, so it reads each text once.
type finder struct {
	read           func(passage) []finding
	sectionDetails func(text string) details
	tellsOfFix     func(*markdown.Text) bool
	product        *changelog.Product
}

// inChange returns what a change's notes say. A note that names no id, such as
// a backport in fewer words, gets the findings of the first note that names one.
func (r finder) inChange(change *dedupe.Change) []finding {
	var findings, first []finding
	var silent []*changelog.Note
	for _, member := range change.Members {
		found := r.inText(member.Body, StatementOf(member.Note, changelog.Mentions))
		if len(found) == 0 {
			silent = append(silent, member.Note)
		} else if first == nil {
			first = found
		}
		findings = append(findings, found...)
	}
	if first == nil {
		if !slices.ContainsFunc(silent, r.isSecurityNote) {
			return nil
		}
		first = []finding{{key: change, details: detailsOfNote(change.Main.Body.Plain)}}
		first[0].Claim = changelog.Fixes
	}
	for _, note := range append(silent, change.Shared...) {
		if len(note.CVEs) > 0 {
			continue // it bundles several fixes, and names its own
		}
		for _, f := range first {
			f.Release, f.Section, f.Note = note.Release, note.Section, note
			findings = append(findings, f)
		}
	}
	return findings
}

// StatementOf returns a claim that a note makes.
func StatementOf(note *changelog.Note, claim changelog.Claim) changelog.Statement {
	return changelog.Statement{Release: note.Release, Section: note.Section, Note: note, Claim: claim}
}

// isListedAsSecurity reports whether a note stands among security fixes. A heading
// such as "Security, Authentication" is a topic, and has features too.
func isListedAsSecurity(note *changelog.Note) bool {
	return isSecuritySection(note.Section) || slices.Contains(note.Kinds, changelog.KindSecurity) && !isAboutSecurity(note.Section.Name())
}

func isSecuritySection(section *changelog.Section) bool {
	return section.Role == changelog.RoleAdvisory ||
		section.Role.ListsNotes() && isAboutSecurity(section.Name()) && securityTitle.Match(english.Sentences(section.Name())...)
}

// isSecurityNote reports whether a note without an id is an advisory.
func (r finder) isSecurityNote(note *changelog.Note) bool {
	text := note.Body.Plain
	return (isListedAsSecurity(note) || r.tellsOfFix(note.Body)) &&
		note.Section.Role != changelog.RoleKnownIssues && !headsAdvisory(note.Section) && !isRevert(text) && !isPlaceholder(text)
}

// headsAdvisory reports whether the title of a section, or of one above it, has an id.
func headsAdvisory(section *changelog.Section) bool {
	for s := section; s != nil; s = s.Parent {
		for range changelog.AdvisoryIDs(s.Name()) {
			return true
		}
	}
	return false
}

// inSection returns what the headings and the prose of a section and those below it say.
func (r finder) inSection(release *changelog.Release, section *changelog.Section) []finding {
	if section.Role.IsInventory() {
		return nil
	}
	at := changelog.Statement{Release: release, Section: section}
	if findings := r.inHeading(at); len(findings) > 0 {
		for _, block := range section.Blocks {
			if inner := block.Section; inner != nil {
				findings = append(findings, r.inHeading(changelog.Statement{Release: release, Section: inner})...)
			}
		}
		return findings
	}
	var findings []finding
	for _, block := range section.Blocks {
		switch {
		case block.Prose != nil:
			findings = append(findings, r.inText(block.Prose.Body, at)...)
		case block.Section != nil:
			findings = append(findings, r.inSection(release, block.Section)...)
		}
	}
	if len(findings) == 0 && isSecuritySection(section) && !hasNotes(section) {
		return findUnnamed(at)
	}
	return findings
}

func hasNotes(section *changelog.Section) bool {
	for s := range section.All() {
		if slices.ContainsFunc(s.Blocks, func(b changelog.Block) bool { return b.Note != nil }) {
			return true
		}
	}
	return false
}

// findUnnamed makes an advisory without an id from a security section that has only prose.
func findUnnamed(at changelog.Statement) []finding {
	text := textOf(at.Section)
	if saysNothing(text) || isPlaceholder(text) {
		return nil
	}
	at.Claim = changelog.Fixes
	// Two announcements may differ only in where they link to.
	f := finding{Statement: at, key: text + linksOf(at.Section), details: detailsOfSection(text)}
	if f.title = at.Section.Name(); len(strings.Fields(f.title)) <= 3 { // such a title only says "security"
		f.title = detailsOfNote(text).title
	}
	return []finding{f}
}

func linksOf(section *changelog.Section) string {
	var links []string
	for _, block := range section.Blocks {
		if block.Prose != nil {
			links = append(links, block.Prose.Body.Refs(markdown.RefLink)...)
		}
	}
	return strings.Join(links, " ")
}

// findAnnounced makes an advisory from a release's introduction, if that announces a security fix.
func findAnnounced(release *changelog.Release) []finding {
	for _, block := range release.Body.Blocks {
		if block.Prose == nil {
			continue
		}
		for paragraph := range strings.Lines(block.Prose.Body.Plain) {
			if announcesFix(paragraph) {
				at := changelog.Statement{Release: release, Section: release.Body, Claim: changelog.Fixes}
				return []finding{{Statement: at, key: release, details: detailsOfNote(paragraph)}}
			}
		}
	}
	return nil
}

// inHeading returns the advisories that a section's title names.
func (r finder) inHeading(at changelog.Statement) []finding {
	if at.Section.Title == nil {
		return nil
	}
	findings := r.inText(at.Section.Title, at)
	if len(findings) == 0 {
		return nil
	}
	body := textOf(at.Section)
	stated := r.sectionDetails(at.Section.Name() + "\n" + body)
	stated.title = titleOf(at.Section.Name())
	for i := range findings {
		findings[i].heading, findings[i].details = true, stated
		findings[i].denied = len(stated.affected)+len(stated.fixed) == 0 && bodyDenies(body, findings[i].id, r.product)
	}
	return findings
}

// textOf returns all that stands under a heading, as plain text.
func textOf(section *changelog.Section) string {
	var lines []string
	for _, block := range section.Blocks {
		switch {
		case block.Prose != nil:
			lines = append(lines, block.Prose.Body.Plain)
		case block.Note != nil:
			lines = append(lines, block.Note.Body.Plain)
		case block.Section != nil:
			lines = append(lines, block.Section.Name(), textOf(block.Section))
		}
	}
	return strings.Join(lines, "\n")
}

// inText returns a finding for each id that a text names or links to.
func (r finder) inText(text *markdown.Text, at changelog.Statement) []finding {
	if len(mentionsIn(text)) == 0 {
		return nil
	}
	listed := text == at.Section.Title || isSecuritySection(at.Section) || at.Note != nil && isListedAsSecurity(at.Note)
	findings := slices.Clone(r.read(passage{text, listed, at.Note != nil, at.Section.Role == changelog.RoleKnownIssues}))
	for i := range findings {
		findings[i].Release, findings[i].Section, findings[i].Note = at.Release, at.Section, at.Note
	}
	return findings
}

// passage is a text, with the facts about its place that affect how it is read.
type passage struct {
	text                     *markdown.Text
	listed, note, knownIssue bool
}

// readPassage returns the findings in a text. The caller adds their release, section and note.
func readPassage(p passage, product *changelog.Product) []finding {
	mentions := mentionsIn(p.text)
	r := newReading(p, mentions, product)
	var findings []finding
	place := map[string]int{}
	for _, m := range mentions {
		f := finding{id: m.id, alias: m.alias, details: r.detailsOf(m, len(mentions) == 1)}
		if !p.knownIssue {
			f.Claim = r.claimOf(m)
			f.supersedes = f.Claim == changelog.Fixes && len(mentions) == 1 && r.fixesAgain
		}
		i, repeated := place[m.id]
		switch {
		case !repeated:
			place[m.id], findings = len(findings), append(findings, f)
		case findings[i].Claim == changelog.Mentions && (f.Claim != changelog.Mentions || r.isLabel(m)): // a label has the title
			f.withdraws = findings[i].withdraws
			findings[i] = f
		}
		if r.withdraws(m, len(mentions) == 1) {
			findings[place[m.id]].withdraws = true
		}
	}
	return findings
}
