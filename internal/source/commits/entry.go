package commits

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// entry is a commit or a merged PR from which a note is made.
type entry struct {
	*commit
	title
	pr      number    // its own, or that of the merge that brought it
	parts   []*commit // those that a merged PR's title stands for
	details []string  // the paragraphs of its body that readers must see
}

// work returns the commit that the entry's author wrote.
func (e *entry) work() *commit {
	if len(e.parts) > 0 {
		return e.parts[0]
	}
	return e.commit
}

// entriesOf returns the entries for a release's commits, newest first.
func (l *Log) entriesOf(s span, covers func(hash string) bool) []*entry {
	if covers == nil {
		covers = func(string) bool { return true }
	}
	w := walk{unvisited: s.commits, covers: covers}
	w.line(s.tip, number{})
	entries := slices.DeleteFunc(w.entries, func(e *entry) bool { return e == nil })
	slices.Reverse(entries)
	markUndone(entries)
	return entries
}

// walk goes through a release's commits from the oldest, and through each merged branch at its merge.
type walk struct {
	unvisited map[*commit]bool
	covers    func(hash string) bool
	entries   []*entry // nil where a PR's title took the place of one
}

// line visits tip and its chain of first parents, which belong to pr. It returns the indexes of the entries that a
// PR's title may still replace.
func (w *walk) line(tip *commit, pr number) (loose []int) {
	var line []*commit
	for c := tip; w.unvisited[c]; c = c.parents[0] {
		delete(w.unvisited, c)
		if line = append(line, c); len(c.parents) == 0 {
			break
		}
	}
	for _, c := range slices.Backward(line) {
		if len(c.parents) > 1 {
			loose = append(loose, w.merge(c, pr)...)
		} else if w.covers(c.Hash) {
			loose = append(loose, w.add(newEntry(c, pr)))
		}
	}
	return loose
}

func (w *walk) add(e *entry) (place int) {
	w.entries = append(w.entries, e)
	return len(w.entries) - 1
}

// longLived matches branches such as main. A merge of one brings many changes, and gets no note of its own.
var longLived = regexp.MustCompile(`^(?:main|master|trunk|dev|develop|development|next|staging|stable|(?:release[-/])?v?\d+\.[\dx.]+)$`)

func (w *walk) merge(c *commit, outer number) (loose []int) {
	isPR := c.pr.number != 0 && !longLived.MatchString(c.branch)
	pr, before := outer, len(w.entries)
	if isPR {
		pr = c.pr
	}
	for _, parent := range c.parents[1:] {
		loose = append(loose, w.line(parent, pr)...)
	}
	if c.title == "" || len(w.entries) == before {
		return loose
	}
	merged := newEntry(c, outer)
	if isPR {
		for _, place := range loose {
			if merged.absorb(w.entries[place]) {
				w.entries[place] = nil
			}
		}
		loose = nil
	}
	w.add(merged)
	return loose
}

// absorb replaces a commit with the title of its PR, unless the commit says something that must not be lost.
func (e *entry) absorb(part *entry) bool {
	switch {
	case strings.EqualFold(part.summary, e.summary):
		e.breaking = e.breaking || part.breaking
		if len(e.details) == 0 {
			e.details = part.details
		}
		if e.group == unsorted {
			e.group, e.scope = part.group, part.scope
		}
	case part.pr != e.pr, part.isPressing(), part.group <= removals && part.group != e.group && e.group > features:
		return false
	case len(e.parts) == 0 && e.group == unsorted && part.group == dependencies && updaters.MatchString(part.Author):
		e.group = dependencies
	}
	e.parts = append(e.parts, part.commit)
	return true
}

func (e *entry) isPressing() bool {
	return e.breaking || e.group == security || len(e.details) > 0 || strings.Contains(e.summary, "CVE-")
}

// maxDetails bounds the paragraphs of a note.
const maxDetails = 12

func newEntry(c *commit, pr number) *entry {
	e := &entry{commit: c, title: readTitle(cmp.Or(c.title, "(no message)")), pr: cmp.Or(c.pr, pr)}
	var isBot bool
	// A bot's message quotes the changes and advisories of other projects.
	if e.group, isBot = groupOfBot(c.Author, e.title); !isBot && mayPress(c.body) {
		e.readBody(c.paragraphs())
	}
	return e
}

// mayPress spares most bodies a closer reading.
func mayPress(body string) bool {
	return slices.ContainsFunc([]string{"BREAKING", "CVE-", "!:", "!("}, func(mark string) bool { return strings.Contains(body, mark) })
}

// readBody keeps the paragraphs that tell of a break or of a CVE.
func (e *entry) readBody(paragraphs []string) {
	listing := false // the paragraph before opened a BREAKING CHANGE
	for _, paragraph := range paragraphs {
		footer := breakingFooter.FindString(paragraph)
		rest := paragraph[len(footer):]
		squashed := cutType(strings.TrimLeft(paragraph, "*- "))
		switch {
		case paragraph == nextCommit, footer != "" && isNone(rest):
			listing = false
		case squashed.breaking && squashed.group != unsorted:
			e.breaking, listing = true, false
			if squashed.summary != e.summary {
				e.details = append(e.details, "- "+strings.TrimLeft(paragraph, "*- "))
			}
		case footer != "":
			e.breaking, listing, e.details = true, true, append(e.details, "BREAKING CHANGE: "+rest)
		case listing && !isBullet(paragraph) && e.details[len(e.details)-1] == "BREAKING CHANGE: ":
			e.details[len(e.details)-1] += paragraph
		case listing && !conventional.MatchString(strings.TrimPrefix(paragraph, "* ")), len(changelog.FindCVEs(paragraph)) > 0:
			e.details = append(e.details, paragraph)
		default:
			listing = false // a squash lists its next commit
		}
	}
	if len(e.details) > maxDetails {
		e.details = append(e.details[:maxDetails], "… The commit says more.")
	}
}

// isNone is true of a placeholder such as "none" in a field of a commit template.
func isNone(text string) bool {
	return slices.Contains([]string{"none", "no", "n/a"}, strings.ToLower(strings.TrimRight(text, ". ")))
}

// markUndone sets apart each change that the same release takes back, together
// with its revert. A revert that is itself reverted takes nothing back.
func markUndone(newestFirst []*entry) {
	byHash, byTitle := map[string]*entry{}, map[string]*entry{} // the reverts that wait for their change
	for _, e := range newestFirst {
		revert := byHash[e.Hash]
		if len(e.parts) == 1 {
			revert = cmp.Or(revert, byHash[e.work().Hash])
		}
		if revert = cmp.Or(revert, byTitle[e.commit.title]); revert != nil && revert.group != undone {
			e.group, e.breaking, revert.group, revert.breaking = undone, false, undone, false
			continue
		}
		if e.reverts == "" {
			continue
		}
		// The title is used only if there is no hash, as several commits may share it.
		if hash := cmp.Or(e.revertedCommit(), e.work().revertedCommit()); hash != "" {
			byHash[hash] = e
		} else {
			reverted, _ := cutNumber(e.reverts)
			byTitle[reverted] = e
		}
	}
}
