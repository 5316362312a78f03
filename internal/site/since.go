package site

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
)

// firstReleases returns the published releases that brought a change, newest
// first: one for each line of releases that did not have it already.
func (p *product) firstReleases(change *catalog.Change) []*changelog.Release {
	var firsts []*changelog.Release
	for _, landing := range slices.Backward(p.Landings(change)) {
		release := p.ShippedIn(landing)
		if release == nil || !release.IsPublished() {
			continue
		}
		if !slices.ContainsFunc(firsts, func(first *changelog.Release) bool { return p.History.Contains(release, first) }) {
			firsts = append(firsts, release)
		}
	}
	slices.Reverse(firsts)
	return firsts
}

// changeSince says in a few words which releases have a change.
func (p *product) changeSince(change *catalog.Change) string {
	var names []string
	firsts := p.firstReleases(change)
	for _, release := range firsts {
		names = append(names, release.Version.String())
	}
	if len(names) > 0 {
		since := "since " + names[0]
		if latest := catalog.Latest(p.Releases); latest.Index < firsts[0].Index && !p.History.Contains(latest, firsts[0]) {
			since = "in " + names[0] // a patch that later series do not build on
		}
		if len(names) > 1 {
			since += ", also in " + strings.Join(names[1:], ", ")
		}
		return since + p.reversal(change)
	}
	for _, note := range slices.Backward(change.Listings) {
		if note.Release.IsPublished() {
			return "only in pre-release " + note.Release.Version.String()
		}
	}
	return "not released yet"
}

// reversal returns words such as ", reverted in v1.2.1" if a published release reverts the change, or "".
func (p *product) reversal(change *catalog.Change) string {
	for _, revert := range change.RevertedBy {
		if firsts := p.firstReleases(revert); len(firsts) > 0 && slices.Contains(change.UndoneBy, revert) {
			return ", reverted in " + firsts[0].Version.String()
		} else if len(firsts) > 0 {
			return ", partly reverted in " + firsts[0].Version.String()
		}
	}
	return ""
}

// termSince says when a term was added, and whether it was retired. It says "since"
// only if a note adds the term in the series that first names it.
func (p *product) termSince(term *catalog.Term) string {
	if i := slices.IndexFunc(term.Lives, (*catalog.Life).IsStated); i >= 0 {
		return statedSince(term.Lives[i:])
	}
	var oldest *changelog.Release
	name := func(release *changelog.Release) {
		if oldest == nil || release.Index > oldest.Index {
			oldest = release
		}
	}
	for _, change := range term.Changes {
		name(change.Main.Release)
	}
	for _, event := range term.Events {
		name(event.Release)
	}
	if oldest == nil {
		return ""
	}
	var came, went string
	named := "first mentioned in " + catalog.NameOf(oldest)
	for _, event := range term.Events {
		switch {
		case event.Announced || !event.Release.IsPublished():
		case event.Action.Retires() && event.Undone == nil:
			went = ", " + string(event.Action) + " in " + placeOf(event)
		case event.Action != changelog.Added && event.Action != changelog.Alpha:
		case p.SeriesOf(event.Release) == p.SeriesOf(oldest):
			came = cmp.Or(came, "since "+placeOf(event))
		default:
			came = cmp.Or(came, named+", "+string(event.Action)+" in "+placeOf(event))
		}
	}
	return cmp.Or(came, named) + went
}

// placeOf returns an event's release, with the program or the part that it is confined to.
func placeOf(event *catalog.Event) string {
	if scope := strings.TrimSpace(event.Owner + " " + event.Within); scope != "" {
		return event.Release.Version.String() + " (" + scope + ")"
	}
	return event.Release.Version.String()
}
