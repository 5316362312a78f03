package manifest

import (
	"cmp"
	"slices"
	"strings"
)

// Listing is a release page of the new build.
type Listing struct {
	URL   string
	Notes []Listed
	// Former has the page's records from earlier builds, under any URL.
	Former []*Page
	// Changing is set for a page such as Unreleased, where notes come and go,
	// so that a note's place says nothing about which note it is.
	Changing bool
}

// Listed is a note of the new build.
type Listed struct {
	Anchors []string
	Text    string
}

// HasTextAnchor reports whether a note is known by its text rather than by a PR.
func HasTextAnchor(anchors []string) bool { return strings.HasPrefix(anchors[0], "note-") }

// Carry returns the record of each listing, in which every anchor that the page
// ever had either belongs to a note or is marked as gone.
func Carry(listings []Listing) []*Page {
	c := carrier{elsewhere: map[string]string{}}
	for _, listing := range listings {
		c.pages = append(c.pages, newCarriedPage(listing))
	}
	for _, page := range c.pages {
		page.matchReworded()
		for _, note := range page.Notes {
			for _, anchor := range note.Anchors {
				c.elsewhere[anchor] = cmp.Or(c.elsewhere[anchor], page.listing.URL)
			}
		}
	}
	records := make([]*Page, len(c.pages))
	for i, page := range c.pages {
		c.settleOrphans(page)
		c.keepGone(page)
		records[i] = new(page.Page) // a copy, so that the working state is freed
	}
	return records
}

type carrier struct {
	pages     []*carriedPage
	elsewhere map[string]string // a page that has each anchor
}

// carriedPage is a page while its old anchors find their notes.
type carriedPage struct {
	Page
	listing  Listing
	owner    map[string]int // the note that has each anchor
	old      []Note
	placed   []int    // for each old note, the new one, or -1
	claimed  []bool   // for each new note, whether an old one is placed there; if not, it is fresh
	sketches []Sketch // of the new notes, made when needed
}

func newCarriedPage(listing Listing) *carriedPage {
	n := len(listing.Notes)
	p := &carriedPage{listing: listing, owner: make(map[string]int, n), claimed: make([]bool, n), sketches: make([]Sketch, n)}
	for i, listed := range listing.Notes {
		note := Note{Anchors: slices.Clip(listed.Anchors)}
		if HasTextAnchor(note.Anchors) {
			note.Sketch = NewSketch(listed.Text)
		}
		p.Notes = append(p.Notes, note)
		for _, anchor := range note.Anchors {
			p.owner[anchor] = i
		}
	}
	for _, former := range listing.Former {
		p.old = append(p.old, former.Notes...)
		p.Headings = append(p.Headings, former.Headings...)
	}
	p.placed = slices.Repeat([]int{-1}, len(p.old))
	for i, old := range p.old {
		for _, anchor := range old.Anchors {
			if owner, ok := p.owner[anchor]; ok {
				p.place(i, owner)
				break
			}
		}
	}
	return p
}

// place gives the anchors of an old note to a new one.
func (p *carriedPage) place(old, now int) {
	p.placed[old], p.claimed[now] = now, true
	for _, anchor := range p.old[old].Anchors {
		if _, taken := p.owner[anchor]; !taken {
			p.owner[anchor] = now
			p.Notes[now].Anchors = append(p.Notes[now].Anchors, anchor)
		}
	}
}

const minLikeness = 0.5

// closest returns the fresh note that is most like a sketch, and how alike they are.
func (p *carriedPage) closest(sketch Sketch) (note int, likeness float64) {
	for i, listed := range p.listing.Notes {
		if p.claimed[i] {
			continue
		}
		if p.sketches[i] == "" { // also of a note with a PR, which may just have gained it
			p.sketches[i] = NewSketch(listed.Text)
		}
		if l := sketch.likeness(p.sketches[i]); l > likeness {
			note, likeness = i, l
		}
	}
	return note, likeness
}

// matchReworded pairs old and fresh notes by their words, the surest first.
func (p *carriedPage) matchReworded() {
	for _, bar := range []float64{0.9, 0.7, minLikeness} {
		for i, old := range p.old {
			if p.placed[i] < 0 && old.Sketch != "" {
				if note, likeness := p.closest(old.Sketch); likeness >= bar {
					p.place(i, note)
				}
			}
		}
	}
}

// settleOrphans deals with the old notes that their words did not place: they
// moved to another release, were rewritten where they stood, or were removed.
func (c *carrier) settleOrphans(p *carriedPage) {
	for i, old := range p.old {
		if p.placed[i] >= 0 {
			continue
		}
		target := c.movedTo(old, p.listing.Changing)
		if now := p.inPlaceOf(i); target == "" && now >= 0 {
			p.place(i, now)
			continue
		}
		for _, anchor := range old.Anchors {
			p.markGone(anchor, target)
		}
	}
}

// find returns the URL of an anchor on any page, or "".
func (c *carrier) find(anchor string) string {
	if page := c.elsewhere[anchor]; page != "" {
		return page + "#" + anchor
	}
	return ""
}

func (c *carrier) movedTo(old Note, mayBeReworded bool) string {
	for _, anchor := range old.Anchors {
		if url := c.find(anchor); url != "" {
			return url
		}
	}
	best, target := 0.7, ""
	for _, page := range c.pages {
		if mayBeReworded && old.Sketch != "" && len(page.old) == 0 { // only a new release takes in notes
			if note, likeness := page.closest(old.Sketch); likeness > best {
				best, target = likeness, page.listing.URL+"#"+page.Notes[note].Anchors[0]
			}
		}
	}
	return target
}

// inPlaceOf returns the fresh note that stands where an old one stood, if the
// run of notes between the same neighbours is as long as before, or else -1.
func (p *carriedPage) inPlaceOf(old int) int {
	if p.listing.Changing || p.old[old].Sketch == "" {
		return -1
	}
	now, oldEnd, nowEnd := 0, len(p.old), len(p.Notes)
	if old > 0 {
		now = p.placed[old-1] + 1
	}
	if next := slices.IndexFunc(p.placed[old:], func(n int) bool { return n >= 0 }); next >= 0 {
		oldEnd, nowEnd = old+next, p.placed[old+next]
	}
	if old > 0 && p.placed[old-1] < 0 || oldEnd-old != nowEnd-now || p.claimed[now] {
		return -1
	}
	return now
}

func (p *carriedPage) markGone(anchor, target string) {
	if _, live := p.owner[anchor]; !live {
		if p.Gone == nil {
			p.Gone = map[string]string{}
		}
		p.Gone[anchor] = target
	}
}

// keepGone carries over the anchors that were gone already.
func (c *carrier) keepGone(p *carriedPage) {
	for _, former := range p.listing.Former {
		for anchor, target := range former.Gone {
			p.markGone(anchor, cmp.Or(target, c.find(anchor)))
		}
	}
}
