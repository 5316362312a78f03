package catalog

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/collect"
)

// Reversal is the changes that revert a change, or that it reverts, with a label that says which.
type Reversal struct {
	Label   string // "Reverted by"
	Changes []*Change
}

// Reversals returns what reverts the change, and what it reverts.
func (c *Change) Reversals() []Reversal {
	if len(c.Reverts)+len(c.RevertedBy) == 0 {
		return nil
	}
	all := []Reversal{
		{"Reverted by", c.UndoneBy}, {"Partly reverted by", without(c.RevertedBy, c.UndoneBy)},
		{"Reverts", c.Undoes}, {"Partly reverts", without(c.Reverts, c.Undoes)},
	}
	return slices.DeleteFunc(all, func(r Reversal) bool { return len(r.Changes) == 0 })
}

// without returns the changes that are not in some, which is a part of them.
func without(changes, some []*Change) []*Change {
	if len(some) == len(changes) {
		return nil
	}
	return collect.Distinct(slices.Concat(some, changes))[len(some):]
}

// linkStatedReverts links each change to those that it takes back by their PR or their text.
func (c *Catalog) linkStatedReverts() {
	titled := map[string][]statedRevert{}
	var links []statedLink
	for _, change := range c.Changes {
		for _, member := range change.Members {
			revert := statedRevert{change, c.Readings.Of(member.Note).Revert}
			if revert.Revert == nil {
				continue
			}
			for _, number := range revert.PRs {
				for _, original := range c.changesOfPR(number) {
					links = append(links, statedLink{revert, original})
				}
			}
			if title := bareTitle(revert.Title); title != "" && len(revert.PRs) == 0 {
				titled[title] = append(titled[title], revert)
			}
		}
	}
	links = append(links, c.linksByTitle(titled)...)
	for _, link := range links {
		if !link.Relands {
			linkRevert(link.change, link.original, !link.Partial)
		}
	}
	for _, link := range links {
		if reverts := link.original.UndoneBy; link.Relands {
			for _, revert := range reverts[:min(len(reverts), maxTurns)] {
				linkRevert(link.change, revert, !link.Partial)
			}
		}
	}
	c.tidyReverts()
}

// statedRevert is what a note of a change says that it reverts.
type statedRevert struct {
	change *Change
	*changelog.Revert
}

type statedLink struct {
	statedRevert
	original *Change
}

// changesOfPR returns a PR's own change, and the others that it made in that release.
func (c *Catalog) changesOfPR(number int) []*Change {
	const most = 16 // a number with more changes is probably a tracking issue
	pr := c.PR(number)
	switch {
	case pr == nil:
		return nil
	case len(pr.Changes) > most:
		return pr.Changes[:1]
	}
	own := pr.Changes[0]
	return slices.DeleteFunc(slices.Clone(pr.Changes), func(other *Change) bool {
		return other != own && (len(other.PRs) != 1 || other.Main.Release != own.Main.Release)
	})
}

// tidyReverts drops the links that were made twice.
func (c *Catalog) tidyReverts() {
	for _, change := range c.Changes {
		change.Reverts, change.RevertedBy = collect.Distinct(change.Reverts), collect.Distinct(change.RevertedBy)
		change.Undoes, change.UndoneBy = collect.Distinct(change.Undoes), collect.Distinct(change.UndoneBy)
	}
}

func linkRevert(revert, original *Change, whole bool) {
	// A change cannot be taken back before any release has it.
	if revert == original || revert.Listings[0].Release.Index > firstOf(original).Index {
		return
	}
	revert.Reverts, original.RevertedBy = append(revert.Reverts, original), append(original.RevertedBy, revert)
	if whole {
		revert.Undoes, original.UndoneBy = append(revert.Undoes, original), append(original.UndoneBy, revert)
	}
}

// bareTitle returns the first line of a text, without a label such as "feat(api):".
func bareTitle(text string) string {
	text, _, _ = strings.Cut(text, "\n")
	if label, rest, ok := strings.Cut(text, ": "); ok && !strings.Contains(label, " ") {
		text = rest
	}
	return strings.ToLower(strings.Trim(text, " ."))
}

// linksByTitle gives each revert the newest change before it that has the text which it quotes. A backport
// counts from its own release, which is lower than the change's main one.
func (c *Catalog) linksByTitle(reverts map[string][]statedRevert) (links []statedLink) {
	for _, change := range c.Changes {
		if len(reverts) == 0 {
			break
		}
		title := bareTitle(change.Main.Body.Plain)
		waiting := reverts[title]
		for ; len(waiting) > 0 && waiting[0].change.Main.Release.Index <= firstOf(change).Index; waiting = waiting[1:] {
			links = append(links, statedLink{waiting[0], change})
		}
		if reverts[title] = waiting; len(waiting) == 0 {
			delete(reverts, title)
		}
	}
	return links
}
