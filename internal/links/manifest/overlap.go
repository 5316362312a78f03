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
