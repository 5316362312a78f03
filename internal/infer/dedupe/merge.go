package dedupe

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/config"
	"changesite/internal/infer/effect"
	"changesite/internal/infer/history"
	"changesite/internal/source/ancestry"
)

// cluster is the strands that have been found to be one change so far.
type cluster struct {
	strands  []*strand
	original *strand // the one that the others were picked from
	notes    int
	change   *Change
}

// Notes is a product's notes, with their words read.
type Notes struct {
	product *changelog.Product
	words   *vocabulary
}

// Read reads the words of a product's notes. It is a step of its own so that
// it can run while their effects are being read.
func Read(product *changelog.Product) Notes { return Notes{product, vocabularyOf(product)} }

// Changes returns the product's changes, in the order of their main notes. picks are
// those of the product's repository, if that is at hand.
func (n Notes) Changes(readings *effect.Readings, h history.History, cfg *config.Config, picks ...ancestry.Pick) []*Change {
	product, words := n.product, n.words
	found := findStrands(product, readings, h, words)
	m := merger{judge{history: h, words: words, span: prsPerSeries(product)}, separationsOf(product, cfg)}
	mergeConfigured(product, cfg, found.byPR)
	m.mergePicks(found, picks)
	dropBoilerplate(found.all, maxSpansIdentical*m.span)
	pairs := m.findPairs(found.all)
	for _, p := range pairs {
		if a, b := found.all[p.a], found.all[p.b]; p.asOne && a.cluster != b.cluster && m.canMerge(a.cluster, b.cluster) {
			reason := SimilarText
			if p.identical {
				reason = IdenticalText
			}
			merge(a, b, reason)
		}
	}

	changeOf := make([]*Change, product.NoteCount)
	for _, s := range found.all {
		if s.cluster.change == nil {
			s.cluster.change = newChange(s.cluster)
			s.cluster.change.Additions = words.additionsTo(s.cluster.change, h)
		}
		for _, note := range s.notes {
			changeOf[note.Index] = s.cluster.change
		}
	}
	for _, shared := range found.shared {
		if change := shared.strand.cluster.change; change != changeOf[shared.note.Index] {
			change.Shared = append(change.Shared, shared.note)
		}
	}
	for _, p := range pairs {
		m.relate(p, found.all[p.a], found.all[p.b])
	}
	var changes []*Change
	for i, change := range changeOf {
		if change.Main.Index == i {
			change.Shared, changes = collect.Distinct(change.Shared), append(changes, change)
		}
	}
	return changes
}

// merger joins clusters.
type merger struct {
	judge
	apart separations
}

// maxNotes is how many notes a change may have. Each of its releases shows them all, so
// the cost grows with the square. It is more than a project has branches or pre-releases.
const maxNotes = 100

// canMerge checks every pair across two clusters, so that A and C are not
// merged only because each is like B.
func (m merger) canMerge(x, y *cluster) bool {
	if x.notes+y.notes > maxNotes {
		return false
	}
	for _, a := range x.strands {
		for _, b := range y.strands {
			if m.apart.keepApart(a, b) || !m.canCoexist(a, b) {
				return false
			}
			l := m.words.closest(a.wordings, b.wordings, minMemberCover)
			if (l.cover == 0 || l.contradicts || linkElsewhere(a.links, b.links)) && !a.reason.isStated() && !b.reason.isStated() {
				return false
			}
		}
	}
	return true
}

// isStated reports whether a merge holds whatever the texts say.
func (r Reason) isStated() bool { return r == Config || r == Git }

func merge(a, b *strand, reason Reason) {
	into, from := a.cluster, b.cluster
	if into == from {
		return
	}
	// A strand's reason is its weakest link to the original. So the reason for this
	// merge applies to every strand of the cluster that lacks the original.
	if compareOriginality(into.original, from.original) > 0 {
		into, from = from, into
	}
	for _, s := range from.strands {
		if s.cluster = into; s.reason == "" || reason != IdenticalText && s.reason != Config {
			s.reason = reason
		}
	}
	into.strands, into.notes = append(into.strands, from.strands...), into.notes+from.notes
}

const maxRelated = 4

// relate records a pair that did not merge: as a bundle of fixes, or as related changes.
func (m merger) relate(p pair, x, y *strand) {
	a, b := x.cluster.change, y.cluster.change
	if a == b {
		return
	}
	if p.asOne && !p.identical {
		if l := m.words.closest(x.wordings, y.wordings, minMatchCover); m.shareBundle(l, x, y) || m.shareBundle(l, y, x) {
			return
		}
	}
	if len(a.Related) < maxRelated && len(b.Related) < maxRelated {
		a.Related, b.Related = collect.AppendNew(a.Related, b), collect.AppendNew(b.Related, a)
	}
}

// shareBundle handles a backport that bundles two fixes. It has joined one of them.
// If it also has the whole text of fix, it is shown on that page too.
func (m merger) shareBundle(l likeness, bundle, fix *strand) bool {
	holdsFix := l.cover >= 0.9 && l.shared >= 4 && slices.Contains(bundle.wordings, l.long)
	if !holdsFix || bundle.trunk != nil || linkElsewhere(bundle.links, fix.links) {
		return false
	}
	for _, s := range fix.cluster.strands {
		if m.apart.keepApart(bundle, s) || !m.canCoexist(bundle, s) {
			return false
		}
	}
	// If the fix mostly repeats the bundle's own original, it is only a lookalike.
	if original := bundle.cluster.original; original != bundle && slices.ContainsFunc(original.wordings, l.short.addsLittleTo) {
		return false
	}
	fix.cluster.change.Shared = append(fix.cluster.change.Shared, bundle.notes...)
	return true
}
