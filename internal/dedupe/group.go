package dedupe

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/distinct"
	"changesite/internal/history"
)

// cluster is the entries that have been found to be one change so far.
type cluster struct {
	entries []*entry
	change  *Change
}

// Group returns the product's changes, in the order of their main notes.
func Group(product *changelog.Product, h history.History, cfg *config.Config) []*Change {
	words := newVocabulary(product.NoteCount)
	es := groupByPR(product, h, words)
	words.weigh()
	g := grouper{judge: judge{history: h, words: words, span: prsPerSeries(product)}, apart: map[[2]int]bool{}}
	g.applyConfig(es, cfg)
	dropBoilerplate(es.all, maxSpansIdentical*g.span)
	pairs := g.findPairs(es.all)
	for _, p := range pairs {
		if a, b := es.all[p.a], es.all[p.b]; p.asOne && a.cluster != b.cluster && g.canMerge(a.cluster, b.cluster) {
			reason := SimilarText
			if p.identical {
				reason = IdenticalText
			}
			merge(a, b, reason)
		}
	}

	byMain := make([]*Change, product.NoteCount)
	for _, e := range es.all {
		if e.cluster.change == nil {
			e.cluster.change = newChange(e.cluster)
			byMain[e.cluster.change.Main.Index] = e.cluster.change
		}
	}
	for _, shared := range es.shared {
		shared.entry.cluster.change.share(shared.note)
	}
	for _, p := range pairs {
		g.relate(p, es.all[p.a], es.all[p.b])
	}
	return slices.DeleteFunc(byMain, func(change *Change) bool { return change == nil })
}

type grouper struct {
	judge
	apart map[[2]int]bool // PRs that the config keeps apart
}

func (g grouper) applyConfig(es *entries, cfg *config.Config) {
	for _, set := range cfg.Separate {
		for _, a := range set.PRs {
			for _, b := range set.PRs {
				g.apart[[2]int{a, b}] = a != b
			}
		}
	}
	for _, set := range cfg.Merge {
		var found []*entry
		for _, pr := range set.PRs {
			found = append(found, es.byPR[pr]...)
		}
		for _, e := range found {
			merge(found[0], e, Config)
		}
	}
}

// canMerge checks every pair across two clusters, so that a chain of likenesses
// cannot glue together entries that are not alike themselves.
func (g grouper) canMerge(x, y *cluster) bool {
	for _, a := range x.entries {
		for _, b := range y.entries {
			if g.apart[[2]int{a.pr, b.pr}] || !g.canCoexist(a, b) {
				return false
			}
			l := g.words.closest(a.wordings, b.wordings, minMemberCover)
			if (l.cover == 0 || l.contradicts) && a.reason != Config && b.reason != Config {
				return false
			}
		}
	}
	return true
}

func merge(a, b *entry, reason Reason) {
	into, from := a.cluster, b.cluster
	if into == from {
		return
	}
	// The reason tells how an entry ties in with the original, so a weaker tie
	// between two clusters counts for all of the one that lacks the original.
	if compareOriginality(slices.MinFunc(into.entries, compareOriginality), slices.MinFunc(from.entries, compareOriginality)) > 0 {
		into, from = from, into
	}
	for _, e := range from.entries {
		if e.cluster = into; e.reason == "" || reason != IdenticalText && e.reason != Config {
			e.reason = reason
		}
	}
	into.entries = append(into.entries, from.entries...)
}

const maxRelated = 4

// relate records a pair that did not merge: as a bundle, or as a near miss.
func (g grouper) relate(p pair, x, y *entry) {
	a, b := x.cluster.change, y.cluster.change
	if a == b {
		return
	}
	if p.asOne && !p.identical {
		if m := g.words.match(x, y); g.shareBundle(m, x, y) || g.shareBundle(m, y, x) {
			return
		}
	}
	if len(a.Related) < maxRelated && len(b.Related) < maxRelated {
		a.Related, b.Related = distinct.Append(a.Related, b), distinct.Append(b.Related, a)
	}
}

// shareBundle shows a backport on the page of fix too, if it holds fix's whole
// text beside that of the change that it joined.
func (g grouper) shareBundle(m match, bundle, fix *entry) bool {
	if m.cover < 0.9 || m.shared < 4 || bundle.trunk != nil || !slices.Contains(bundle.wordings, m.long) {
		return false
	}
	for _, e := range fix.cluster.entries {
		if g.apart[[2]int{bundle.pr, e.pr}] || !g.canCoexist(bundle, e) {
			return false
		}
	}
	// If the fix mostly repeats the bundle's own original, it is only a lookalike.
	if original := bundle.cluster.entries[0]; original != bundle && slices.ContainsFunc(original.wordings, m.short.addsLittleTo) {
		return false
	}
	for _, note := range bundle.notes {
		fix.cluster.change.share(note)
	}
	return true
}

func (c *Change) share(note *changelog.Note) {
	if !slices.ContainsFunc(c.Members, func(m Member) bool { return m.Note == note }) {
		c.Shared = distinct.Append(c.Shared, note)
	}
}

// CheckConfig reports the PRs under merge and separate that no note credits,
// and pairs that are under both.
func CheckConfig(products []*changelog.Product, cfg *config.Config) diag.List {
	if len(cfg.Merge)+len(cfg.Separate) == 0 {
		return nil
	}
	credited := map[int]bool{}
	for _, product := range products {
		for note := range product.Notes() {
			for _, pr := range note.PRs {
				credited[pr.Number] = true
			}
		}
	}
	var problems diag.List
	for _, set := range slices.Concat(cfg.Merge, cfg.Separate) {
		for _, pr := range set.PRs {
			if !credited[pr] {
				problems = append(problems, diag.Warningf(set.At, "no note credits #%d", pr).WithHint("Correct the number, or remove it."))
			}
		}
	}
	for _, apart := range cfg.Separate {
		for _, together := range cfg.Merge {
			both := slices.DeleteFunc(distinct.Append(nil, apart.PRs...), func(pr int) bool { return !slices.Contains(together.PRs, pr) })
			if len(both) > 1 {
				problems = append(problems, diag.Errorf(apart.At, "#%d and #%d are also under merge, on line %d", both[0], both[1], together.At.Line).
					WithHint("Keep them under merge or under separate."))
			}
		}
	}
	return problems
}
