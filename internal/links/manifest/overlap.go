package manifest

// Overlap counts the notes of former pages that a product still has. That
// identifies a product after it is renamed.
type Overlap struct{ marks map[string]bool }

// NewOverlap prepares to compare pages with the product that has these listings.
func NewOverlap(listings []Listing) Overlap {
	o := Overlap{map[string]bool{}}
	for _, listing := range listings {
		for _, listed := range listing.Notes {
			o.marks[digest([]byte(listed.Text))], o.marks[textAnchor(listed.Text)] = true, true
			for _, credit := range listed.Credits {
				o.marks[credit] = true
			}
		}
	}
	return o
}

// Overlap prepares to compare pages with the notes of this site.
func (m *Manifest) Overlap() Overlap {
	o := Overlap{map[string]bool{}}
	for _, page := range m.Releases {
		for i, note := range page.Notes {
			o.marks[page.digestOf(i)], o.marks[note.Anchors[0]] = true, true
		}
	}
	delete(o.marks, "") // an early manifest has no digests
	return o
}

// With returns how many of a page's notes the product has. Products share PR
// numbers, so one counts only where nothing else is known.
func (o Overlap) With(page *Page) (shared int) {
	for i, note := range page.Notes {
		own, text := note.Anchors[0], page.digestOf(i)
		if o.marks[text] || o.marks[withoutCount(own)] || text == "" && o.marks[own] {
			shared++
		}
	}
	return shared
}

// IsMostOf reports whether the product has at least half of a site's notes.
func (o Overlap) IsMostOf(site *Manifest) bool {
	notes, shared := 0, 0
	for _, page := range site.Releases {
		notes, shared = notes+len(page.Notes), shared+o.With(page)
	}
	return shared > 0 && 2*shared >= notes
}
