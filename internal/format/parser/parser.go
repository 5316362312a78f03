// Package parser reads changelogs in Markdown, and those that other formats
// have translated into it.
//
// There is one reader for every convention. It cuts a document into releases, a
// release into sections, and a section into notes and prose, and each step is
// guided by a small table of rules. Every line that a person would see ends up
// in exactly one block.
package parser

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/heading"
	"changesite/internal/text/markdown"
)

// Format is that of every file that no other format claims.
var Format = format.Format{Claims: func(_, _ string) bool { return true }, Read: Read}

// Read reads a document whose text is Markdown.
func Read(doc format.Document, context *format.Context) format.Contents {
	if err := markdown.CheckLimits(diag.Position{File: doc.File.Name, Line: 1}, doc.Text); err != nil {
		return format.Contents{Problems: atOrigins(doc, *err)}
	}
	lines, problems := markdown.Lines(doc.File.Name, doc.Text)
	if problems = atOrigins(doc, problems...); problems.Err() != nil {
		return format.Contents{Problems: problems}
	}
	contents := ReadLines(doc, context, lines)
	if len(contents.Listings) > 0 {
		contents.Problems = append(contents.Problems, problems...)
	}
	return contents
}

// atOrigins moves problems from the lines of a translation to those that were written.
func atOrigins(doc format.Document, problems ...diag.Problem) diag.List {
	for i, p := range problems {
		problems[i].Position = doc.Origin(p.Line).Position()
	}
	return problems
}

// ReadLines reads lines in place of the document's text. It is for a format
// that makes its own lines, and has held them to the limits of Markdown.
func ReadLines(doc format.Document, context *format.Context, lines []markdown.Line) format.Contents {
	f := documentReader{doc: doc, Context: context, meaningOf: collect.Memo(meaningOf), stated: map[creditPlace]int{}}
	f.footnotes = markdown.TakeFootnotes(lines)
	var candidates []candidate
	if doc.Extent == format.WholeChangelog {
		candidates, lines = findCandidates(lines)
	}
	if problems := f.checkHeadingCount(lines, candidates); problems != nil {
		return format.Contents{Problems: problems}
	}
	switch headings := chooseReleases(candidates, lines); {
	case doc.Extent != format.WholeChangelog:
		f.readOneRelease(lines)
	case len(headings) == 0:
		f.readHeadless(lines)
	default:
		twins := f.readReleases(headings, lines)
		f.checkReading(headings, lines)
		f.settleYanked()
		f.Listings = append(f.Listings, twins...)
	}
	f.settleDates()
	f.settleBlankDates()
	f.settleNumbers()
	f.creditLinkedPRs()
	return f.Contents
}

// documentReader holds what the releases of one document share.
type documentReader struct {
	*format.Context
	format.Contents
	doc format.Document

	anchors    markdown.Anchors
	footnotes  *markdown.Footnotes
	meaningOf  func(title string) meaning
	stated     map[creditPlace]int // the text of each link that leads to another PR than it names
	dates      []writtenDate
	blankDated []*changelog.Release // those with a placeholder for a date

	// Room for the lines of one section, and for those of its prose:
	scratch      []line
	proseScratch []markdown.Line
}

func (f *documentReader) warn(at diag.Position, hint, message string, args ...any) {
	f.Problems = append(f.Problems, diag.Warningf(at, message, args...).WithHint("%s", hint))
}

func (f *documentReader) origin(line markdown.Line) changelog.Origin {
	return f.doc.Origin(line.Number)
}

