package changelog

import (
	"slices"

	"changesite/internal/diag"
	"changesite/internal/markdown"
)

var pendingLine = whole(`unreleased|not yet released|(release )?date tb[acd]`)

// releaseReader reads one release of a file.
type releaseReader struct {
	*fileReader
	release   *Release
	generated bool // by krel, whose credits always end their notes

	kindSections map[place]*Section
}

// readRelease reads the lines under a release's heading.
func (f *fileReader) readRelease(h heading, at markdown.Line, lines []markdown.Line) *Release {
	release := &Release{Origin: f.origin(at), Version: h.version, Link: h.link, Body: &Section{Origin: f.origin(at)}}
	remark := phrase(h.remark)
	release.Yanked, release.Draft = yankedRemark.MatchString(remark), pendingRemark.MatchString(remark)
	if h.saysMore() {
		release.Heading = h.text
	}
	if h.text != "" {
		release.Anchor = f.anchors.Add(h.text)
	}
	r := releaseReader{fileReader: f, release: release, kindSections: map[place]*Section{}}
	byline := bylineOf(lines)
	r.readDate(h, byline)
	if len(byline) == 1 && byline[0].Kind == markdown.BlockStart && pendingLine.MatchString(phrase(byline[0].Text)) {
		release.Draft = true
	}
	r.buildSections(lines, h.level)
	for _, section := range slices.Collect(release.Body.All()) {
		r.readBlocks(section)
	}
	release.index()
	return release
}

// maxByline is how many lines under a heading may say who released it and when.
const maxByline = 3

// bylineOf returns the first lines of the paragraph under a release's heading.
func bylineOf(lines []markdown.Line) []markdown.Line {
	start := slices.IndexFunc(lines, hasText)
	if start < 0 {
		return nil
	}
	end := start + 1
	for lines[start].Kind == markdown.BlockStart && end < min(len(lines), start+maxByline) && hasText(lines[end]) && lines[end].Kind == markdown.Continuation {
		end++
	}
	return lines[start:end]
}

// readDate takes the date from the heading, or else from a line just under it.
func (r *releaseReader) readDate(h heading, byline []markdown.Line) {
	match, text, at := h.date, h.dateText, r.release.Origin
	for _, l := range byline {
		if under, ok := findDateLine(l.Text); ok && text == "" {
			match, text, at = under, l.Text[under.start:under.end], r.origin(l)
		}
	}
	switch {
	case text == "" || r.release.Version.IsUnreleased():
	case match.date.IsZero():
		problem := "is not a real date"
		if match.ambiguous {
			problem = "can be read in more than one way"
		}
		r.release.Heading = h.text
		r.problems = append(r.problems, diag.Warningf(at.Position(), "the date %s %s, so %s has none", text, problem, r.release.Version).
			WithHint("Write it as year-month-day, or give it under `dates` in the config."))
	default:
		r.release.Date = match.date
	}
}

// index lists the notes and dependencies of the release's body again.
func (r *Release) index() {
	r.Notes, r.Dependencies = nil, nil
	r.indexSection(r.Body)
}

func (r *Release) indexSection(section *Section) {
	for _, block := range section.Blocks {
		switch {
		case block.Note != nil:
			block.Note.Release = r
			block.Note.ActionRequired = block.Note.ActionRequired || section.Role == RoleAction
			r.Notes = append(r.Notes, block.Note)
		case block.Section != nil:
			r.indexSection(block.Section)
		}
		r.Dependencies = append(r.Dependencies, block.Dependencies...)
	}
}

// remove takes the notes that hide selects out of the release.
func (r *Release) remove(hide func(*Note) bool) {
	for section := range r.Body.All() {
		section.Blocks = slices.DeleteFunc(section.Blocks, func(b Block) bool { return b.Note != nil && hide(b.Note) })
	}
	r.Notes = slices.DeleteFunc(r.Notes, hide)
}

// absorb adds the contents of a second listing of the same version.
func (r *Release) absorb(other *Release) {
	if r.Date.IsZero() {
		r.Date = other.Date
	}
	r.Yanked = r.Yanked || other.Yanked
	if other.Heading != "" && other.Heading != r.Heading {
		other.Body.Title = markdown.Parse(other.Heading)
		other.Body.Parent = r.Body
		r.Body.Blocks = append(r.Body.Blocks, Block{Section: other.Body})
	} else {
		// Loose notes go before the headings, or they would seem to be under the last one.
		mine, theirs := r.Body.looseBlocks(), other.Body.looseBlocks()
		r.Body.Blocks = slices.Concat(r.Body.Blocks[:mine], other.Body.Blocks[:theirs], r.Body.Blocks[mine:], other.Body.Blocks[theirs:])
	}
	r.index()
}

// looseBlocks returns how many blocks come before the first heading.
func (s *Section) looseBlocks() int {
	if i := slices.IndexFunc(s.Blocks, func(b Block) bool { return b.Section != nil && !b.Section.Label }); i >= 0 {
		return i
	}
	return len(s.Blocks)
}
