package site

import (
	"cmp"
	"html/template"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
)

// The picture's measures, in pixels. A lane is as high as a row of the table beside it.
const (
	laneHeight = 32
	laneStart  = 30
	laneLength = 60
)

// landings draws and lists the first release of each series that has a change.
func (p prPages) landings(change *catalog.Change) (picture template.HTML, v *view.Landings) {
	landings := p.Landings(change)
	v = &view.Landings{Lanes: make([]view.Lane, 0, len(landings))}
	for i, landing := range landings {
		lane := view.Lane{Series: p.seriesFact(landing.Series), First: p.datedNoteLink(landing.First)}
		if landing.Final != nil && landing.Final != landing.First {
			lane.Final = p.datedNoteLink(landing.Final)
		}
		if landing.Final == nil && !p.hasFromEarlierFinal(landing.Last.Release, landings[i+1:]) {
			unlisted := p.unlisted(landing.Last)
			if v.Unlisted = append(v.Unlisted, unlisted); unlisted.Inherited {
				lane.Final = p.fragment("dated-link", unlisted.Final)
			}
		}
		if shipped := p.ShippedIn(landing); shipped != nil && p.InEveryLaterSeries(shipped) {
			v.Onward = catalog.NameOf(shipped)
		}
		v.Lanes = append(v.Lanes, lane)
	}
	return p.picture(landings), v
}

// picture draws a branch for each landing. Many changes have the same picture.
func (p prPages) picture(landings []catalog.Landing) template.HTML {
	places := make([]byte, len(landings)) // how far along its lane each one is
	for i, landing := range landings {
		releases := landing.Series.Releases
		age := releases[len(releases)-1].Index - landing.First.Release.Index
		places[i] = byte(laneLength * age / len(releases)) //nolint:gosec // age is less than the length
	}
	return p.pictures.Get(string(places), func() template.HTML {
		branches := view.Branches{Height: laneHeight * len(places)}
		for i, place := range places {
			branches.Lanes += p.fragment("branch", &view.Point{X: laneStart + int(place), Y: laneHeight*i + laneHeight/2})
		}
		return p.fragment("branches", &branches)
	})
}

// hasFromEarlierFinal reports whether a pre-release only lists again what an older series
// shipped, as the first of a series often does. Its final then has the change anyway.
func (p prPages) hasFromEarlierFinal(prerelease *changelog.Release, older []catalog.Landing) bool {
	return slices.ContainsFunc(older, func(landing catalog.Landing) bool {
		shipped := p.ShippedIn(landing)
		return shipped != nil && p.History.Contains(cmp.Or(p.FinalOf(prerelease), prerelease), shipped)
	})
}

// unlisted says what became of a change that only the pre-releases of a series list. note is the last of their
// notes.
func (p prPages) unlisted(note *changelog.Note) view.Unlisted {
	v := view.Unlisted{Prerelease: p.noteLink(note)}
	if final := p.FinalOf(note.Release); final != nil {
		v.Final, v.Inherited = new(p.releaseLink(final)), p.RepeatedBy(note.Release) == nil
		if v.Inherited && len(p.Inherited(final)) > 0 {
			v.Final.URL += "#" + urls.InheritedID
		}
	}
	return v
}

func (p prPages) datedNoteLink(note *changelog.Note) template.HTML {
	link := p.noteLink(note)
	link.Date = catalog.DateOf(note.Release)
	return p.fragment("dated-link", &link)
}