// readReleases lists a release for each heading, and returns those of the headings' other versions.
func (f *documentReader) readReleases(headings []candidate, lines []markdown.Line) (twins []format.Listing) {
	f.readPreface(lines[:headings[0].index])
	siblings := siblingsIn(headings)
	f.ProjectName = projectName(headings, siblings)
	versions := versionsOf(headings)
	headed := map[string]bool{}
	for _, v := range versions {
		headed[v.Key()] = true
	}
	predecessor := predecessorStart(headings)
	for i, h := range headings {
		h.Version = versions[i]
		under := lines[h.index+1:]
		if i+1 < len(headings) {
			under = dropGatheringTitles(lines[h.index+1:headings[i+1].index], headings[i+1])
		}
		listing := format.Listing{Release: f.readRelease(h, lines[h.index], under)}
		switch {
		case h.IsPackage():
			listing.Package = h.Name
		case siblings[h.Name]:
			listing.Package, listing.Apart = h.Name, true
		case i >= predecessor:
			listing.Package, listing.Apart = headings[predecessor].Name, true
		}
		f.Listings = append(f.Listings, listing)
		twins = append(twins, f.readCompanions(h, lines[h.index], under, siblings)...)
		for _, h.Version = range h.OtherVersions() {
			if !headed[h.Version.Key()] {
				headed[h.Version.Key()] = true
				twins = append(twins, f.readTwin(h, lines[h.index], under, listing))
			}
		}
	}
	return twins
}

// projectName returns the name in the newest heading that is the project's own.
func projectName(headings []candidate, siblings map[string]bool) string {
	for i, h := range headings {
		if !siblings[h.Name] && (i > 0 || !h.Version.IsUnreleased()) {
			return h.Name
		}
	}
	return headings[0].Name
}

// readTwin reads a release again for the second version in a heading such as "4.3.1 and 3.12.2".
func (f *documentReader) readTwin(h candidate, at markdown.Line, under []markdown.Line, first format.Listing) format.Listing {
	problems, anchors := f.Problems, f.anchors
	f.anchors = nil
	twin := format.Listing{Release: f.readRelease(h, at, under), Package: first.Package, Apart: first.Apart}
	f.Problems, f.anchors = problems, anchors
	return twin
}

const maxHeadings = 10_000

// checkHeadingCount also counts the plain lines that head releases.
func (f *documentReader) checkHeadingCount(lines []markdown.Line, releases []candidate) diag.List {
	count := 0
	for i, l := range lines {
		if len(releases) > 0 && releases[0].index == i {
			releases = releases[1:]
		} else if l.Kind != markdown.Heading {
			continue
		}
		if count++; count > maxHeadings {
			return diag.List{diag.Errorf(f.origin(l).Position(), "the file is over the limit of %d headings", maxHeadings).
				WithHint("Split it into several files.")}
		}
	}
	return nil
}

// readPreface keeps the text before the first release, unless it is only a title.
func (f *documentReader) readPreface(lines []markdown.Line) {
	if slices.ContainsFunc(lines, func(l markdown.Line) bool { return l.Kind == markdown.BlockStart || l.Kind == markdown.Item }) {
		f.Preface = markdown.Parse(f.footnotes.AddTo(proseText(lines), lines[0].Number))
	}
}

// readHeadless reads a document with no version heading as one release, if
// something else names its version.
func (f *documentReader) readHeadless(lines []markdown.Line) {
	switch {
	case !slices.ContainsFunc(lines, func(l markdown.Line) bool { return hasText(l) && l.Kind != markdown.Heading }):
		f.Reject("the file has no release and no notes", "Add a heading such as `## 1.0.0` with its notes.")
	case f.doc.Head.Version.IsZero():
		f.Reject("found no release: no heading names a version",
			"Add a heading such as `## 1.0.0`, or name the version with --release or with `release` in the config.")
	default:
		f.readOneRelease(lines)
	}
}

// readOneRelease reads all lines as the release that doc.Head names.
func (f *documentReader) readOneRelease(lines []markdown.Line) {
	head := f.doc.Head
	h, at := candidate{Heading: heading.Heading{Version: head.Version}}, markdown.Line{Number: 1}
	// The text of a release page often opens with the release's heading.
	if i := slices.IndexFunc(lines, hasText); i >= 0 && lines[i].Kind == markdown.Heading {
		if own, ok := heading.Read(lines[i].Text); ok && version.Compare(own.Version, head.Version) == 0 {
			own.Version = head.Version
			h.Heading, at, lines = own, lines[i], lines[i+1:]
		}
	}
	f.Listings = append(f.Listings, head.List(f.readRelease(h, at, lines)))
}
