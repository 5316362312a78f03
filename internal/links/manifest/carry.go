package manifest

import (
	"maps"
	"slices"

	"changesite/internal/collect"
)

// Listing is a release page of the new build.
type Listing struct {
	URL     string
	Product string
	Notes   []Listed
	// Changing is set for a page such as Unreleased, where notes come and go,
	// so that a note's being there says little about which note it is.
	Changing bool
}

// Listed is a note of the new build.
type Listed struct {
	Credits []string // the anchors of the PRs that it credits
	Text    string
}

// Former is a release page of earlier builds.
type Former struct {
	*Page
	URL     string
	Product string // the product that has its notes now, or "" if none has
	Now     string // the URL that its release has now, or ""
}

// Carry returns the record of each current and former page, by URL. Every anchor
// that a page ever had leads to the same note as before, or is marked as
// guessed, or is marked as gone. No other note gets it, unless it is gone and
// forget is true of its URL. A product's listings come newest first.
func Carry(listings []Listing, formers []Former, forget func(url string) bool) map[string]*Page {
	c := newCarrier(listings, formers)
	c.match()
	// A page has its own links, and then those of its release's earlier addresses.
	for _, former := range c.formers {
		if c.pages[former.URL] == nil {
			c.pages[former.URL] = &newPage{Listing: Listing{URL: former.URL}}
		}
		c.pages[former.URL].inherit(c.linksOf(former), former.Headings, forget)
	}
	for _, former := range c.formers {
		if own := c.pages[former.URL]; former.now != nil && former.now != own {
			own.clashes = !former.now.inherit(own.links, former.Headings, forget)
		}
	}
	for _, page := range c.pages {
		page.assignAnchors()
	}
	records := make(map[string]*Page, len(c.pages))
	for url, page := range c.pages {
		records[url] = page.record()
	}
	return records
}

// carrier is the state of one [Carry].
type carrier struct {
	pages    map[string]*newPage
	formers  []*oldPage
	formerAt map[string]*oldPage

	// These are in the order of the site. Notes leave them as they are matched.
	lost    []*oldNote // notes of the last build
	fresh   []*newNote // notes of the new build
	dropped []*oldNote // one for each anchor whose note an earlier build lost

	listed  []*newNote          // every note of the new build
	added   map[string]contents // of the pages that had no notes in the last build, by product
	arrived map[key][]*newNote  // the notes that no old note has the text and PR of, by product, text and PR
}

type newPage struct {
	Listing
	index    int // among the listings
	notes    []newNote
	links    map[string]link // what each published anchor leads to now
	headings []string
	clashes  bool
	sketchOf func(text string) Sketch
	hadNotes bool // in the last build, under any address
}

type newNote struct {
	Listed
	page    *newPage
	index   int
	digest  string
	matched bool
	anchors []string

	// These cost more, and are made on first use.
	textAnchor string
	sketch     Sketch
}

type oldPage struct {
	Former
	now    *newPage // the page of its release in the new build, or nil
	fate   fate
	notes  []oldNote
	owners map[string][]*oldNote // by anchor; several only if two histories were joined
}

type oldNote struct {
	Note
	link  // to what it has become
	page  *oldPage
	index int
}

func newCarrier(listings []Listing, formers []Former) *carrier {
	c := &carrier{pages: map[string]*newPage{}, formerAt: map[string]*oldPage{}}
	sketchOf := collect.Memo(NewSketch) // backports and pre-releases repeat many texts
	var text []byte                     // each note's in turn
	for place, listing := range listings {
		page := &newPage{Listing: listing, index: place, sketchOf: sketchOf, notes: make([]newNote, len(listing.Notes))}
		for i, listed := range listing.Notes {
			text = append(text[:0], listed.Text...)
			page.notes[i] = newNote{Listed: listed, page: page, index: i, digest: digest(text)}
			c.listed = append(c.listed, &page.notes[i])
		}
		c.pages[page.URL] = page
	}
	c.fresh = slices.Clone(c.listed)
	for _, former := range formers {
		c.addFormer(former)
	}
	return c
}

func (c *carrier) addFormer(former Former) {
	page := &oldPage{Former: former, now: c.pages[former.Now], notes: make([]oldNote, len(former.Notes)), owners: map[string][]*oldNote{}}
	for i, note := range former.Notes {
		page.notes[i] = oldNote{Note: note, link: link{digest: former.digestOf(i)}, page: page, index: i}
		c.lost = append(c.lost, page.own(&page.notes[i]))
	}
	for _, anchor := range slices.Sorted(maps.Keys(former.Gone)) {
		if former.Gone[anchor] == "" {
			note := &oldNote{Note: Note{Anchors: []string{anchor}}, link: link{digest: former.Dropped[anchor]}, page: page}
			c.dropped = append(c.dropped, page.own(note))
		}
	}
	c.formers, c.formerAt[page.URL] = append(c.formers, page), page
}

func (p *oldPage) own(note *oldNote) *oldNote {
	for _, anchor := range note.Anchors {
		p.owners[anchor] = append(p.owners[anchor], note)
	}
	return note
}

func (n *newNote) getSketch() Sketch {
	if n.sketch == "" {
		n.sketch = n.page.sketchOf(n.Text)
	}
	return n.sketch
}
