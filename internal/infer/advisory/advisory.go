// Package advisory reads what changelogs say of vulnerabilities, and tells
// where each version stands with them.
//
// An advisory comes from a heading, a note or a paragraph that names a CVE or a
// GHSA, or from a security note or section that names none. To name an id is
// not to fix it: see the rules in rules.go. A record from the facts outranks the notes.
package advisory

import (
	"cmp"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/facts"
	"changesite/internal/infer/dedupe"
	"changesite/internal/infer/history"
	"changesite/internal/text/markdown"
)

// Findings is all that the texts of a product say of advisories.
type Findings struct {
	product *changelog.Product
	all     []finding
}

// Find reads a product's texts.
func Find(product *changelog.Product, changes []*dedupe.Change) Findings {
	var findings []finding
	read := func(p passage) []finding { return readPassage(p, product) }
	tellsOfFix := func(text *markdown.Text) bool { return tellsOfSecurityFix(text.Plain) }
	finder := finder{collect.Memo(read), collect.Memo(detailsOfSection), collect.Memo(tellsOfFix), product}
	for _, change := range changes {
		findings = append(findings, finder.inChange(change)...)
	}
	for _, release := range product.Releases {
		findings = append(findings, finder.inSection(release, release.Body)...)
	}
	spreadDenials(findings)
	fixes := map[*changelog.Release]bool{}
	for _, f := range findings {
		fixes[f.Release] = fixes[f.Release] || f.Claim == changelog.Fixes
	}
	for _, release := range product.Releases {
		if !fixes[release] {
			findings = append(findings, findAnnounced(release)...)
		}
	}
	sortByRelease(findings)
	return Findings{product, findings}
}

func sortByRelease(findings []finding) {
	slices.SortStableFunc(findings, func(a, b finding) int { return a.Release.Index - b.Release.Index })
}

// Advisories returns those of the product's notes and of its records, those that came out last first.
func (f Findings) Advisories(h history.History, turnsOf Turns, records []facts.Advisory) []*changelog.Advisory {
	var advisories []*changelog.Advisory
	ids := aliasesOf(records, f.all)
	for _, same := range ids.group(withRecordIDs(withReplacements(h, f.all, turnsOf), records, ids)) {
		if withdrawal := withdrawalOf(same); withdrawal != nil {
			advisories = append(advisories, newWithdrawn(f.product, same, *withdrawal))
			continue
		}
		same = withTurns(h, same, turnsOf)
		dropSuperseded(h, same)
		advisories = append(advisories, newAdvisory(f.product, same))
	}
	advisories = withRecords(f.product, advisories, records, ids)
	sortByRecency(f.product, advisories)
	for i, a := range advisories {
		a.Index, a.Aliases, a.Disagreements = i, ids.others(a.ID), disagreementsOf(f.product, h, a)
	}
	return advisories
}

// finding is a statement about an advisory, with the details in its text.
type finding struct {
	changelog.Statement
	id, alias string // the alias is the GHSA that the text gives for a CVE
	key       any    // without an id, this is equal for the findings of one advisory
	heading   bool   // the id heads a section of its own
	denied    bool   // that section says that there is no fix, or no need for one
	withdraws bool   // the id was a mistake
	// supersedes marks a fix that calls the earlier ones insufficient.
	supersedes bool
	details
}

// dropSuperseded turns a fix into a mention if a later release calls it insufficient.
func dropSuperseded(h history.History, findings []finding) {
	var last *changelog.Release // the findings are newest first
	for i, f := range findings {
		switch {
		case f.supersedes:
			last = f.Release
		case f.Claim == changelog.Fixes && last != nil && !last.Version.SameBase(f.Release.Version) && h.Contains(last, f.Release):
			findings[i].Claim = changelog.Mentions
		}
	}
}

func newAdvisory(product *changelog.Product, findings []finding) *changelog.Advisory {
	a := &changelog.Advisory{ID: findings[0].id}
	for _, f := range findings {
		a.Statements = append(a.Statements, f.Statement)
	}
	a.Statements = collect.Distinct(a.Statements)

	var stated []changelog.Fix
	slices.SortStableFunc(findings, func(x, y finding) int { return y.weight() - x.weight() })
	a.Source = findings[0].Statement
	for _, f := range findings {
		a.Title, a.Vector = cmp.Or(a.Title, f.title), cmp.Or(a.Vector, f.vector)
		a.Severity, a.Score = cmp.Or(a.Severity, f.severity), cmp.Or(a.Score, f.score)
		a.Components = collect.AppendNew(a.Components, f.components...)
		for _, r := range f.affected {
			if !slices.ContainsFunc(a.Affected, func(known changelog.Range) bool { return known.Text == r.Text }) {
				a.Affected = append(a.Affected, r)
			}
		}
		for _, v := range f.fixed {
			stated = append(stated, changelog.Fix{Version: v, Release: product.Release(v), Source: f.Statement})
		}
	}
	limitToSeries(a.Affected)
	stated = slices.DeleteFunc(stated, func(fix changelog.Fix) bool { return isRevertedLater(a, Target{Version: fix.Version}) })
	a.Fixed = firstOfEachSeries(append(stated, claimedFixes(a, stated)...))
	return a
}

// weight says how much a finding is worth as the source of title and rating.
func (f finding) weight() int {
	switch {
	case f.heading:
		return 3
	case f.Claim == changelog.Fixes && f.severity != "":
		return 2
	case f.Claim == changelog.Fixes:
		return 1
	}
	return 0
}

// claimedFixes returns the releases that say they fix an advisory, for the
// series of which its own lists say nothing.
func claimedFixes(a *changelog.Advisory, stated []changelog.Fix) []changelog.Fix {
	var fixes []changelog.Fix
	var revertedIn *changelog.Release
	for _, s := range a.Statements {
		v := s.Release.Version
		switch {
		case s.Claim == changelog.RevertsFix:
			revertedIn = s.Release
		case s.Claim != changelog.Fixes, revertedIn != nil && revertedIn != s.Release && revertedIn.Version.SameSeries(v):
		case slices.ContainsFunc(stated, func(f changelog.Fix) bool { return f.Version.SameSeries(v) }):
		case slices.ContainsFunc(a.Affected, func(r changelog.Range) bool { return !r.To.IsOpen() && r.Covers(v) }):
		default:
			fixes = append(fixes, changelog.Fix{Version: v, Release: s.Release, Source: s})
		}
	}
	return fixes
}

func firstOfEachSeries(fixes []changelog.Fix) []changelog.Fix {
	slices.SortStableFunc(fixes, func(a, b changelog.Fix) int { return version.Compare(b.Version, a.Version) })
	fixes = slices.CompactFunc(fixes, func(a, b changelog.Fix) bool { return version.Compare(a.Version, b.Version) == 0 })
	var first []changelog.Fix
	for _, fix := range fixes {
		switch n := len(first); {
		case n == 0 || !first[n-1].Version.SameSeries(fix.Version):
			first = append(first, fix)
		case !fix.Version.IsPrerelease() || !first[n-1].Version.SameBase(fix.Version) || first[n-1].Version.IsPrerelease():
			first[n-1] = fix
		}
	}
	return first
}
