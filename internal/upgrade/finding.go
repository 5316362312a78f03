package upgrade

import (
	"cmp"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog/version"
	"changesite/internal/infer/advisory"
	"changesite/internal/upgrade/scan"
)

// Finding is a line of a user's file that uses a term which an upgrade affects.
type Finding struct {
	*Verdict
	File string
	Line int
	// Ahead is the term's removal after the target, if one is known or announced.
	Ahead *Check
}

// Findings is what an upgrade means for some files. Each list has the most
// pressing first, and then goes by release.
type Findings struct {
	To advisory.Target
	// Sure has what the notes say of these very terms. Possible has the same names
	// where they may be another program's or package's.
	Sure, Possible []Finding
	Files          []scan.File
	// NothingSought says that no note of the product is read as a reason to change a file.
	NothingSought bool
}

// Find checks the uses in files against an upgrade. If to is nil or from itself,
// it finds all that holds for the latest release, or for from.
func (l *Checklist) Find(c *catalog.Catalog, from advisory.Target, to *advisory.Target, files []scan.File) *Findings {
	span, latest := AcrossSeries, advisory.TargetOf(catalog.Latest(c.Releases))
	switch {
	case to == nil && version.Compare(from.Version, latest.Version) < 0:
		span, to = NoUpgrade, &latest
	case to == nil || version.Compare(from.Version, to.Version) == 0:
		span, to = NoUpgrade, &from
	case from.Release != nil && from.Version.SameSeries(to.Version):
		span = WithinSeries
	}
	byKey := l.verdictsByKey(c, from, *to, span)
	found := &Findings{To: *to, Files: files, NothingSought: len(l.Checks) == 0}
	for _, file := range files {
		found.add(file, byKey)
	}
	slices.SortStableFunc(found.Sure, compareFindings)
	slices.SortStableFunc(found.Possible, compareFindings)
	return found
}

// add judges a file's uses. A line has one finding for each name: its first sure one, or else its first.
func (f *Findings) add(file scan.File, byKey map[string][]*Verdict) {
	type place struct {
		line int
		name string
	}
	var found [Sure + 1][]Finding
	for i := range file.Uses {
		finding, match := judge(&file.Uses[i], byKey[file.Uses[i].Key])
		if finding.File = file.Name; match != NoMatch {
			found[match] = append(found[match], finding)
		}
	}
	reported := map[place]bool{}
	repeats := func(f Finding) (seen bool) {
		seen, reported[place{f.Line, f.Event.Name}] = reported[place{f.Line, f.Event.Name}], true
		return seen
	}
	f.Sure = append(f.Sure, slices.DeleteFunc(found[Sure], repeats)...)
	f.Possible = append(f.Possible, slices.DeleteFunc(found[Possible], repeats)...)
}

func compareFindings(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(a.Class().Group(), b.Class().Group()), compareBools(a.Earlier, b.Earlier),
		b.Release.Index-a.Release.Index, a.rank-b.rank,
	)
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// judge returns the first verdict that surely matches a use, or else the first that possibly does.
// The compare page does the same in assets/js/audit/findings.js, since users' files never leave the browser.
func judge(use *scan.Use, verdicts []*Verdict) (Finding, Match) {
	f, best, silenced := Finding{Line: use.Line}, NoMatch, false
	for _, v := range verdicts {
		match := v.Counts[v.match(use)]
		if use.Guessed {
			match = min(match, Possible)
		}
		switch {
		case match == NoMatch, v.Earlier && silenced:
		case v.Silences:
			silenced = true
		case v.Outlook && match == Sure:
			f.Ahead = cmp.Or(f.Ahead, v.Check)
		case !v.Outlook && match > best:
			f.Verdict, best = v, match
		}
	}
	if f.Verdict != nil && f.Final {
		f.Ahead = nil
	}
	return f, best
}

// Has reports whether there is a sure finding in a group, or in a more urgent one.
func (f *Findings) Has(group Group) bool {
	return len(f.Sure) > 0 && f.Sure[0].Class().Group() <= group
}
