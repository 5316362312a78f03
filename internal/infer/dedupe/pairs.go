package dedupe

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
)

const (
	// A wording is looked up by its rarest words, among the strands nearest to
	// it in PR number. Both bounds keep the work linear.
	lookupWords = 4
	neighbours  = 10
	// minRelatedOverlap is what two strands that are not one change need to be related.
	minRelatedOverlap = 0.7
)

// pair is a match that may merge or relate two strands. There can be millions,
// so it holds no pointer to follow while they are sorted.
type pair struct {
	a, b      int // the strands' ids, the lower first
	gap       int
	score     float64
	asOne     bool // see judge.readsAsOne
	identical bool
}

// finder lists the ids of the strands that have each word and each wording, in order.
type finder struct {
	judge
	all       []*strand
	byWord    [][]int
	byWording map[*wording][]int

	// All strands' wordings stand in one list, so that ruling out a pair loads
	// neither strand. starts has where each one's begin, by id, and then the end.
	wordings []*wording
	starts   []int
}

func (f *finder) wordingsOf(id int) []*wording { return f.wordings[f.starts[id]:f.starts[id+1]] }

// findPairs returns the pairs of strands that read alike, best first.
func (j judge) findPairs(all []*strand) []pair {
	f := &finder{
		judge: j, all: all, starts: make([]int, len(all)+1),
		byWord: make([][]int, len(j.words.uses)), byWording: make(map[*wording][]int, len(j.words.byKey)),
	}
	for _, s := range all {
		f.wordings = append(f.wordings, s.wordings...)
		f.starts[s.id+1] = len(f.wordings)
		for _, w := range s.wordings {
			f.byWording[w] = append(f.byWording[w], s.id)
			for _, n := range w.words {
				if list := f.byWord[n]; len(list) == 0 || list[len(list)-1] != s.id {
					f.byWord[n] = append(list, s.id)
				}
			}
		}
	}
	queue := f.byFirstWording()
	parts := make([][]pair, runtime.GOMAXPROCS(0))
	var work sync.WaitGroup
	for i := range parts {
		work.Go(func() {
			lastSeenBy := make([]*strand, len(all))
			for _, s := range queue[i*len(queue)/len(parts) : (i+1)*len(queue)/len(parts)] {
				parts[i] = f.appendPairs(parts[i], s, lastSeenBy)
			}
		})
	}
	work.Wait()
	pairs := slices.Concat(parts...)
	slices.SortFunc(pairs, func(x, y pair) int {
		if x.score != y.score {
			return cmp.Compare(y.score, x.score)
		}
		return cmp.Or(x.gap-y.gap, x.a-y.a, x.b-y.b)
	})
	return slices.Compact(pairs)
}

// byFirstWording returns the strands that have a wording, with equal ones together.
// They have the same candidates, which are then still in the processor's cache.
func (f *finder) byFirstWording() []*strand {
	queue := make([]*strand, 0, len(f.all))
	for w, ids := range f.byWording {
		for _, id := range ids {
			if s := f.all[id]; s.wordings[0] == w {
				queue = append(queue, s)
			}
		}
	}
	return queue
}

// appendPairs compares s with each of its candidates once.
func (f *finder) appendPairs(pairs []pair, s *strand, lastSeenBy []*strand) []pair {
	lastSeenBy[s.id] = s
	try := func(ids []int) {
		for _, id := range ids {
			if lastSeenBy[id] == s {
				continue
			}
			lastSeenBy[id] = s
			a, b := min(s.id, id), max(s.id, id)
			l := f.words.closest(f.wordingsOf(a), f.wordingsOf(b), minMatchCover)
			if l.shared < 2 {
				continue
			}
			m := match{f.all[a], f.all[b], l}
			if asOne := f.readsAsOne(m); asOne || m.overlap >= minRelatedOverlap {
				pairs = append(pairs, pair{m.a.id, m.b.id, m.gap(), m.score(), asOne, m.identical})
			}
		}
	}
	for _, w := range s.wordings {
		// An earlier strand with this wording finds s in the same list.
		same := around(s.id, f.byWording[w])
		for ; same[0] < s.id; same = same[1:] {
			lastSeenBy[same[0]] = s
		}
		try(same)
		for _, n := range rarest(w, f.byWord) {
			try(around(s.id, f.byWord[n]))
		}
	}
	return pairs
}

// around returns the ids of a list that are nearest to id, which is in it.
func around(id int, ids []int) []int {
	i, _ := slices.BinarySearch(ids, id)
	return ids[max(0, i-neighbours):min(len(ids), i+neighbours+1)]
}

// rarest returns the rarest words of w that some other strand has too.
func rarest(w *wording, byWord [][]int) []word {
	words := make([]word, 0, lookupWords+1)
	for _, n := range w.words {
		if uses := len(byWord[n]); uses >= 2 {
			i := len(words)
			for i > 0 && len(byWord[words[i-1]]) > uses {
				i--
			}
			words = slices.Insert(words, i, n)
			words = words[:min(len(words), lookupWords)]
		}
	}
	return words
}
