package parser

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/format/heading"
	"changesite/internal/text/markdown"
)

// writtenDate is a release's date, until the document's other dates are known.
type writtenDate struct {
	heading.Date
	at      changelog.Origin
	release *changelog.Release
	title   string // the release's heading
}

// maxByline is how many lines under a heading may say who released it and when.
const maxByline = 3

// bylineOf returns the first lines of the paragraph under a release's heading.
func bylineOf(lines []markdown.Line) []markdown.Line {
	start := slices.IndexFunc(lines, hasText)
	if start < 0 {
		return nil
	}
	end, limit := start+1, min(len(lines), start+maxByline)
	for lines[start].Kind == markdown.BlockStart && end < limit && hasText(lines[end]) && lines[end].Kind == markdown.Continuation {
		end++
	}
	return lines[start:end]
}

// readDate takes the date from the heading, or else from a line just under it.
func (r *releaseReader) readDate(h candidate, byline []markdown.Line) {
	if h.Version.IsUnreleased() {
		return
	}
	date := writtenDate{h.Date, r.release.Origin, r.release, h.Text}
	r.release.Month = h.Month
	isBlank := func(l markdown.Line) bool { return heading.IsBlankDateLine(l.Text) }
	if h.BlankDate || date.Text == "" && slices.ContainsFunc(byline, isBlank) {
		r.blankDated = append(r.blankDated, r.release)
	}
	for _, l := range byline {
		if date.Text != "" {
			break
		}
		if under, ok := heading.ReadDateLine(l.Text); ok {
			date.Date, date.at, r.dateLine = under, r.origin(l), l.Number
		} else if month, ok := heading.ReadMonthLine(l.Text); ok {
			r.release.Month = month
		}
	}
	if date.Text != "" {
		r.dates = append(r.dates, date)
	}
}

// settleDates dates the releases. 03/04/2024 is read only if the document's
// other dates agree on which of day and month comes first.
func (f *documentReader) settleDates() {
	var order heading.Order
	for _, date := range f.dates {
		order |= date.Order
	}
	for _, date := range f.dates {
		if date.release.Date = date.In(order); !date.release.Date.IsZero() {
			continue
		}
		problem := "is not a real date"
		if date.Ambiguous {
			problem = "can be read in more than one way"
		} else if date.Foreign {
			problem = "has an unknown month"
		}
		date.release.Heading = date.title
		f.warn(date.at.Position(), "Write it as year-month-day, or give it under `dates` in the config.",
			"the date %s %s, so %s has none", date.Text, problem, date.release.Version)
	}
}

// settleBlankDates makes a draft of each release whose date is a placeholder.
// Below a release that has a date, the day was only forgotten.
func (f *documentReader) settleBlankDates() {
	if len(f.blankDated) == 0 {
		return
	}
	var newest version.Version
	for _, date := range f.dates {
		if version.Compare(date.release.Version, newest) > 0 {
			newest = date.release.Version
		}
	}
	for _, release := range f.blankDated {
		release.Draft = release.Draft || version.Compare(release.Version, newest) > 0
	}
}
