package manifest

// pairByPlace matches lost notes with the fresh ones that stand between the same
// neighbours, if there are as many of each.
func (c *carrier) pairByPlace() {
	for _, page := range c.formers {
		for start := 0; start < len(page.notes); start++ {
			end := start
			for end < len(page.notes) && page.notes[end].to == nil {
				end++
			}
			for i, note := range page.inPlaceOf(start, end) {
				old := &page.notes[start+i]
				if old.staysSettled(note) || old.Sketch.likeness(note.getSketch()) >= faintlyAlike {
					old.become(note, possible)
				}
			}
			start = end
		}
	}
	c.sweep()
}

// inPlaceOf returns the fresh notes that stand where the page's notes from start to end stood, or nil.
func (p *oldPage) inPlaceOf(start, end int) []*newNote {
	page, from := p.now, 0
	if start > 0 {
		before := p.notes[start-1].to
		page, from = before.page, before.index+1
	} else if end < len(p.notes) {
		page = p.notes[end].to.page
	}
	to := from + end - start
	if page == nil || to > len(page.notes) {
		return nil
	}
	if end < len(p.notes) {
		if after := p.notes[end].to; after.page != page || after.index != to {
			return nil
		}
	} else if to != len(page.notes) {
		return nil
	}
	var notes []*newNote
	for i := from; i < to; i++ {
		if page.notes[i].matched {
			return nil
		}
		notes = append(notes, &page.notes[i])
	}
	return notes
}

// pairLeftovers suggests the only fresh note of a published release for its only lost
// one, if that has no sketch. Earlier versions stored none for most notes with a PR.
func (c *carrier) pairLeftovers() {
	lost, fresh := map[*newPage][]*oldNote{}, map[*newPage][]*newNote{}
	for _, old := range c.lost {
		lost[old.page.now] = append(lost[old.page.now], old)
	}
	for _, note := range c.fresh {
		if len(lost[note.page]) == 1 && note.page.isSettled() {
			fresh[note.page] = append(fresh[note.page], note)
		}
	}
	for page, notes := range fresh {
		if old := lost[page][0]; len(notes) == 1 && old.Sketch == "" {
			old.become(notes[0], possible)
		}
	}
	c.sweep()
}
