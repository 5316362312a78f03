package catalog

import (
	"slices"
)

// FormEvents returns what the notes do to single ways of writing a term, such as --mode=fast,
// oldest first. These are no steps of the term's life, since the term itself stays.
func (c *Catalog) FormEvents() []*Event {
	var events []*Event
	for _, change := range slices.Backward(c.Changes) {
		for _, e := range change.Effects {
			if e.Form == "" {
				continue
			}
			e.Action = e.FormAction
			event := &Event{Effect: e, Change: change, Passages: passagesOf(change), Owner: e.Program}
			event.Release, event.Due = event.Shipped().Release, c.due(event)
			events = append(events, event)
		}
	}
	return events
}
