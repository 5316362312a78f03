package manifest

import (
	"slices"
	"strings"
)

// doubt says how sure it is that a link leads to the note that it was made for.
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
	meant  string // for a guess, the digest of the last note that the link surely led to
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

// maxHops stops a loop of links. Each build records the end of a link, so only early manifests have chains.
const maxHops = 16

// follow returns where an anchor leads, over the pages that its note has passed through.
func (c *carrier) follow(page *oldPage, anchor string, hops int) link {
	var best link
	for _, note := range page.owners[anchor] {
		best = best.or(note.link)
	}
	url, isGone := page.Gone[anchor]
	isDropped := isGone && url == ""
	if next, id, _ := strings.Cut(url, "#"); url != "" && c.formerAt[next] != nil && hops < maxHops {
		best = best.or(c.follow(c.formerAt[next], id, hops+1))
	}
	if !page.IsGuessed(anchor) {
		best.meant = best.digest
		return best
	}
	best.meant = page.Dropped[anchor]
	// The guess ends when that text is back under the link's PR, as after a revert.
	if back := c.arrived[key{page.Product, best.meant + anchor}]; len(back) > 0 && !isDropped {
		return link{to: back[0]}
	}
	if best.doubt = max(best.doubt, likely); isGone {
		best.doubt = possible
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

// record returns the page's entry in the manifest. The anchors of every page must be assigned first.
func (p *newPage) record() *Page {
	record := &Page{Notes: make([]Note, len(p.notes)), Headings: joinSorted(p.headings, nil), Clashes: p.clashes}
	var digests strings.Builder
	for i := range p.notes {
		note := &p.notes[i]
		record.Notes[i] = Note{Anchors: note.anchors, Sketch: note.getSketch()}
		digests.WriteString(note.digest)
	}
	record.Digests, record.Gone, record.Dropped = digests.String(), map[string]string{}, map[string]string{}
	for anchor, l := range p.links {
		if l.doubt != sure {
			record.Guessed = append(record.Guessed, anchor)
			if l.to != nil && l.meant != "" && !isTextAnchor(anchor) {
				record.Dropped[anchor] = l.meant
			}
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
