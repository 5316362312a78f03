// Package history says which releases a release contains.
//
// Each release builds on the one before it in its series. Until its first final
// release, a series also builds on the newest release of a lower series that was
// out by then. A release contains all that it builds on, directly or not. So a
// patch brings nothing from another series, and a patch that came out after the
// next series is in no other series, however late.
package history

import (
	"math/big"

	"changesite/internal/changelog"
	"changesite/internal/config"
)

// History is what each release of a product contains.
type History struct {
	// Branches is set if the changelogs are written for a branch for each series,
	// as in Kubernetes: the next series lists a patch's fixes again.
	Branches bool

	releases []*changelog.Release
	basis    basis
	timeline timeline
	// contents has, by a release's Index, a bit for each release that it contains.
	contents []big.Int
	// tagged has the releases whose place git has settled.
	tagged map[*changelog.Release]bool
}

// Of returns a product's history: as the config says, or else as its changelogs show.
func Of(product *changelog.Product, configured string) History {
	h := History{releases: product.Releases, timeline: newTimeline(product.Releases)}
	if configured != "" {
		h.Branches, h.basis = configured == config.HistoryBranches, byConfig
	} else {
		h.Branches, h.basis = h.detectBranches()
	}
	if !h.Branches {
		h.timeline.findLatePatches(h.releases)
	}
	h.contents = make([]big.Int, len(h.releases))
	for release, parents := range h.parents(h.Branches) {
		h.add(release, parents...)
	}
	return h
}

// Contains reports whether release has all that other has. It is true of a
// release and itself, and never of a higher version.
func (h History) Contains(release, other *changelog.Release) bool {
	return h.contents[release.Index].Bit(h.bit(other)) == 1
}

// Adds returns the highest other release that one contains, or nil, and the releases
// that only one of the two contains, from the highest down.
func (h History) Adds(release *changelog.Release) (base *changelog.Release, differing []*changelog.Release) {
	set := new(big.Int).SetBit(&h.contents[release.Index], h.bit(release), 0)
	highest := func() *changelog.Release { return h.releases[len(h.releases)-set.BitLen()] }
	if set.Sign() != 0 {
		base = highest()
		set.Xor(set, &h.contents[base.Index])
	}
	for differing = append(differing, release); set.Sign() != 0; set.SetBit(set, set.BitLen()-1, 0) {
		differing = append(differing, highest())
	}
	return base, differing
}

// CameAfter reports whether release is known to have come out after other,
// whatever their versions. A draft comes after all that is published.
func (h History) CameAfter(release, other *changelog.Release) bool {
	return h.timeline.surelyAfter(release, other)
}

// bit returns a release's position in a bit set. It counts from the oldest release, so that an old release's set
// stays small.
func (h History) bit(release *changelog.Release) int { return len(h.releases) - 1 - release.Index }

// add records that release contains itself, and all that its parents do.
func (h History) add(release *changelog.Release, parents ...*changelog.Release) {
	set := &h.contents[release.Index]
	set.SetBit(set, h.bit(release), 1)
	for _, parent := range parents {
		set.Or(set, &h.contents[parent.Index])
	}
}
