package commits

import (
	"container/heap"
	"slices"

	"changesite/internal/source/git"
)

// Log is the commits of a repository. It is not changed once it is made.
type Log struct {
	byHash map[string]*commit
	prs    map[int]bool // those that some commit is the merge or the squash of
}

type commit struct {
	*git.Commit
	message
	parents []*commit
	rank    int // higher than that of each ancestor
}

// NewLog reads the messages of commits, and links each to its parents.
func NewLog(all []git.Commit) *Log {
	l := &Log{byHash: make(map[string]*commit, len(all)), prs: map[int]bool{}}
	for i := range all {
		c := &commit{Commit: &all[i], message: readMessage(all[i].Message, len(all[i].Parents) > 1)}
		l.byHash[c.Hash], l.prs[c.pr.number] = c, true
	}
	for _, c := range l.byHash {
		for _, hash := range c.Parents {
			if parent := l.byHash[hash]; parent != nil {
				c.parents = append(c.parents, parent)
			}
		}
	}
	ranked := 0
	for _, raw := range slices.Backward(all) { // git lists the newest first, but clocks may be wrong
		for stack := []*commit{l.byHash[raw.Hash]}; len(stack) > 0; {
			c := stack[len(stack)-1]
			if i := slices.IndexFunc(c.parents, func(parent *commit) bool { return parent.rank == 0 }); i >= 0 {
				stack = append(stack, c.parents[i])
				continue
			}
			if stack = stack[:len(stack)-1]; c.rank == 0 {
				ranked++
				c.rank = ranked
			}
		}
	}
	return l
}

// span is the commits that a release brings.
type span struct {
	tip     *commit // nil if there are none
	commits map[*commit]bool
}

// divide gives each release the commits that lead to its tag, and to no earlier tag. So a commit from before a
// branch was cut is in the first release of each of the two branches.
func (l *Log) divide(releases []Release) []span {
	first := map[*commit]int{} // of the releases at a commit
	for i, r := range slices.Backward(releases) {
		first[l.byHash[r.Commit]] = i
	}
	isTagged := func(c *commit) bool {
		i, ok := first[c]
		return ok && !releases[i].Version.IsUnreleased()
	}
	spans := make([]span, len(releases))
	for i, base := range basesOf(releases) {
		tip := l.byHash[releases[i].Commit]
		if tip == nil || first[tip] != i {
			continue
		}
		commits := between(l.byHash[base], tip, isTagged)
		if len(commits) == 0 && !releases[i].Version.IsUnreleased() { // the lower version was tagged later
			commits = between(nil, tip, isTagged)
		}
		spans[i] = span{tip, commits}
	}
	return spans
}

// basesOf returns for each release the commit of the one that it follows: the
// last of its own series, or else the first final one of the series before.
// That bounds a release where tags are on commits that were never merged.
func basesOf(releases []Release) []string {
	bases := make([]string, len(releases))
	opener := 0 // of the series so far
	if len(releases) > 0 {
		bases[0] = releases[0].Follows
	}
	for i := 1; i < len(releases); i++ {
		if !releases[i].Version.SameSeries(releases[i-1].Version) {
			bases[i], opener = releases[opener].Commit, i
			continue
		}
		if bases[i] = releases[i-1].Commit; releases[opener].Version.IsPrerelease() {
			opener = i
		}
	}
	return bases
}

// between returns the commits that lead to tip, but neither to base, which may be
// nil, nor to a tagged ancestor of tip. It looks no further back than it must.
func between(base, tip *commit, isTagged func(*commit) bool) map[*commit]bool {
	var queue byRank
	isNew, waiting := map[*commit]bool{}, 0 // waiting counts the new ones in the queue
	reach := func(c *commit, fresh bool) {
		switch was, seen := isNew[c]; {
		case !seen:
			heap.Push(&queue, c)
			if isNew[c] = fresh; fresh {
				waiting++
			}
		case was && !fresh:
			isNew[c] = false
			waiting--
		}
	}
	if reach(tip, true); base != nil {
		reach(base, false)
	}
	found := map[*commit]bool{}
	for waiting > 0 {
		c := heap.Pop(&queue).(*commit)
		if isNew[c] {
			found[c] = true
			waiting--
		}
		for _, parent := range c.parents {
			reach(parent, isNew[c] && !isTagged(parent))
		}
	}
	return found
}

// byRank is a heap that gives a commit before its ancestors.
type byRank []*commit

func (h byRank) Len() int           { return len(h) }
func (h byRank) Less(i, j int) bool { return h[i].rank > h[j].rank }
func (h byRank) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *byRank) Push(c any)        { *h = append(*h, c.(*commit)) }

func (h *byRank) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
