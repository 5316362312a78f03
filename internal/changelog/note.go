package changelog

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/markdown"
)

// readNote makes a note of a bullet's lines, or returns nil for an empty bullet.
func (r *releaseReader) readNote(lines []line) *Note {
	c := takeCredits(lines, r.repository)
	text, lead := cutLeadingCredit(noteText(lines), r.repository)
	lead.add(c)
	if text == "" && lead.isEmpty() {
		return nil
	}
	note := &Note{Origin: r.origin(lines[0].Line), PRs: lead.prs, Authors: lead.authors, Links: lead.links, SIGs: lead.sigs}
	text, note.Tag = cutKindTag(text, r.kinds)
	note.setText(text, r.texts.get(text))
	return note
}

// takeCredits decides which of the lines' credits are the note's own, and puts
// the others back into their lines.
func takeCredits(lines []line, repository Repository) credit {
	own := hasRegularCredit
	if !slices.ContainsFunc(lines, hasRegularCredit) {
		if c, ok := takeInnerCredit(lines, repository); ok {
			return c
		}
		number := looseCreditLine(lines)
		own = func(l line) bool { return l.Number == number }
	}
	var c credit
	for i := range lines {
		if own(lines[i]) || len(lines[i].credit.sigs) > 0 && !hasPR(lines[i]) {
			c.add(lines[i].credit)
		} else {
			lines[i].bare = lines[i].Text
		}
	}
	return c
}

// looseCreditLine returns the number of the line whose credit counts when none
// is regular: the first outside the sub-bullets, or else the only one of all.
func looseCreditLine(lines []line) int {
	var inSubBullets []int
	nested := false
	for i, l := range lines {
		nested = i > 0 && (l.Kind == markdown.Item || nested && !lines[i-1].IsBlank())
		endsText := i == 0 || i == len(lines)-1 || lines[i+1].IsBlank() || lines[i+1].Kind == markdown.Item
		switch {
		case l.credit.isEmpty() || !endsText:
		case nested:
			inSubBullets = append(inSubBullets, l.Number)
		default:
			return l.Number
		}
	}
	if len(inSubBullets) == 1 {
		return inSubBullets[0]
	}
	return 0
}

// takeInnerCredit cuts a regular credit that more text follows on its line.
func takeInnerCredit(lines []line, repository Repository) (credit, bool) {
	for i, l := range lines {
		for from, tries := 0, 0; !l.Code && tries < 10; tries++ {
			offset := strings.Index(l.Text[from:], "))")
			if offset < 0 {
				break
			}
			from += offset + len("))")
			if rest, c := cutCredit(l.Text[:from], repository); c.isRegular() {
				for j := range lines {
					lines[j].bare = lines[j].Text
				}
				lines[i].bare = rest + l.Text[from:]
				return c, true
			}
		}
	}
	return credit{}, false
}

// setText gives the note its text, and all that follows from the text.
func (n *Note) setText(text string, body *markdown.Text) {
	n.Text, n.Body = text, body
	n.CVEs = FindCVEs(n.Body.Plain)
	n.ActionRequired = n.ActionRequired || requiresAction(text)
}

var cveID = regexp.MustCompile(`(?i)\bCVE-\d{4}-\d{4,9}\b`)

// FindCVEs returns the CVE ids in text, in upper case, once each.
func FindCVEs(text string) []string {
	if !strings.Contains(text, "CVE-") && !strings.Contains(text, "cve-") {
		return nil
	}
	var ids []string
	seen := map[string]bool{}
	for _, id := range cveID.FindAllString(text, -1) {
		if id = strings.ToUpper(id); !seen[id] {
			ids, seen[id] = append(ids, id), true
		}
	}
	return ids
}

var (
	actionMarker   = regexp.MustCompile(`(?i)(\b(?:no|not|see)\b[\w ]{0,16})?action[ _-]required`)
	breakingMarker = regexp.MustCompile(`(?:^|[^-\w])BREAKING\b|(?i:(?:^|\n|\*\*|\[)breaking(?: changes?)?(?::|!|\*\*|\]))|\(SEMVER-MAJOR\)|^[a-z]+(?:\([^()]*\))?!: `)
)

// requiresAction reports whether text has a marker such as "ACTION REQUIRED" or
// "**Breaking:**". "No action required" is none.
func requiresAction(text string) bool {
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
	}
	if has("quired", "QUIRED") && has("ction ", "ction-", "ction_", "CTION") {
		for _, match := range actionMarker.FindAllStringSubmatch(text, -1) {
			if match[1] == "" {
				return true
			}
		}
	}
	return has("Breaking", "breaking", "BREAKING", "SEMVER-MAJOR", "!: ") && breakingMarker.MatchString(text)
}
