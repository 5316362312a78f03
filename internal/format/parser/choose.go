package parser

import (
	"slices"
	"strings"

	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/format/heading"
	"changesite/internal/text/markdown"
)

// candidate is a heading that may begin a release, with its place in the document.
type candidate struct {
	heading.Heading
	index int // in the document's lines
	level int
	above [labelLevel + 1]int // for each level, the index of the last heading above that level
}

// parent returns the index of the heading that h is under.
func (h *candidate) parent() int { return h.above[h.level] }

// chooseReleases returns the headings that begin releases. What a heading says
// counts first. Its level and the habits of the file settle the doubtful ones,
// such as "Kubernetes 1.11 Release Notes" or "OpenSSL 3.0" inside a release.
func chooseReleases(candidates []candidate, lines []markdown.Line) []candidate {
	candidates = settleNumbering(withoutDatelines(candidates, lines))
	usual := habitsOf(candidates)
	var chosen []candidate
	for i, h := range candidates {
		var current *candidate
		if len(chosen) > 0 {
			current = &chosen[len(chosen)-1]
		}
		if usual.accepts(h, current) && !isSeriesTitle(h, candidates[i+1:], lines) {
			chosen = append(chosen, h)
		}
	}
	if chosen = withoutPointers(chosen, lines); len(chosen) == 0 {
		return nil
	}
	return withWorkInProgress(chosen, lines)
}

// withoutDatelines leaves out each heading that only dates the version just above it.
func withoutDatelines(candidates []candidate, lines []markdown.Line) (kept []candidate) {
	for i, h := range candidates {
		datesAbove := i > 0 && h.DateOnly && !h.SaysMore() && !candidates[i-1].DateOnly && h.parent() == candidates[i-1].index &&
			!slices.ContainsFunc(lines[h.parent()+1:h.index], hasText)
		if !datesAbove || i+1 < len(candidates) && candidates[i+1].DateOnly {
			kept = append(kept, h)
		}
	}
	return kept
}

// settleNumbering decides whether releases go by numbers or by dates. Among
// dates, the number in "2024-06-01: Python 3.12" is part of a title.
func settleNumbering(candidates []candidate) []candidate {
	dates, named, bare := 0, 0, 0
	for _, h := range candidates {
		switch {
		case h.DateOnly:
			dates++
		case h.Version.IsUnreleased():
		case h.Name == "":
			bare++
		case !h.BareNumber:
			named++
		}
	}
	if bare > 0 || named > dates {
		return slices.DeleteFunc(candidates, func(h candidate) bool { return h.DateOnly })
	}
	var order heading.Order
	for _, h := range candidates {
		order |= h.Date.Order
	}
	for i := range candidates {
		h := &candidates[i]
		h.Date.Day = h.Date.In(order)
		h.TakeDateForVersion()
	}
	return slices.DeleteFunc(candidates, func(h candidate) bool { return h.Version.IsZero() })
}

// findCandidates returns what may begin a release, and the lines that it is
// among. It stops one past maxHeadings.
func findCandidates(lines []markdown.Line) ([]candidate, []markdown.Line) {
	candidates := candidatesAmong(lines, markdown.Heading)
	if slices.ContainsFunc(candidates, func(h candidate) bool { return !h.BareNumber }) {
		if promoted := promoteOlderReleases(candidates[len(candidates)-1], lines); promoted != nil {
			return candidatesAmong(promoted, markdown.Heading), promoted
		}
		return candidates, lines
	}
	// Plain-text changelogs put the version on a line of its own.
	if candidates = candidatesAmong(lines, markdown.BlockStart); len(candidates) > 0 {
		return candidates, lines
	}
	if promoted := promoteBullets(lines); promoted != nil {
		return candidatesAmong(promoted, markdown.Heading), promoted
	}
	return nil, lines
}

// standsAlone reports whether h is clearly a release, even on a line that is no heading.
func (h *candidate) standsAlone() bool {
	return !h.Wordy && (h.Name == "" || h.Date.Text != "") && (!h.DateOnly || !h.SaysMore())
}

