package upgrade

import (
	"cmp"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/upgrade/scan"
)

// Verdict is what a check says of one upgrade.
type Verdict struct {
	*Check
	Release *changelog.Release // the one that brings it, or nil if the target lacks it
	Earlier bool               // the start of the upgrade has it too
	// Replacement is the name to use in the target, or "". Via has those that it has had in between.
	Replacement string
	Via         []string

	rank int // its place in the checklist
}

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
	To *changelog.Release
	// Sure has what the notes say of these very terms. Possible has the same names
	// in what seem to be other programs, and what was removed before the upgrade starts.
	Sure, Possible []Finding
	Files          []scan.File
}

// Find checks the uses in files against an upgrade. If to is nil or from itself,
// it finds all that holds for the latest release, or for from.
func (l *Checklist) Find(c *catalog.Catalog, from, to *changelog.Release, files []scan.File) *Findings {
	standing := to == nil || to == from
	if to == nil {
		if to = catalog.Latest(c.Releases); to.Index > from.Index {
			to = from
		}
	}
	byKey := map[string][]*Verdict{}
	for rank, check := range l.Checks {
		v := check.verdict(c, from, to)
		if v == nil || v.Earlier && !standing && from.Version.SameSeries(to.Version) {
			continue
		}
		v.rank = rank
		for _, key := range check.Keys {
			byKey[key] = append(byKey[key], v)
		}
	}
	for key, verdicts := range byKey {
		byKey[key] = withoutEchoes(verdicts)
	}

	found := &Findings{To: to, Files: files}
	for _, file := range files {
		type place struct {
			line int
			name string
		}
		reported := map[place]bool{}
		for i := range file.Uses {
			use := &file.Uses[i]
			f, match := judge(use, byKey[use.Key], standing)
			if match == NoMatch || reported[place{use.Line, f.Event.Name}] {
				continue
			}
			f.File, reported[place{use.Line, f.Event.Name}] = file.Name, match == Sure
			if match == Sure {
				found.Sure = append(found.Sure, f)
			} else {
				found.Possible = append(found.Possible, f)
			}
		}
	}
	slices.SortStableFunc(found.Sure, compareFindings)
	slices.SortStableFunc(found.Possible, compareFindings)
	return found
}

func compareFindings(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.Concern, b.Concern), compareBools(a.Earlier, b.Earlier), b.Release.Index-a.Release.Index, a.rank-b.rank)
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

// verdict returns nil if the check says nothing of an upgrade, nor of what comes after it.
func (c *Check) verdict(all *catalog.Catalog, from, to *changelog.Release) *Verdict {
	first := func(end *changelog.Release, releases []*changelog.Release) *changelog.Release {
		if i := slices.IndexFunc(releases, func(r *changelog.Release) bool { return all.History.Contains(end, r) }); i >= 0 {
			return releases[i]
		}
		return nil
	}
	v := &Verdict{Check: c, Release: first(to, c.Since), Earlier: first(from, c.Since) != nil, Replacement: c.Event.Replacement}
	if v.Release == nil {
		if c.Concern != Removal || c.Unless != nil || len(c.Since) > 0 && c.Since[0].Index > to.Index {
			return nil
		}
		return v
	}
	// What was long ago turned on, or made beta, is no news.
	if first(to, c.Unless) != nil || v.Earlier && !c.Lasts() {
		return nil
	}
	for _, next := range c.Successors {
		if first(to, next.Since) == nil {
			break
		}
		v.Via, v.Replacement = append(v.Via, v.Replacement), next.Name
	}
	return v
}

// Lasts reports whether a check is worth a line in later upgrades too. A gate
// that is stable is soon removed, often without a note.
func (c *Check) Lasts() bool {
	return c.Concern != Maturity || c.Action == changelog.Stable || c.Action == changelog.Locked
}

// withoutEchoes drops the verdicts that an earlier one always beats, so that a
// term in many notes costs no more for each use.
func withoutEchoes(verdicts []*Verdict) []*Verdict {
	type sort struct {
		scope         catalog.Scope
		concern       Concern
		earlier, held bool
	}
	seen := map[sort]bool{}
	return slices.DeleteFunc(verdicts, func(v *Verdict) (echo bool) {
		key := sort{v.Event.Scope(), v.Concern, v.Earlier, v.Release != nil}
		echo, seen[key] = seen[key], true
		return echo
	})
}

// judge returns the first verdict that surely matches a use, or else the first that possibly does.
func judge(use *scan.Use, verdicts []*Verdict, standing bool) (Finding, Match) {
	f, best := Finding{Line: use.Line}, NoMatch
	for _, v := range verdicts {
		match := v.match(use)
		switch {
		case v.Release == nil:
			if match == Sure && f.Ahead == nil {
				f.Ahead = v.Check
			}
		case v.Earlier && v.Concern == Removal && !standing:
			// The user runs without trouble on a release that is said to lack the term, so one of them errs.
			if match == Sure && best == NoMatch {
				f.Verdict, best = v, Possible
			}
		case best == Possible && f.Earlier && f.Concern == Removal && v.Earlier:
			// Its deprecation is older news still.
		case match > best:
			f.Verdict, best = v, match
		}
	}
	if best != NoMatch && f.Concern == Removal {
		f.Ahead = nil
	}
	return f, best
}

// Has reports whether there is a sure finding that is at least so pressing.
func (f *Findings) Has(concern Concern) bool { return len(f.Sure) > 0 && f.Sure[0].Concern <= concern }
