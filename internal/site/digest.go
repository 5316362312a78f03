package site

import (
	"slices"
	"strconv"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/infer/advisory"
	"changesite/internal/site/view"
	"changesite/internal/text/english"
)

const (
	digestChanges    = 12
	minGroupShare    = 4
	digestIntroLines = 8
	digestChores     = 30
	digestSections   = 4
	digestAdvisories = 6
)

// digest returns a release's most urgent changes, and says what it leaves out.
func (p *parts) digest(release *changelog.Release) view.Digest {
	intro := p.intro(release, digestIntroLines)
	d := view.Digest{
		ReleaseSummary: p.summarize(release), Announcement: intro.Announcement, Intro: intro.Text,
		Sections: p.textSections(release), Empty: p.isEmpty(release),
	}
	if !release.Date.IsZero() {
		d.Day = release.Date.Format("January 2, 2006")
	} else if !release.Month.IsZero() {
		d.Date, d.Day = release.Month.Format("2006-01"), release.Month.Format("January 2006")
	}
	advisories := p.advisoriesWithoutNotes(release)
	for _, a := range advisories[:min(len(advisories), digestAdvisories)] {
		d.Advisories = append(d.Advisories, p.advisoryLink(a))
	}
	changes, chores := splitChores(p.ChangesIn(release), itself)
	runs, room, left := p.Grouped(changes), digestChanges, len(changes)+len(advisories)-len(d.Advisories)
	for i, run := range runs {
		share := room
		if i+1 < len(runs) && !isUrgent(run.Changes[0]) {
			share = min(room, max(minGroupShare, room*2/3)) // one long group must not crowd out the next
		}
		shown := run.Changes[:min(len(run.Changes), share)]
		if len(shown) == 0 {
			break
		}
		group := view.DigestGroup{Title: run.Title, Class: groupClass(run), Briefs: each(p.fragments, "brief", p.briefs(release, shown))}
		if len(shown) < len(run.Changes) {
			group.Share = strconv.Itoa(len(shown)) + " of " + strconv.Itoa(len(run.Changes))
		}
		if len(runs) == 1 && len(d.Advisories) == 0 && group.Class == changelog.KindOther {
			group.Title = ""
		}
		d.Groups, room, left = append(d.Groups, group), room-len(shown), left-len(shown)
	}
	if len(chores) > digestChores {
		left += len(chores)
	} else if len(chores) > 0 {
		items := each(p.fragments, "brief", p.briefs(release, chores))
		d.Chores = &view.Chores{Summary: describeChores(chores, itself), List: p.fragment("briefs", items)}
	}
	if left > 0 {
		d.More = english.Count(left, "more change")
	}
	return d
}

// advisoriesWithoutNotes returns what a release fixes that none of its changes describes.
func (p *product) advisoriesWithoutNotes(release *changelog.Release) []*changelog.Advisory {
	told := map[*changelog.Advisory]bool{}
	for _, change := range p.ChangesIn(release) {
		for _, a := range change.Fixes {
			told[a] = true
		}
	}
	return advisory.WorstFirst(slices.DeleteFunc(p.FixedIn(release), func(a *changelog.Advisory) bool { return told[a] }))
}

// groupClass returns the kind whose colour a group has.
func groupClass(run catalog.Run) string {
	switch kinds := run.Changes[0].Kinds; {
	case run.Group == catalog.GroupAction:
		return "action"
	case run.Group == catalog.GroupSecurity:
		return changelog.KindSecurity
	case run.Group == catalog.GroupDeprecation:
		return changelog.KindDeprecation
	case run.Group == catalog.GroupNotable:
		return changelog.KindFeature
	case len(kinds) > 0:
		return kinds[0]
	}
	return changelog.KindOther
}

func (p *parts) briefs(release *changelog.Release, changes []*catalog.Change) []view.Brief {
	var briefs []view.Brief
	for _, change := range changes {
		for _, note := range change.WordingsIn(release) {
			brief := view.Brief{Text: p.noteText(note), Long: linesOf(note.Body) > maxListLines}
			if len(note.PRs) > 0 {
				brief.PR = view.Link{URL: href(p.URLs.PR(note.PRs[0].Number)), Text: note.PRs[0].Label()}
			}
			briefs = append(briefs, brief)
		}
	}
	return briefs
}

// textSections returns links to a release's sections of prose: its known issues, and then its themes.
func (p *product) textSections(release *changelog.Release) []view.Link {
	var links []view.Link
	for _, role := range []changelog.Role{changelog.RoleKnownIssues, changelog.RoleAction, changelog.RoleProse} {
		for section := range release.Body.All() {
			if section.Role == role && section.Parent != nil && section.Parent.Role != role && hasProse(section) {
				links = append(links, view.Link{URL: href(p.URLs.Section(release, section)), Text: english.Excerpt(section.Name(), 40)})
			}
		}
	}
	return links[:min(len(links), digestSections)]
}

// hasProse reports whether there is text to read in or below a section, beside notes and inventories.
func hasProse(section *changelog.Section) bool {
	return !section.Role.IsInventory() && slices.ContainsFunc(section.Blocks, func(block changelog.Block) bool {
		return block.Prose != nil || block.Section != nil && hasProse(block.Section)
	})
}

// isEmpty reports whether the changelog describes no change in a release.
func (p *product) isEmpty(release *changelog.Release) bool {
	return len(p.ChangesIn(release))+len(release.Dependencies)+len(p.FixedIn(release)) == 0 && !hasProse(release.Body) &&
		release.Announcement == nil
}

// maxListLines is the most lines that a list shows whole. Of a longer text it shows four.
const maxListLines = 6

// urgentCounts returns phrases such as "2 security fixes" and "1 required action".
func urgentCounts(summary view.ReleaseSummary) []string {
	var counts []string
	if summary.Security > 0 {
		counts = append(counts, english.Count(summary.Security, "security fix"))
	}
	if summary.Actions > 0 {
		counts = append(counts, english.Count(summary.Actions, "required action"))
	}
	return counts
}
