// Package dedupe merges a product's notes into changes.
//
// Notes that credit one PR form a strand. Strands are joined where the config or
// git says so, and then by their text, best match first, wherever one can be the
// other's backport. A false merge tells someone that they have a fix that they
// lack, so every doubt leaves two changes, marked as related.
package dedupe

import (
	"cmp"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
)

// Reason says why a note is part of its change.
type Reason string

// The reasons. The note that a change starts from has none.
const (
	SamePR        Reason = "same PR"
	IdenticalText Reason = "identical text"
	SimilarText   Reason = "similar text"
	Git           Reason = "git"
	Config        Reason = "config"
)

// Member is a note of a change.
type Member struct {
	*changelog.Note
	Reason Reason
	// Evidence is the hash of the commit that records the cherry-pick, if the reason is Git.
	Evidence string
}

// Change is all the notes that describe one thing.
type Change struct {
	// Main is the note whose wording stands for the change.
	Main *changelog.Note
	// Members has the notes of the original PR first, then those of each
	// backport. Every note is a member of exactly one change.
	Members []Member
	// Additions has the members outside Main's release that say what its notes, and earlier additions, do not.
	Additions []*changelog.Note
	// Shared has notes of other changes that also describe this one: they credit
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
	strands := c.strands
	slices.SortFunc(strands, compareOriginality)
	change := &Change{PR: strands[0].pr, Members: make([]Member, 0, len(strands[0].notes))}
	for i, s := range strands {
		for j, note := range s.notes {
			member := Member{Note: note}
			switch {
			case i > 0 && s.reason == Git:
				member.Reason, member.Evidence = Git, cmp.Or(s.evidence, strands[0].evidence)
			case i > 0:
				member.Reason = s.reason
			case j > 0 && len(note.PRs) > 0:
				member.Reason = SamePR
			case j > 0:
				member.Reason = IdenticalText
			}
			change.Members = append(change.Members, member)
		}
	}
	change.gather()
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

// compareOriginality puts first the strand that the others were picked from.
func compareOriginality(a, b *strand) int {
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

// gather collects the PRs, authors and labels of all members.
func (c *Change) gather() {
	for _, m := range c.Members {
		for _, pr := range m.PRs {
			c.PRs = append(c.PRs, pr.Number)
		}
		c.Authors, c.SIGs, c.Kinds = append(c.Authors, m.Authors...), append(c.SIGs, m.SIGs...), append(c.Kinds, m.Kinds...)
		c.Areas, c.CVEs, c.Docs = append(c.Areas, m.Areas...), append(c.CVEs, m.CVEs...), append(c.Docs, m.Docs...)
		c.ActionRequired = c.ActionRequired || m.ActionRequired
	}
	c.PRs, c.Authors = collect.Distinct(c.PRs), collect.Distinct(c.Authors)
	c.SIGs, c.Kinds = collect.Distinct(c.SIGs), collect.Distinct(c.Kinds)
	c.Areas, c.CVEs, c.Docs = collect.Distinct(c.Areas), collect.Distinct(c.CVEs), collect.Distinct(c.Docs)
}
