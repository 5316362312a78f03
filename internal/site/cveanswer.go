package site

import (
	"fmt"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/export"
	"changesite/internal/infer/advisory"
	"changesite/internal/text/english"
)

// maxNamedFixes is how many fixes the opening of an advisory's page names. Its chart has them all.
const maxNamedFixes = 6

// answerOn returns what an advisory means for its reader, and what to do next.
func (p *product) answerOn(a *changelog.Advisory, strips []strip) (answer, next string) {
	fixes := slices.DeleteFunc(slices.Clone(a.Fixed), func(fix changelog.Fix) bool { return !isOut(fix) })
	switch {
	case a.Withdrawn != nil:
		return "This advisory was withdrawn.", "It counts against no version, so it calls for no upgrade."
	case len(fixes) > 0:
		return "Fixed in " + fixNames(fixes) + ".", p.upgradeFor(a, fixes, strips) + p.disputedFixes(a, fixes)
	case len(a.Fixed) > 0:
		return "The fix is not released yet.", "Until it is, look in the advisory for a workaround."
	case len(a.Reverted()) > 0:
		return "The fix was reverted.", "Look in the advisory for a workaround."
	case len(a.Affected) > 0:
		if after := firstAfterAffected(p, a); after != "" {
			return "No fix is named, but " + after + " and later are not listed as affected.", "If you run an affected version, upgrade."
		}
		return "No fix is known.", "If you run an affected version, look in the advisory for a workaround."
	case a.IsStated():
		return "Its record doesn't say which releases are affected or fixed.", "Read it to see whether it applies to you."
	}
	return "The release notes mention this advisory, but name no fix and no affected versions.", "Read it to see whether it applies to you."
}

func fixNames(fixes []changelog.Fix) string {
	var names []string
	for _, fix := range fixes[:min(len(fixes), maxNamedFixes)] {
		names = append(names, export.FixName(fix))
	}
	if len(fixes) > maxNamedFixes {
		names = append(names, "older series")
	}
	return english.List(names)
}

func (p *product) upgradeFor(a *changelog.Advisory, fixes []changelog.Fix, strips []strip) string {
	isLeftOpen := func(s strip) bool { return s.stretches[len(s.stretches)-1].exposure.IsOpen() }
	isOpenAgain := func(s strip) bool {
		return isLeftOpen(s) && (s.newest.SameSeries(fixes[0].Version) || version.Compare(s.newest, fixes[0].Version) > 0)
	}
	who, newest := "If you run an affected version", p.UndisputedFix(a, fixes[0].Version).String()
	if len(a.Affected) == 0 {
		who = "If you run an earlier version"
	}
	switch {
	case slices.ContainsFunc(strips, isOpenAgain):
		return "Some later releases lack the fix, so check your series below before you upgrade."
	case len(fixes) > 1 && slices.ContainsFunc(strips, isLeftOpen):
		return who + ", upgrade to the fix for your series. If it has none, upgrade to " + newest + " or later."
	case len(fixes) > 1:
		return who + ", upgrade to the fix for your series, or a later patch."
	}
	return who + ", upgrade to " + newest + " or later."
}

// disputedFixes warns of each fix of a record that the notes put in a later patch.
func (p *product) disputedFixes(a *changelog.Advisory, fixes []changelog.Fix) string {
	var warnings strings.Builder
	for _, fix := range fixes {
		if sure := p.UndisputedFix(a, fix.Version); a.VersionsStated && !sure.SameBase(fix.Version) {
			fmt.Fprintf(&warnings, " The release notes dispute the fix in %s, so take %s.", fix.Version, sure)
		}
	}
	return warnings.String()
}

// firstAfterAffected returns the lowest final release from which none may be affected, or "".
func firstAfterAffected(p *product, a *changelog.Advisory) (name string) {
	for _, release := range p.Releases {
		switch {
		case !release.IsPublished() || release.Version.IsPrerelease():
		case p.Exposure(a, release) != advisory.Outside:
			return name
		default:
			name = release.Version.String()
		}
	}
	return name
}