func candidatesAmong(lines []markdown.Line, kind markdown.LineKind) []candidate {
	var candidates []candidate
	rejected := map[string]bool{} // most headings recur in every release
	var above [labelLevel + 1]int
	for i, line := range lines {
		if line.Kind != kind || line.Code {
			continue
		}
		for deeper := line.Level + 1; deeper < len(above); deeper++ {
			above[deeper] = i
		}
		if rejected[line.Text] || len(candidates) > maxHeadings {
			continue
		}
		read, ok := heading.Read(line.Text)
		if h := (candidate{read, i, line.Level, above}); ok && (kind == markdown.Heading || h.standsAlone()) {
			candidates = append(candidates, h)
		} else {
			rejected[line.Text] = true
		}
	}
	return candidates
}

// habits is how most of a file's version headings are written.
type habits struct {
	name  string // in lower case
	level int
}

func habitsOf(candidates []candidate) habits {
	// A heading weighs more if it is dated, and much less if it is nested deep.
	names, levels := map[string]int{}, map[int]int{}
	for _, h := range candidates {
		weight := 1 << (2 * (6 - h.level))
		if h.Date.Text != "" {
			weight *= 16
		}
		if h.Name == "" && !h.Wordy {
			weight *= 2
		}
		if !h.Version.IsUnreleased() && !h.BareNumber {
			names[strings.ToLower(h.Name)] += weight
			levels[h.level] += weight
		}
	}
	return habits{name: collect.Commonest(names), level: collect.Commonest(levels)}
}

func (usual habits) accepts(h candidate, current *candidate) bool {
	dated := h.Date.Text != ""
	deeper := current != nil && h.level > current.level
	usualName, usualLevel := strings.EqualFold(h.Name, usual.name), h.level == usual.level
	switch {
	case h.Version.IsUnreleased():
		return !deeper
	case h.BareNumber:
		return usualLevel && usualName
	case deeper:
		return h.breaksOutOf(current, usualName)
	case h.Wordy:
		return usualLevel && (dated || usualName)
	}
	return h.Name == "" || usualName || dated || usualLevel && (h.IsPackage() || h.precedes(current))
}

// breaksOutOf reports whether h is a release, though its level puts it inside
// current. Without a date, it must not be under one of its sections.
func (h *candidate) breaksOutOf(current *candidate, hasUsualName bool) bool {
	// Old releases may be bare versions, from before a tool wrote the headings.
	isEarlier := h.Version.Major() == current.Version.Major() && version.Compare(h.Version, current.Version) < 0
	if h.Wordy || !hasUsualName && (h.Name != "" || h.Date.Text == "" && !isEarlier) {
		return false
	}
	if version.Compare(h.Version, current.Version) == 0 {
		return false // a title inside the release
	}
	return h.Date.Text != "" || !h.isUnderSectionOf(current) && h.Version.Depth() >= min(current.Version.Depth(), 3)
}

func (h *candidate) isUnderSectionOf(current *candidate) bool {
	// A heading such as "Older versions" ends current, and gathers the releases before it.
	isGathered := h.above[current.level+1] > current.index && version.Compare(h.Version, current.Version) < 0
	return h.parent() > current.index && !isGathered
}

// precedes reports whether h has a full version a little older than current,
// as the next release of a file would. Under the same name, it may be of any older major version.
func (h *candidate) precedes(current *candidate) bool {
	return current != nil && h.Version.Depth() >= 3 && version.Compare(h.Version, current.Version) < 0 &&
		(h.Version.Major() == current.Version.Major() || strings.EqualFold(h.Name, current.Name))
}

// isSeriesTitle reports whether h, such as "1.2" or "v2", only gathers the releases below it.
func isSeriesTitle(h candidate, later []candidate, lines []markdown.Line) bool {
	if len(later) == 0 || h.Version.Depth() > 2 || h.Version.IsUnreleased() || h.Date.Text != "" {
		return false
	}
	next := later[0]
	return next.level > h.level && next.Version.Depth() > h.Version.Depth() && !next.Wordy &&
		strings.HasPrefix(strings.TrimLeft(next.Version.String(), "vV"), strings.TrimLeft(h.Version.String(), "vV")+".") &&
		!slices.ContainsFunc(lines[h.index+1:next.index], isItem)
}
