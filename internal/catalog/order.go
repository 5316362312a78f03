package catalog

import (
	"cmp"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/format/phrase"
)

// Group is a heading under which changes are read.
type Group struct {
	Rank  int
	Title string
}

// The groups that come before the kinds.
var (
	GroupAction      = Group{0, "Action required"}
	GroupSecurity    = Group{1, "Security fixes"}
	GroupDeprecation = Group{2, "Deprecations and removals"}
	GroupNotable     = Group{3, "Notable changes"}
)

// GroupOf returns the most urgent group that a change belongs to.
func (c *Catalog) GroupOf(change *Change) Group { return c.groups[change.Index] }

func (c *Catalog) indexGroups() {
	c.groups = make([]Group, len(c.Changes))
	notable := c.notableChanges()
	for i, change := range c.Changes {
		change.RemovesOrDeprecates = change.RetiringKind() != "" || change.Retires() || change.saysItRetires()
		c.groups[i] = c.findGroup(change, notable[change])
	}
}

// RetiringKind returns the change's first kind if that is a removal or a deprecation, or else "".
func (c *Change) RetiringKind() string {
	if len(c.Kinds) > 0 && (c.Kinds[0] == changelog.KindDeprecation || c.Kinds[0] == changelog.KindRemoval) {
		return c.Kinds[0]
	}
	return ""
}

func (c *Change) saysItRetires() bool {
	return !c.Main.Chore && (phrase.EndsSupport(c.Main.Body.Plain) || phrase.Deprecates(c.Main.Body.Plain))
}

// routineKinds come after all other changes.
var routineKinds = []string{changelog.KindDocumentation, changelog.KindDependency, changelog.KindFailingTest, changelog.KindCleanup}

func (c *Catalog) findGroup(change *Change, isNotable bool) Group {
	const firstKind, other = 4, 1000
	kind := changelog.KindOther
	if len(change.Kinds) > 0 {
		kind = change.Kinds[0]
	}
	switch {
	case change.ActionRequired:
		return GroupAction
	case change.IsSecurityFix():
		return GroupSecurity
	case change.RemovesOrDeprecates:
		return GroupDeprecation
	case isNotable && kind != changelog.KindDocumentation:
		return GroupNotable
	case kind == changelog.KindOther:
		return Group{other, "Other changes"}
	case slices.Contains(routineKinds, kind):
		return Group{other + changelog.KindRank(kind), c.KindNames[kind]}
	}
	return Group{firstKind + changelog.KindRank(kind), c.KindNames[kind]}
}

// InReadingOrder returns the changes by group, and otherwise in the order given.
func (c *Catalog) InReadingOrder(changes []*Change) []*Change {
	return slices.SortedStableFunc(slices.Values(changes), func(a, b *Change) int {
		x, y := c.GroupOf(a), c.GroupOf(b)
		return cmp.Or(x.Rank-y.Rank, cmp.Compare(x.Title, y.Title))
	})
}

// Run is the changes of one group.
type Run struct {
	Group
	Changes []*Change
}

// Grouped returns the changes in reading order, cut into their groups.
func (c *Catalog) Grouped(changes []*Change) []Run {
	var runs []Run
	for _, change := range c.InReadingOrder(changes) {
		if group := c.GroupOf(change); len(runs) == 0 || runs[len(runs)-1].Group != group {
			runs = append(runs, Run{Group: group})
		}
		runs[len(runs)-1].Changes = append(runs[len(runs)-1].Changes, change)
	}
	return runs
}
