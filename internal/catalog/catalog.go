// Package catalog is the read-only model of one product: its changes, and the
// ways to look them up.
package catalog

import (
	"maps"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/diag"
	"changesite/internal/facts"
	"changesite/internal/infer/advisory"
	"changesite/internal/infer/dedupe"
	"changesite/internal/infer/effect"
	"changesite/internal/infer/history"
)

// Catalog is a product with its changes and cross-links. Lists of releases and
// changes run from newest to oldest.
type Catalog struct {
	*changelog.Product
	History  history.History
	Readings *effect.Readings
	Facts    facts.Set
	// Disagreements has a notice for each place where a note and a fact differ.
	Disagreements diag.List
	advisoryIndex
	effectIndex

	Series  []*Series
	Support []*Support // see [Catalog.SupportOf]
	Changes []*Change
	PRs     []*PR // by number

	SIGs, Kinds, Authors Topics
	Modules              []*Module

	prOf      map[int]*PR          // by number
	groups    []Group              // by a change's Index
	changeOf  []*Change            // by a note's Index
	seriesOf  []*Series            // by a release's Index
	changesIn [][]*Change          // likewise
	runUpOf   []*runUp             // likewise
	listSince []*changelog.Release // likewise; see findListSince
	inLater   []bool               // likewise; see InEveryLaterSeries
}

// Change is the notes that describe one thing, with where it shipped.
type Change struct {
	*dedupe.Change
	// Index is its place in [Catalog.Changes].
	Index int
	// Listings has the first note of each release that lists the change.
	Listings []*changelog.Note
	Series   []*Series
	// Wordings has the notes that describe the change: the main note or its fuller copy, any of
	// its release that say more about the same PR, and then the Additions of other releases.
	Wordings []*changelog.Note
	// Related has the changes that read alike but were not merged.
	Related []*Change
	// Fixes has the advisories that its notes say it fixes.
	Fixes []*changelog.Advisory
	// Effects has what the change does to each term that it names.
	Effects []changelog.Effect
	// RemovesOrDeprecates is set if it does so to a term, is filed as such, or says so in words that name no term.
	RemovesOrDeprecates bool
	// Reverts and RevertedBy link a change to those that it takes back, and that
	// take it back. Undoes and UndoneBy have the links that leave nothing of the original.
	Reverts, RevertedBy, Undoes, UndoneBy []*Change
}

// PR is a pull request, with the changes whose notes credit it.
type PR struct {
	Number int
	Index  int    // its place in [Catalog.PRs]
	URL    string // "" if the repository is unknown
	// Changes starts with the PR's own change. Others have a note that credits
	// it among several, or reuse its number.
	Changes []*Change
}

// New indexes a product's changes.
func New(product *changelog.Product, readings *effect.Readings, h history.History, changes []*dedupe.Change, stated facts.Set) *Catalog {
	c := &Catalog{Product: product, Readings: readings, History: h, Facts: stated, changeOf: make([]*Change, product.NoteCount)}
	findings := make(chan advisory.Findings, 1)
	go func() { findings <- advisory.Find(product, changes) }() // it takes as long as the rest
	c.indexSeries()
	c.indexSupport()
	for i, merged := range changes {
		c.addChange(&Change{Change: merged, Index: i, Wordings: append(wordingsOf(merged, merged.Main), merged.Additions...)})
	}
	for _, change := range c.Changes {
		for _, related := range change.Change.Related {
			change.Related = append(change.Related, c.ChangeOf(related.Main))
		}
	}
	c.indexReleases()
	c.indexRunUps()
	c.inLater = h.InEveryLaterSeries()
	c.indexPRs()
	c.indexSIGs()
	c.Kinds = c.topics(func(change *Change) []string { return change.Kinds }, product.KindNames)
	c.indexAuthors()
	c.indexModules()
	c.indexEffects()
	c.Advisories = (<-findings).Advisories(h, c.turnsOfFix, stated.Advisories)
	c.indexAdvisories()
	c.indexGroups()
	return c
}

func (c *Catalog) addChange(change *Change) {
	change.Effects = c.effectsOf(change)
	change.Listings = make([]*changelog.Note, 0, len(change.Members)+len(change.Shared))
	for _, member := range change.Members {
		c.changeOf[member.Index] = change
		change.Listings = append(change.Listings, member.Note)
	}
	change.Listings = append(change.Listings, change.Shared...)
	slices.SortStableFunc(change.Listings, func(a, b *changelog.Note) int { return a.Release.Index - b.Release.Index })
	change.Listings = slices.CompactFunc(change.Listings, func(a, b *changelog.Note) bool { return a.Release == b.Release })
	for _, note := range change.Listings {
		if series := c.SeriesOf(note.Release); !slices.Contains(change.Series, series) {
			change.Series = append(change.Series, series)
			series.Changes = append(series.Changes, change)
		}
	}
	c.Changes = append(c.Changes, change)
}

func (c *Catalog) indexReleases() {
	lastIn := make([]*changelog.Release, len(c.Changes))
	for _, release := range c.Releases {
		changes := make([]*Change, 0, len(release.Notes))
		for _, note := range release.Notes {
			if change := c.ChangeOf(note); lastIn[change.Index] != release {
				lastIn[change.Index], changes = release, append(changes, change)
			}
		}
		c.changesIn = append(c.changesIn, slices.Clip(changes))
	}
}

