package upgrade

import (
	"slices"
	"strings"
	"unicode"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/infer/dedupe"
)

// Remark points from a new change to a related one: "Reads the same as #12, which v1.0.1 has." It is shown only if
// the release that Needs names, the upgrade's From or To, has the related change.
type Remark struct {
	Text  string // what comes before the other change
	About *catalog.Change
	Needs Side // [InFrom] or [InTo]
}

// InFrom and InTo are masks for the combined [Side] of the releases that list a change. The From release has the
// change if side&InFrom != 0, and the To release if side&InTo != 0.
const (
	InFrom = OnlyFrom | Both
	InTo   = OnlyTo | Both
)

var remarkers = []func(*catalog.Catalog, *catalog.Change) []Remark{readsTheSame, reversals}

// RemarksOn returns every remark that a change could get, in any upgrade.
func RemarksOn(c *catalog.Catalog, change *catalog.Change) []Remark {
	var remarks []Remark
	for _, remarker := range remarkers {
		remarks = append(remarks, remarker(c, change)...)
	}
	return remarks
}

// readsTheSame describes what may be a backport, which deduplication could not be
// sure of. A text that is only alike often describes another flag or version.
func readsTheSame(c *catalog.Catalog, change *catalog.Change) []Remark {
	var remarks []Remark
	for _, other := range change.Related {
		if comesWithout(c, other, change) && (other.Main.Body == change.Main.Body || shareWords(change, other)) {
			remarks = append(remarks, Remark{"Reads the same as", other, InFrom})
		}
	}
	return remarks
}

// comesWithout reports whether some release has change and lacks other. Only then can other be new to a user who
// already has change.
func comesWithout(c *catalog.Catalog, change, other *catalog.Change) bool {
	return slices.ContainsFunc(change.Listings, func(note *changelog.Note) bool {
		return !slices.ContainsFunc(other.Listings, func(had *changelog.Note) bool { return c.History.Contains(note.Release, had.Release) })
	})
}

// shareWords reports whether a note of one change has the words of a note of the other.
func shareWords(a, b *catalog.Change) bool {
	wordings, wordsIn := map[string]bool{}, collect.Memo(wordsOf) // most of the texts are the same
	for _, member := range a.Members {
		wordings[wordsIn(member.Body.Plain)] = true
	}
	return slices.ContainsFunc(b.Members, func(member dedupe.Member) bool { return wordings[wordsIn(member.Body.Plain)] })
}

func wordsOf(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	return strings.ToLower(strings.Join(words, " "))
}

// EndOf returns whichever of From and To has the change that a remark points to.
func (d *Diff) EndOf(remark Remark) Found {
	if remark.Needs == InFrom {
		return d.From
	}
	return d.To
}
