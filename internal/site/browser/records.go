package browser

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/infer/advisory"
	"changesite/internal/site/search"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// maxRecordText keeps a record's proofs of concept and logs out of the index.
const maxRecordText = 1500

func isOwnSection(s changelog.Statement) bool {
	return s.Note == nil && s.Section.Role == changelog.RoleAdvisory
}

// recordDocuments returns the advisories that have a record, by the release that they came out with.
// One whose notes have a section of their own is found through that.
func (p searchable) recordDocuments() map[*changelog.Release][]search.Document {
	documents := map[*changelog.Release][]search.Document{}
	for _, a := range p.Advisories {
		if !a.IsStated() || slices.ContainsFunc(a.Statements, isOwnSection) {
			continue
		}
		doc := search.Document{
			URL: p.URLs.Advisory(a), Title: a.ID + ": " + a.TitleAfterID(), Prose: true,
			Text: english.Excerpt(markdown.Parse(a.Records[0].Details).Plain, maxRecordText), Marks: []string{"OSV record"},
		}
		claim := changelog.Mentions
		for _, fix := range a.Fixed {
			if claim = changelog.Fixes; fix.Release != nil {
				doc.Releases = append(doc.Releases, fix.Release.Version.String())
			}
		}
		if a.Withdrawn != nil {
			doc.Marks = append(doc.Marks, "Withdrawn")
		}
		addAdvisory(&doc, a, claim)
		debut := advisory.Debut(p.Product.Product, a)
		documents[debut] = append(documents[debut], doc)
	}
	return documents
}