func (c *Catalog) indexPRs() {
	byNumber := make(map[int]*PR, len(c.Changes))
	// Notes that credit one PR go first, so that each PR's own change leads.
	for _, alone := range []bool{true, false} {
		for note := range c.Notes() {
			if alone != (len(note.PRs) == 1) {
				continue
			}
			for _, credit := range note.PRs {
				pr := byNumber[credit.Number]
				if pr == nil {
					pr = &PR{Number: credit.Number, URL: credit.URL}
					if pr.URL == "" {
						pr.URL = c.Repository.PR(credit.Number)
					}
					byNumber[credit.Number] = pr
				}
				if change := c.ChangeOf(note); len(pr.Changes) == 0 || change != pr.Changes[0] {
					pr.Changes = append(pr.Changes, change)
				}
			}
		}
	}
	c.PRs = slices.SortedFunc(maps.Values(byNumber), func(a, b *PR) int { return a.Number - b.Number })
	for i, pr := range c.PRs {
		pr.Index, pr.Changes = i, collect.Distinct(pr.Changes)
	}
	c.prOf = byNumber
}

// PR returns the PR with a number, or nil if no note credits it.
func (c *Catalog) PR(number int) *PR { return c.prOf[number] }

// ChangeOf returns the change that a note is a member of.
func (c *Catalog) ChangeOf(note *changelog.Note) *Change { return c.changeOf[note.Index] }

// SeriesOf returns a release's series.
func (c *Catalog) SeriesOf(release *changelog.Release) *Series { return c.seriesOf[release.Index] }

// ChangesIn returns the changes that a release lists, in its order, and then those
// that it has [Catalog.Inherited].
func (c *Catalog) ChangesIn(release *changelog.Release) []*Change { return c.changesIn[release.Index] }

// ShippedBefore reports whether an earlier release had the note's change. A
// final release's own pre-releases do not count, nor do the patches that came
// out beside a patch. Without dates, a lower version counts as earlier than an x.y.0.
func (c *Catalog) ShippedBefore(note *changelog.Note) bool {
	this := note.Release
	return slices.ContainsFunc(c.ChangeOf(note).Listings, func(listing *changelog.Note) bool {
		other := listing.Release
		switch {
		case other == this || !other.IsPublished() || other.Version.IsPrerelease() && !this.Version.IsPrerelease():
			return false
		case c.History.Contains(this, other) || c.History.CameAfter(this, other):
			return true
		case c.History.CameAfter(other, this) || !this.Date.IsZero() && !other.Date.IsZero():
			return false
		}
		return !this.Version.IsPatch() && version.Compare(other.Version, this.Version) < 0
	})
}

// Landing is where a change first appears in one series.
type Landing struct {
	Series      *Series
	First, Last *changelog.Note
	// Final is the first listing that is no pre-release, or nil. It may be First.
	Final *changelog.Note
}

// Landings returns a change's landing in each of its series, newest first.
func (c *Catalog) Landings(change *Change) []Landing {
	landings := make([]Landing, 0, len(change.Series))
	for _, note := range change.Listings {
		if n := len(landings); n == 0 || landings[n-1].Series != c.SeriesOf(note.Release) {
			landings = append(landings, Landing{Series: c.SeriesOf(note.Release), Last: note})
		}
		landing := &landings[len(landings)-1]
		if landing.First = note; !note.Release.Version.IsPrerelease() {
			landing.Final = note
		}
	}
	return landings
}

// MainWordings returns the Wordings that are of the main note's release.
func (c *Change) MainWordings() []*changelog.Note {
	return slices.Clip(c.Wordings[:len(c.Wordings)-len(c.Additions)])
}

// WordingsIn is like Wordings, with only the notes of one release that lists the change. For another, it is Wordings.
func (c *Change) WordingsIn(release *changelog.Release) []*changelog.Note {
	i, listed := slices.BinarySearchFunc(c.Listings, release.Index, func(note *changelog.Note, index int) int {
		return note.Release.Index - index
	})
	if !listed {
		return c.Wordings
	}
	return wordingsOf(c.Change, c.Listings[i])
}

// wordingsOf returns first, and the other notes of its release that say more. Of two
// that differ only in their labels, the one with more stands for both.
func wordingsOf(c *dedupe.Change, first *changelog.Note) []*changelog.Note {
	notes := []*changelog.Note{first}
	for _, member := range c.Members {
		if member.Note == first || member.Release != first.Release {
			continue
		}
		saysAll := func(n *changelog.Note) bool {
			return strings.Contains(n.Body.Plain, strings.TrimRight(member.Body.Plain, "."))
		}
		switch i := slices.IndexFunc(notes, func(n *changelog.Note) bool { return dedupe.DifferOnlyInLabels(n, member.Note) }); {
		case i < 0 && !slices.ContainsFunc(notes, saysAll):
			notes = append(notes, member.Note)
		case i >= 0 && len(member.Body.Plain) > len(notes[i].Body.Plain):
			notes[i] = member.Note
		}
	}
	return notes
}
