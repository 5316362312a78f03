package dedupe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"changesite/internal/collect"
	"changesite/internal/source/ancestry"
)

// work is a PR or a commit: its strand, or what git calls it if no note credits it.
// Two backports of a PR that has no note are still one change.
type work struct {
	strand *strand
	name   ancestry.Work
}

func (w work) readsLike(other work) bool {
	return w.strand != nil && other.strand != nil && w.strand.sharesMostWords(other.strand)
}

// picker finds the strands on both sides of git's cherry-picks.
type picker struct {
	*strands
	byCommit  map[string][]*strand // by the start of a hash
	originals map[work][]work
}

// mergePicks joins each backport to its original. One that bundles several joins
// the one that it reads most like, and is shared with the others.
func (m merger) mergePicks(all *strands, picks []ancestry.Pick) {
	if len(picks) == 0 {
		return
	}
	p := newPicker(all, picks)
	firstOf := map[string]*strand{} // the first backport of originals that have no note
	for _, backport := range all.all {
		var noted []*strand
		var names []string
		for _, source := range p.sourcesOf(backport) {
			if source.strand != nil {
				noted = append(noted, source.strand)
			}
			names = append(names, fmt.Sprint(source.name))
		}
		if len(noted) == 0 && len(names) > 0 {
			key := strings.Join(slices.Sorted(slices.Values(names)), " ")
			firstOf[key] = cmp.Or(firstOf[key], backport)
			noted = append(noted, firstOf[key])
		}
		noted = slices.DeleteFunc(noted, func(original *strand) bool { return !m.allows(original.cluster, backport.cluster) })
		if len(noted) == 0 {
			continue
		}
		likeness := func(original *strand) float64 {
			l := m.words.closest(original.wordings, backport.wordings, 0)
			return l.overlap + l.cover
		}
		merge(slices.MaxFunc(noted, func(a, b *strand) int { return cmp.Compare(likeness(a), likeness(b)) }), backport, Git)
		for _, original := range noted {
			for _, note := range backport.notes {
				all.shared = append(all.shared, sharedNote{note, original})
			}
		}
	}
}

// allows reports whether the config and their size let two clusters be one.
func (m merger) allows(x, y *cluster) bool {
	return x == y || x.notes+y.notes <= maxNotes && !slices.ContainsFunc(x.strands, func(a *strand) bool {
		return slices.ContainsFunc(y.strands, func(b *strand) bool { return m.apart.keepApart(a, b) })
	})
}

func newPicker(all *strands, picks []ancestry.Pick) picker {
	p := picker{strands: all, byCommit: map[string][]*strand{}, originals: map[work][]work{}}
	for _, s := range all.all {
		for _, note := range s.notes {
			for _, hash := range commitsOf(note) {
				if list := p.byCommit[hash[:shortHash]]; len(list) == 0 || list[len(list)-1] != s {
					p.byCommit[hash[:shortHash]] = append(list, s)
				}
			}
		}
	}
	for _, pick := range picks {
		backports, originals := p.find(pick.Backport), p.find(pick.Original)
		for _, backport := range backports {
			for _, original := range originals {
				// Where a PR has several notes, only their words tell which is which.
				sure := len(backports)+len(originals) == 2 || backport.readsLike(original)
				if sure && backport != original {
					p.originals[backport] = collect.AppendNew(p.originals[backport], original)
					if backport.strand != nil {
						backport.strand.evidence = cmp.Or(backport.strand.evidence, pick.Evidence)
					}
				}
			}
		}
	}
	return p
}

func (p picker) find(name ancestry.Work) []work {
	found := p.byPR[name.PR]
	if len(found) == 0 && name.Commit != "" {
		candidates := slices.Clone(p.byCommit[name.Commit[:shortHash]])
		found = slices.DeleteFunc(candidates, func(s *strand) bool { return !s.credits(name.Commit) })
	}
	if len(found) == 0 {
		if name.PR != 0 {
			name.Commit = ""
		}
		return []work{{name: name}}
	}
	var works []work
	for _, s := range found[:min(len(found), maxCandidates)] {
		works = append(works, work{strand: s})
	}
	return works
}

func (s *strand) credits(commit string) bool {
	for _, note := range s.notes {
		if slices.ContainsFunc(commitsOf(note), func(hash string) bool { return strings.HasPrefix(commit, hash) }) {
			return true
		}
	}
	return false
}

// maxSources bounds the work for a long chain of picks, or a circle.
const maxSources = 64

// sourcesOf follows picks of picks back to the works that they started from.
func (p picker) sourcesOf(backport *strand) []work {
	var sources []work
	queue := []work{{strand: backport}}
	for i := 0; i < len(queue) && i < maxSources; i++ {
		originals := p.originals[queue[i]]
		if queue = collect.AppendNew(queue, originals...); i > 0 && len(originals) == 0 {
			sources = append(sources, queue[i])
		}
	}
	return sources
}
