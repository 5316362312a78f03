package assemble

import (
	"slices"

	"changesite/internal/assemble/evidence"
	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/tag"
	"changesite/internal/source"
	"changesite/internal/text/markdown"
)

// WithBreaks returns a source like s that has only files such as BreakingChanges.md.
// They tell a part of each release, so they add to its notes and never stand in for them.
func (s *Source) WithBreaks(files []source.File) Source {
	tagged := evidence.Versions{}
	for name := range s.TagDates {
		if _, v, ok := tag.Split(name); ok {
			tagged.Add(v)
		}
	}
	breaks := Source{Set: s.Set, Product: s.Product}
	breaks.Files, breaks.Documents, breaks.Finding = nil, nil, source.Found
	for _, file := range files {
		whole := documentOf(file, s)
		part := whole
		part.Extent, part.Authority = format.PartOfRelease, format.Supplement
		part.Read = func(doc format.Document, context *format.Context) format.Contents {
			doc.Extent = whole.Extent
			return asBreaks(whole.Read(doc, context), tagged)
		}
		breaks.Documents = append(breaks.Documents, part)
	}
	return breaks
}

// asBreaks puts each release's text under a heading for breaking changes. Where there are
// tags, a version without one is left out, as it may be a plan or a series such as "3.x".
func asBreaks(contents format.Contents, tagged evidence.Versions) format.Contents {
	// Such files are mostly prose, which in a changelog would be a sign of misreading.
	problems := contents.Problems.Of(diag.Error)
	listings := slices.DeleteFunc(contents.Listings, func(listing format.Listing) bool {
		_, isTagged := tagged[listing.Version.Key()]
		isUnknown := len(tagged) > 0 && !isTagged && !listing.Version.IsUnreleased()
		if isUnknown {
			problems = append(problems, diag.Noticef(listing.Position(), "skipped %s, as it has no tag", listing.Version).
				WithHint("If it is out, run `git fetch --tags`, or move these notes to the changelog."))
		}
		return isUnknown
	})
	for _, listing := range listings {
		section := listing.Body
		for inner := range section.All() {
			if inner.Role == changelog.RoleNotes {
				inner.Role = changelog.RoleAction
			}
		}
		listing.Body = &changelog.Section{Origin: section.Origin, Title: section.Title, Blocks: []changelog.Block{{Section: section}}}
		section.Title, section.Parent = markdown.Parse("Breaking changes"), listing.Body
		listing.Reindex()
	}
	return format.Contents{Listings: listings, Problems: problems, Rejection: contents.Rejection}
}
