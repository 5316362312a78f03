package manifest

import (
	"maps"
	"slices"
	"strings"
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

// Carry returns the record of each page that is or was, by URL. Every anchor
// that a page ever had leads to the same note as before, or is marked as
// guessed, or is marked as gone. No other note gets it, unless it is gone and
// forget is true of its URL.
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
	lost    []*oldNote
	fresh   []*newNote
	dropped []*oldNote // one for each anchor whose note an earlier build lost

	listed []*newNote // all of them
}

type newPage struct {
	Listing
	notes    []newNote
	links    map[string]link // what each published anchor leads to now
	headings []string
	clashes  bool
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
	now    *newPage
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
	var text []byte // each note's in turn
	for _, listing := range listings {
		page := &newPage{Listing: listing, notes: make([]newNote, len(listing.Notes))}
		for i, listed := range listing.Notes {
			text = append(text[:0], listed.Text...)
			page.notes[i] = newNote{Listed: listed, page: page, index: i, digest: digest(text)}
			c.listed = append(c.listed, &page.notes[i])
		}
		c.pages[page.URL] = page
	}
	c.fresh = slices.Clone(c.listed)
	for _, former := range formers {
		page := &oldPage{Former: former, now: c.pages[former.Now], notes: make([]oldNote, len(former.Notes)), owners: map[string][]*oldNote{}}
		for i, note := range former.Notes {
			page.notes[i] = oldNote{Note: note, link: link{digest: former.digestOf(i)}, page: page, index: i}
			c.lost = append(c.lost, page.own(&page.notes[i]))
		}
		for _, anchor := range slices.Sorted(maps.Keys(former.Gone)) {
			if former.Gone[anchor] == "" {
				c.dropped = append(c.dropped, page.own(&oldNote{Note: Note{Anchors: []string{anchor}}, link: link{digest: former.Dropped[anchor]}, page: page}))
			}
		}
		c.formers, c.formerAt[page.URL] = append(c.formers, page), page
	}
	return c
}

func (p *oldPage) own(note *oldNote) *oldNote {
	for _, anchor := range note.Anchors {
		p.owners[anchor] = append(p.owners[anchor], note)
	}
	return note
}

// doubt is how far a note may be another than the one that a link was made for.
type doubt int

const (
	sure     doubt = iota
	likely         // the link leads to the note, which says that it is a guess
	possible       // the link leads to a notice, which suggests the note
)

// link is what a published anchor leads to in the new build.
type link struct {
	to     *newNote // nil if the note is gone
	doubt  doubt
	digest string // of the note as it last was
}

// or returns the better of two answers, and l if they are as good.
func (l link) or(other link) link {
	if l == (link{}) || other.to != nil && (l.to == nil || other.doubt < l.doubt) {
		return other
	}
	return l
}

func (c *carrier) linksOf(page *oldPage) map[string]link {
	links := make(map[string]link, len(page.owners)+len(page.Gone))
	for anchor := range page.owners {
		links[anchor] = c.follow(page, anchor, 0)
	}
	for anchor := range page.Gone {
		links[anchor] = c.follow(page, anchor, 0)
	}
	return links
}

// maxHops ends a circle. Each build records the end of a link, so only early manifests have chains.
const maxHops = 16

// follow returns where an anchor leads, over the pages that its note has passed through.
func (c *carrier) follow(page *oldPage, anchor string, hops int) link {
	var best link
	for _, note := range page.owners[anchor] {
		best = best.or(note.link)
	}
	url, isGone := page.Gone[anchor]
	if next, id, _ := strings.Cut(url, "#"); url != "" && c.formerAt[next] != nil && hops < maxHops {
		best = best.or(c.follow(c.formerAt[next], id, hops+1))
	}
	switch {
	case page.IsGuessed(anchor) && isGone:
		best.doubt = possible
	case page.IsGuessed(anchor):
		best.doubt = max(best.doubt, likely)
	}
	return best
}

// inherit adds links to the page. It returns false if one of their anchors leads elsewhere here.
func (p *newPage) inherit(links map[string]link, headings []string, forget func(string) bool) bool {
	if p.links == nil {
		p.links = make(map[string]link, len(links))
	}
	p.headings = append(p.headings, headings...)
	agrees := true
	for anchor, l := range links {
		if have, taken := p.links[anchor]; taken {
			agrees = agrees && have.to == l.to
		} else if p.has(l) || !forget(p.URL+"#"+anchor) {
			p.links[anchor] = l
		}
	}
	return agrees
}

// has reports whether a link leads straight to a note of the page.
func (p *newPage) has(l link) bool { return l.to != nil && l.to.page == p && l.doubt != possible }

// record needs the anchors of every page to be assigned.
func (p *newPage) record() *Page {
	record := &Page{Notes: make([]Note, len(p.notes)), Headings: joinSorted(p.headings, nil), Clashes: p.clashes}
	var digests strings.Builder
	credits := p.countCredits()
	for i := range p.notes {
		note := &p.notes[i]
		record.Notes[i].Anchors = note.anchors
		// A sketch costs more than all else here, and most notes are told apart by their PR.
		if own := note.anchors[0]; p.Changing || credits[own] != 1 {
			record.Notes[i].Sketch = note.getSketch()
		}
		digests.WriteString(note.digest)
	}
	record.Digests, record.Gone, record.Dropped = digests.String(), map[string]string{}, map[string]string{}
	for anchor, l := range p.links {
		if l.doubt != sure {
			record.Guessed = append(record.Guessed, anchor)
		}
		switch {
		case p.has(l):
		case l.to != nil:
			record.Gone[anchor] = l.to.page.URL + "#" + l.to.anchors[0]
		case l.digest != "":
			record.Gone[anchor], record.Dropped[anchor] = "", l.digest
		default:
			record.Gone[anchor] = ""
		}
	}
	slices.Sort(record.Guessed)
	return record
}

// countCredits returns how many of the page's notes credit each PR.
func (p *newPage) countCredits() map[string]int {
	counts := make(map[string]int, len(p.notes))
	for _, note := range p.Notes {
		for _, credit := range note.Credits {
			counts[credit]++
		}
	}
	return counts
}

func (n *newNote) getSketch() Sketch {
	if n.sketch == "" {
		n.sketch = NewSketch(n.Text)
	}
	return n.sketch
}
