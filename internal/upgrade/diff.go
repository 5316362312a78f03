// Package upgrade says what moving from one release to another brings, as data.
//
// The compare page gives the same answers without having the rules: it looks
// them up in the [Tables] that the build emits.
package upgrade

import (
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
	"changesite/internal/infer/advisory"
)

// Diff is what moving from one release to another brings.
type Diff struct {
	From, To Found
	// Oldest is set if From is older than every release that has notes. From has only its version then.
	Oldest     *changelog.Release
	Advisories Advisories

	New        []*catalog.Change // in To and not in From
	AlreadyHad []*catalog.Change // listed on the way, but From has them
	Missing    []*catalog.Change // From has them, and no release in To lists them
	Reverted   []*catalog.Change // made and reverted on the way, with their reverts

	// Source has the release to name beside each of these changes; see [ReleasesOf].
	Source map[*catalog.Change]*changelog.Release
	// Remarks has the remarks on new changes that apply to this upgrade.
	Remarks map[*catalog.Change][]Remark
	// PrereleaseOnly marks the new changes that To may lack; see [catalog.Catalog.IsPrereleaseOnly].
	PrereleaseOnly map[*catalog.Change]bool
	Dependencies   []changelog.Dependency
	// NoDependencyList has the releases that only one of From and To contains, and whose changes to dependencies are
	// not stated.
	NoDependencyList []*changelog.Release
	KnownIssues      []catalog.KnownIssues
	Intros           Intros
	Regressions      []*catalog.Regression // that To is known to have
	Due              []*catalog.Event      // what was announced for the releases on the way
	TagsWithoutNotes []string              // on the way, newest first
}

// Side says whether a release is contained in the upgrade's From release, its To release, or both. A change's Side
// combines, with a bitwise or, those of all releases that list it.
type Side uint8

// The sides. A release that neither From nor To contains has the zero Side.
const (
	OnlyFrom Side = 1 << iota
	OnlyTo
	Both
)

// List names one of a [Diff]'s lists of changes.
type List string

// The lists.
const (
	New        List = "new"
	AlreadyHad List = "already_had"
	Missing    List = "missing"
)

// List returns the list for a change whose releases have these sides, or "".
func (s Side) List() List {
	switch {
	case s == OnlyTo:
		return New
	case s&OnlyTo != 0:
		return AlreadyHad
	case s == OnlyFrom:
		return Missing
	}
	return ""
}

// sides has each release's side, by its Index.
type sides []Side

// sidesOf takes a nil from to contain no release.
func sidesOf(c *catalog.Catalog, from, to *changelog.Release) sides {
	sides := make(sides, len(c.Releases))
	for i, release := range c.Releases {
		switch inFrom, inTo := from != nil && c.History.Contains(from, release), c.History.Contains(to, release); {
		case inFrom && inTo:
			sides[i] = Both
		case inFrom:
			sides[i] = OnlyFrom
		case inTo:
			sides[i] = OnlyTo
		}
	}
	return sides
}

func (s sides) of(change *catalog.Change) Side {
	var side Side
	for _, note := range change.Listings {
		side |= s[note.Release.Index]
	}
	return side
}

// ReleasesOf returns the releases that list a change, in the order in which a diff
// prefers to name them: the oldest first, but final releases before all others. Of the
// patches, the highest series' comes first: that series lacked the change until then.
func ReleasesOf(change *catalog.Change) []*changelog.Release {
	var finals, backports, prereleases []*changelog.Release
	highest := slices.IndexFunc(change.Listings, func(n *changelog.Note) bool { return n.Release.Version.IsPatch() })
	for _, note := range slices.Backward(change.Listings) {
		switch release := note.Release; {
		case release.Version.IsPrerelease():
			prereleases = append(prereleases, release)
		case release.Version.IsPatch() && !release.Version.SameSeries(change.Listings[highest].Release.Version):
			backports = append(backports, release)
		default:
			finals = append(finals, release)
		}
	}
	return slices.Concat(finals, backports, prereleases)
}

// Compare compares two releases, named as users type them. An error is a
// [diag.Problem] or a list of them.
func Compare(c *catalog.Catalog, fromName, toName string) (*Diff, error) {
	d := &Diff{
		Source: map[*catalog.Change]*changelog.Release{}, Remarks: map[*catalog.Change][]Remark{},
		PrereleaseOnly: map[*catalog.Change]bool{},
	}
	if err := d.findEnds(c, fromName, toName); err != nil {
		return nil, err
	}
	from, to := d.start(), d.To
	d.Advisories = AdvisoriesBetween(c, from, advisory.TargetOf(to.Release))
	sides := sidesOf(c, from.Release, to.Release)
	d.addDependencies(c, sides)
	var way []*changelog.Release
	tags := TagsBefore(c)
	for i, release := range c.Releases {
		if sides[i] == OnlyTo {
			way, d.TagsWithoutNotes = append(way, release), append(d.TagsWithoutNotes, tags[i]...)
			d.KnownIssues = append(d.KnownIssues, catalog.KnownIssuesOf(release)...)
		}
	}
	inNoList := func(change *catalog.Change) bool { return sides.afterReverts(change).List() == "" }
	listed := slices.DeleteFunc(slices.Clone(c.Changes), inNoList)
	for _, change := range c.InReadingOrder(listed) {
		d.add(c, change, sides)
	}
	d.setApart(c)
	d.Intros = IntrosBetween(c, from.Release, to.Release)
	d.Regressions, d.Due = c.RegressionsIn(to.Release), DueIn(c, way)
	return d, nil
}

// add puts a change in its list, if it has one.
func (d *Diff) add(c *catalog.Catalog, change *catalog.Change, sides sides) {
	releases, sourceSide := ReleasesOf(change), OnlyTo
	switch sides.afterReverts(change).List() {
	case New:
		d.New = append(d.New, change)
		d.PrereleaseOnly[change] = c.IsPrereleaseOnly(change, d.To.Release)
		d.Remarks[change] = slices.DeleteFunc(RemarksOn(c, change), func(r Remark) bool { return sides.of(r.About)&r.Needs == 0 })
	case AlreadyHad:
		d.AlreadyHad = append(d.AlreadyHad, change)
	case Missing:
		d.Missing, sourceSide = append(d.Missing, change), OnlyFrom
	default:
		return
	}
	d.Source[change] = releases[slices.IndexFunc(releases, func(r *changelog.Release) bool { return sides[r.Index] == sourceSide })]
}

// start returns From, which has no Release if it is older than the changelogs.
func (d *Diff) start() advisory.Target {
	if d.Oldest != nil {
		return advisory.Target{Version: d.From.Version}
	}
	return advisory.TargetOf(d.From.Release)
}

func (d *Diff) findEnds(c *catalog.Catalog, fromName, toName string) error {
	names := NamesOf(c)
	from, fromProblems := names.Find(fromName)
	if v, oldest := archived(c, fromName); fromProblems != nil && oldest != nil {
		from, d.Oldest, fromProblems = Found{Release: &changelog.Release{Version: v}}, oldest, nil
	}
	to, toProblems := names.Find(toName)
	if err := slices.Concat(fromProblems, toProblems).Err(); err != nil {
		return err
	}
	if version.Compare(from.Version, to.Version) > 0 {
		return diag.Errorf(diag.Position{}, "%s is newer than %s", from.Version, to.Version).
			WithHint("Name the older release first: %s %s.", to.Version, from.Version)
	}
	d.From, d.To = from, to
	return nil
}
