// Package ancestry reads from a repository's commits which tags lead to which,
// and what is a cherry-pick of what. It needs no tree and no file.
package ancestry

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/source/git"
)

// ErrShallow is returned for a shallow clone, where a tag that seems not to lead
// to another may only be cut off from it.
var ErrShallow = errors.New("the clone is shallow")

// Graph is the commits of a repository's tags and branches.
type Graph struct {
	commits []*commit // parents first
	byHash  map[string]*commit
	byTag   map[string]*commit
	// root is the first commit that the most tags descend from.
	root *commit
	// copies groups the commits that may be cherry-picks or rebases of each other.
	copies map[authorship][]*commit
	picks  []Pick
}

type commit struct {
	hash    string
	parents []*commit
	authorship
	rewritten  bool     // committed later than it was written
	pickedFrom []string // hashes
	pr         int      // the PR that brought it, or that it merges
	tags       *tagSet  // those that descend from it
	bit        int      // its place in a tagSet, counted from 1, if it is tagged
	listed     bool
}

// authorship is what a cherry-pick keeps of a commit.
type authorship struct{ time, subject string }

// Read reads the commits of every tag and branch, in one pass.
func Read(ctx context.Context, repo git.Repository) (*Graph, error) {
	repo.Offline = true
	if shallow, err := repo.IsShallow(ctx); err != nil {
		return nil, err
	} else if shallow {
		return nil, ErrShallow
	}
	// Tags come first, as they show the main lines of development best.
	refs, err := repo.Output(ctx, "", "for-each-ref", "--sort=-creatordate",
		"--format=%(refname) %(objecttype) %(objectname) %(*objecttype) %(*objectname)", "refs/tags", "refs/heads", "refs/remotes")
	if err != nil {
		return nil, err
	}
	g := &Graph{byHash: map[string]*commit{}, byTag: map[string]*commit{}}
	var tagged, branches []*commit
	for line := range strings.Lines(refs) {
		fields := strings.Fields(line)
		if fields[len(fields)-2] != "commit" {
			continue
		}
		tip := g.commit(fields[len(fields)-1])
		if tag, ok := strings.CutPrefix(fields[0], "refs/tags/"); ok {
			g.byTag[tag], tagged = tip, append(tagged, tip)
		} else {
			branches = append(branches, tip)
		}
	}
	tips := slices.Concat(tagged, branches)
	if err := g.readCommits(ctx, repo, tips); err != nil {
		return nil, err
	}
	for _, tip := range tips {
		g.list(tip, 0)
	}
	g.spreadTags(tagged)
	g.indexCopies()
	g.picks = g.findPicks()
	return g, nil
}

func (g *Graph) commit(hash string) *commit {
	c := g.byHash[hash]
	if c == nil {
		c = &commit{hash: strings.Clone(hash)}
		g.byHash[c.hash] = c
	}
	return c
}

// readCommits streams the messages, which are many times the size of what is kept.
func (g *Graph) readCommits(ctx context.Context, repo git.Repository, tips []*commit) error {
	var hashes []string
	for _, tip := range tips {
		hashes = append(hashes, tip.hash)
	}
	visit := func(record string) { g.readCommit(strings.Trim(record, "\n")) }
	return repo.Records(ctx, hashes, visit, "rev-list", "--stdin", "--parents", "--format=%at %ct%n%B%x00")
}

// readCommit reads "commit HASH PARENT...", a line with two times, and the message.
func (g *Graph) readCommit(record string) {
	header, rest, _ := strings.Cut(record, "\n")
	times, message, _ := strings.Cut(rest, "\n")
	subject, body, _ := strings.Cut(message, "\n")
	written, committed, _ := strings.Cut(times, " ")
	hashes := strings.Fields(header)
	if len(hashes) < 2 {
		return
	}
	c := g.commit(hashes[1])
	for _, parent := range hashes[2:] {
		c.parents = append(c.parents, g.commit(parent))
	}
	c.authorship, c.rewritten = authorship{strings.Clone(written), strings.Clone(subject)}, written != committed
	c.pickedFrom, c.pr = pickTrailers(body), namedPR(subject, body, c.isMerge())
}

func (c *commit) isMerge() bool { return len(c.parents) > 1 }

// list appends tip and its ancestors to the commits. Commits that a merge
// brings in belong to that merge's PR, and the rest to pr.
func (g *Graph) list(tip *commit, pr int) {
	var line []*commit
	for c := tip; !c.listed; c = c.parents[0] {
		c.listed, line = true, append(line, c)
		if len(c.parents) == 0 {
			break
		}
	}
	for _, c := range slices.Backward(line) {
		if c.pr == 0 || pr != 0 && g.repeatsOriginal(c) {
			c.pr = pr
		}
		if c.isMerge() {
			for _, parent := range c.parents[1:] {
				g.list(parent, c.pr)
			}
		}
		g.commits = append(g.commits, c)
	}
}

// namedPR returns the PR that a commit's message says it is the merge or the squash of, or 0.
func namedPR(subject, body string, isMerge bool) int {
	number := ""
	if rest, ok := strings.CutPrefix(subject, "Merge pull request #"); ok {
		number, _, _ = strings.Cut(rest, " ")
	} else if rest, ok := strings.CutSuffix(subject, ")"); ok && strings.Contains(rest, "(#") {
		number = rest[strings.LastIndex(rest, "(#")+len("(#"):]
	} else if _, rest, ok := strings.Cut(body, "\nSee merge request "); ok && isMerge {
		line, _, _ := strings.Cut(rest, "\n")
		_, number, _ = strings.Cut(line, "!")
	}
	pr, _ := strconv.Atoi(number)
	return pr
}
