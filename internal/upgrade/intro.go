package upgrade

import (
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/format/phrase"
)

// Intro is what the authors of a release say of it, apart from its notes.
type Intro struct {
	Release *changelog.Release
	Text    *changelog.Section // see [catalog.Intro]; nil if the release has only an announcement
}

// IntroOf returns a release's introduction, and whether it has one or an announcement.
func IntroOf(release *changelog.Release) (Intro, bool) {
	intro := Intro{release, catalog.Intro(release)}
	return intro, intro.Text != nil || release.Announcement != nil
}

// IsAllThereIs reports whether the release speaks only in prose, so that no count, filter or audit knows what it changes.
func (i Intro) IsAllThereIs() bool { return len(i.Release.Notes) == 0 }

// TellsOfBreak reports whether the prose says that something breaks, or stands under a heading that does. No count has that.
func (i Intro) TellsOfBreak() bool {
	if i.Text == nil {
		return false
	}
	for section := range i.Text.All() {
		for _, block := range section.Blocks {
			p := block.Prose
			if p != nil && (phrase.TellsOfBreak(p.Text) || standsForActions(section, i.Release) && !phrase.SaysNothing(p.Text)) {
				return true
			}
		}
	}
	return false
}

// standsForActions reports whether a section is for required actions, in a release that has no note for one.
func standsForActions(section *changelog.Section, release *changelog.Release) bool {
	isAction := func(n *changelog.Note) bool { return n.ActionRequired }
	return section.Role == changelog.RoleAction && !slices.ContainsFunc(release.Notes, isAction)
}

// Intros is those of the releases that an upgrade crosses, newest first.
type Intros struct {
	BesideNotes []Intro
	ProseOnly   []Intro
	Breaking    []string // the versions of those that tell of a break
}

// IntrosBetween returns the introductions of the releases that to contains, and from does not. A nil from contains none.
func IntrosBetween(c *catalog.Catalog, from, to *changelog.Release) (intros Intros) {
	way := slices.DeleteFunc(slices.Clone(c.Releases), func(r *changelog.Release) bool {
		return from != nil && c.History.Contains(from, r) || !c.History.Contains(to, r)
	})
	for _, release := range way {
		intro, ok := IntroOf(release)
		if intro.TellsOfBreak() {
			intros.Breaking = append(intros.Breaking, release.Version.String())
		}
		if ok && intro.IsAllThereIs() {
			intros.ProseOnly = append(intros.ProseOnly, intro)
		} else if ok {
			intros.BesideNotes = append(intros.BesideNotes, intro)
		}
	}
	return intros
}
