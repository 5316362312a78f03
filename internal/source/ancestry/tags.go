package ancestry

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
)

// tagSet has a bit for each of some tagged commits. Most commits share theirs
// with their neighbours, so a set is never changed once a commit has it.
type tagSet = big.Int

// spreadTags tells each commit which tags descend from it.
func (g *Graph) spreadTags(tagged []*commit) {
	for i, c := range tagged {
		c.bit = i + 1
	}
	none, union := new(tagSet), new(tagSet)
	for _, c := range g.commits {
		c.tags = none
	}
	for _, c := range slices.Backward(g.commits) {
		if c.bit != 0 {
			c.tags = new(tagSet).SetBit(c.tags, c.bit, 1)
		}
		for _, parent := range c.parents {
			switch union.Or(parent.tags, c.tags); {
			case union.Cmp(c.tags) == 0:
				parent.tags = c.tags
			case union.Cmp(parent.tags) != 0:
				parent.tags = new(tagSet).Set(union)
			}
		}
	}
	most := 0
	for _, c := range g.commits {
		if len(c.parents) == 0 {
			if n := strings.Count(c.tags.Text(2), "1"); n > most {
				g.root, most = c, n
			}
		}
	}
}

func (g *Graph) indexCopies() {
	g.copies = map[authorship][]*commit{}
	for _, c := range g.commits {
		if c.rewritten {
			g.copies[c.authorship] = nil
		}
	}
	for _, c := range g.commits {
		if same, ok := g.copies[c.authorship]; ok && len(same) < maxCopies {
			g.copies[c.authorship] = append(same, c)
		}
	}
}

// maxCopies is more than a project has branches to pick a commit to.
const maxCopies = 32

func (c *commit) isIn(tagged *commit) bool { return c.tags.Bit(tagged.bit) == 1 }

// Tag is a tag's place among the commits.
type Tag struct {
	name   string
	commit *commit
}

// Tag returns a tag, or nil unless it exists and shares its first commit with most others.
func (g *Graph) Tag(name string) *Tag {
	if c := g.byTag[name]; c != nil && g.root != nil && g.root.isIn(c) {
		return &Tag{name, c}
	}
	return nil
}

// Descends reports whether the tag's commit is that of older, or descends from it.
func (t *Tag) Descends(older *Tag) bool { return older.commit.isIn(t.commit) }

// Additions is the commits that one tag adds to another, without merges and
// without those that only make a release.
type Additions struct {
	graph   *Graph
	commits []*commit
}

// Added returns what tag adds to since.
func (g *Graph) Added(tag, since *Tag) Additions {
	added := Additions{graph: g}
	number := strings.TrimLeftFunc(tag.name[strings.LastIndexAny(tag.name, "@/")+1:], func(r rune) bool { return r < '0' || r > '9' })
	seen := map[*commit]bool{}
	for queue := []*commit{tag.commit}; len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		if seen[c] || c.isIn(since.commit) {
			continue
		}
		seen[c], queue = true, append(queue, c.parents...)
		// Only the newest commits can be those that make the release.
		if !c.isMerge() && (len(added.commits) > 0 || !strings.Contains(c.subject, number) && !makesRelease.MatchString(c.subject)) {
			added.commits = append(added.commits, c)
		}
	}
	return added
}

// AllIn reports whether there are any, and tag descends from them all.
func (a Additions) AllIn(tag *Tag) bool {
	return len(a.commits) > 0 && !slices.ContainsFunc(a.commits, func(c *commit) bool { return !c.isIn(tag.commit) })
}

// MostlyIn reports whether tag has at least half of them, or their originals or cherry-picks.
func (a Additions) MostlyIn(tag *Tag) bool {
	had, tagged := 0, tag.commit
	for _, c := range a.commits {
		if c.isIn(tagged) || slices.ContainsFunc(a.graph.copies[c.authorship], func(same *commit) bool { return same.isIn(tagged) }) {
			had++
		}
	}
	return 2*had >= len(a.commits)
}

var makesRelease = regexp.MustCompile(`(?i)^(?:(?:chore|build|ci)\W+)?(?:` +
	`(?:release|publish)(?:\W+(?:v?\d.*|release|publish))?|(?:prepare|cut|tag)(?: for| the| a)* release.*|` +
	`(?:bump|update|set)(?: the)? (?:versions?|changelog)|version (?:bump|packages))\W*(?:\(#\d+\))?$`)
