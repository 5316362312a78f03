// Package dedupe groups a product's notes into changes.
//
// Notes that credit one PR form an entry. Entries are then paired by their
// text, best match first, wherever one can be the other's backport. A false
// merge tells someone that they have a fix that they lack, so every doubt
// leaves two changes, marked as related.
package dedupe

import (
	"cmp"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/distinct"
	"changesite/internal/version"
)

// Reason says why a note is part of its change.
type Reason string

// The reasons. The note that a change starts from has none.
const (
	SamePR        Reason = "same PR"
	IdenticalText Reason = "identical text"
	SimilarText   Reason = "similar text"
	Config        Reason = "config"
)

// Member is a note of a change.
type Member struct {
	*changelog.Note
	Reason Reason
}

// Change is all the notes that tell of one thing.
type Change struct {
	// Main is the note whose wording stands for the change.
	Main *changelog.Note
	// Members has the notes of the original PR first, then those of each
	// backport. Every note is a member of exactly one change.
	Members []Member
	// Shared has notes of other changes that also tell of this one: they credit
	// several PRs, or are backports that bundle several fixes.
	Shared []*changelog.Note
	// Related has changes that read alike but were not merged.
	Related []*Change

	// PR is the original's number, or 0.
	PR int
	// The rest is the union over all members.
	PRs            []int
	Authors        []string
	SIGs           []string
	Kinds          []string
	Areas          []string
	CVEs           []string
	Docs           []changelog.Link
	ActionRequired bool
}

// newChange makes the change of a finished cluster.
func newChange(c *cluster) *Change {
	entries := c.entries
	slices.SortFunc(entries, compareOriginality)
	change := &Change{PR: entries[0].pr, Members: make([]Member, 0, len(entries[0].notes))}
	for i, e := range entries {
		reason := e.reason
		if i == 0 {
			reason = ""
		}
		for j, note := range e.notes {
			if j > 0 && i == 0 {
				reason = e.innerReason()
			}
			change.add(Member{note, reason})
		}
	}
	change.Main = slices.MinFunc(change.Members, func(a, b Member) int {
		return cmp.Or(
			compareFalseFirst(a.Release.Version.IsPrerelease(), b.Release.Version.IsPrerelease()),
			compareFalseFirst(!a.Credits(change.PR), !b.Credits(change.PR)),
			compareFalseFirst(a.Release.Version.IsPatch(), b.Release.Version.IsPatch()),
			compareFalseFirst(len(a.PRs) > 1, len(b.PRs) > 1),
		)
	}).Note
	slices.SortStableFunc(change.Kinds, func(a, b string) int { return changelog.KindRank(a) - changelog.KindRank(b) })
	return change
}

// compareOriginality puts first the entry that the others were picked from.
func compareOriginality(a, b *entry) int {
	order := cmp.Or(compareFalseFirst(a.pr == 0, b.pr == 0), compareFalseFirst(a.trunk == nil, b.trunk == nil))
	if order == 0 && a.trunk != nil {
		order = version.Compare(b.trunk.Version, a.trunk.Version)
	}
	return cmp.Or(order, cmp.Compare(a.pr, b.pr), cmp.Compare(a.id, b.id))
}

func compareFalseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

func (c *Change) add(m Member) {
	c.Members = append(c.Members, m)
	for _, pr := range m.PRs {
		c.PRs = distinct.Append(c.PRs, pr.Number)
	}
	c.Authors = distinct.Append(c.Authors, m.Authors...)
	c.SIGs = distinct.Append(c.SIGs, m.SIGs...)
	c.Kinds = distinct.Append(c.Kinds, m.Kinds...)
	c.Areas = distinct.Append(c.Areas, m.Areas...)
	c.CVEs = distinct.Append(c.CVEs, m.CVEs...)
	c.Docs = distinct.Append(c.Docs, m.Docs...)
	c.ActionRequired = c.ActionRequired || m.ActionRequired
}

// IsSecurityFix reports whether the change names a CVE or is listed under security.
func (c *Change) IsSecurityFix() bool {
	return len(c.CVEs) > 0 || slices.Contains(c.Kinds, changelog.KindSecurity)
}
