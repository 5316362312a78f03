package advisory

import (
	"slices"

	"changesite/internal/changelog"
)

// withdrawalOf returns the statement that calls an advisory a mistake, unless a later release fixes it after all.
func withdrawalOf(findings []finding) *changelog.Statement {
	i := slices.IndexFunc(findings, func(f finding) bool { return f.withdraws })
	fixesLater := func(f finding) bool { return f.Claim == changelog.Fixes && f.Release != findings[i].Release }
	if i < 0 || slices.ContainsFunc(findings[:i], fixesLater) {
		return nil
	}
	withdrawal := findings[i].Statement
	withdrawal.Claim = changelog.Mentions
	return &withdrawal
}

// newWithdrawn returns an advisory that affects no version and needs no fix.
func newWithdrawn(product *changelog.Product, findings []finding, withdrawal changelog.Statement) *changelog.Advisory {
	mentions := slices.Clone(findings)
	for i := range mentions {
		mentions[i].Claim, mentions[i].affected, mentions[i].fixed = changelog.Mentions, nil, nil
	}
	slices.Reverse(mentions) // the oldest text describes it
	a := newAdvisory(product, mentions)
	slices.Reverse(a.Statements)
	a.Withdrawn = &withdrawal
	return a
}
