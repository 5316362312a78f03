package history

import (
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/diag"
)

// Doubts returns a notice for each kind of guess that changes what an upgrade
// brings, with its newest example.
func (h History) Doubts() diag.List {
	return slices.Concat(h.doubtAboutPatches(), h.doubtAboutDates())
}

// doubtAboutPatches looks for a patch that the next series may or may not contain.
func (h History) doubtAboutPatches() diag.List {
	all := bySeries(h.releases)
	for i := 1; i < len(all); i++ {
		next := firstFinal(all[i-1])
		if next == nil || !next.IsPublished() {
			continue
		}
		for _, patch := range all[i] {
			why, cure := h.guessAbout(patch, next)
			if why == "" {
				continue
			}
			verb := "lacks"
			if h.Contains(next, patch) {
				verb = "contains"
			}
			return diag.List{diag.Noticef(patch.Position(), "the history is a guess: %s %s %s, %s", next.Version, verb, patch.Version, why).
				WithHint("This affects which changes an upgrade lists. %s, or %s.", cure, h.cureByGit(patch, next))}
		}
	}
	return nil
}

func (h History) cureByGit(patch, next *changelog.Release) string {
	switch {
	case h.tagged[next]:
		return "tag the commit of " + patch.Version.String()
	case len(h.tagged) > 0:
		return "tag the commit of " + next.Version.String()
	}
	return "build in a full git clone that has the tags"
}

// guessAbout says why it is not known whether next contains patch, or "".
func (h History) guessAbout(patch, next *changelog.Release) (why, cure string) {
	const setHistory = "Set `history` to linear or branches in the config"
	switch {
	case !patch.Version.IsPatch() || len(patch.Notes) == 0 || h.isSettled(patch, next):
		return "", ""
	case h.basis == byRepeats:
		return "as x.y.0 releases repeat their patches' notes", setHistory
	case !h.timeline.surelyBefore(patch, next) && h.basis == byDefault:
		return "and no date says which came first", setHistory + " and date both"
	case !h.timeline.surelyBefore(patch, next) && (h.timeline.parallel || !h.Contains(next, patch)):
		return "and no date says which came first", "Date both, in their headings or under `dates` in the config"
	case h.basis == byDefault && h.timeline.parallel:
		return "although several series are patched at a time", setHistory
	}
	return "", ""
}

// isSettled reports whether dates, tags, the config or a "Changelog since" line say if next contains patch.
func (h History) isSettled(patch, next *changelog.Release) bool {
	namesPatch := next.Since.SameSeries(patch.Version) && next.Since.IsPatch()
	return h.CameAfter(patch, next) || h.Branches && h.basis != byRepeats || namesPatch || h.tagged[patch] && h.tagged[next]
}

// doubtAboutDates looks for a higher version with an earlier date, within one line of releases.
func (h History) doubtAboutDates() diag.List {
	var trunk *changelog.Release // the x.y.0 before this one in the list
	for i, release := range h.releases {
		var higher *changelog.Release
		if i > 0 && h.releases[i-1].Version.SameSeries(release.Version) && !h.isLateRespin(release, h.releases[i-1]) {
			higher = h.releases[i-1]
		}
		if isFinal(release) && !release.Version.IsPatch() {
			if trunk != nil && trunk.Version.Major() == release.Version.Major() && h.CameAfter(release, trunk) {
				higher = trunk
			}
			trunk = release
		}
		if higher != nil && release.IsPublished() && h.CameAfter(release, higher) && (!h.tagged[release] || !h.tagged[higher]) {
			return diag.List{h.noticeAboutDates(release, higher)}
		}
	}
	return nil
}

func (h History) noticeAboutDates(release, higher *changelog.Release) diag.Problem {
	verb := "lack"
	if h.Contains(higher, release) {
		verb = "contain"
	}
	const format = "the history is a guess: %s is dated after %s, which is taken to %s it"
	return diag.Noticef(release.Position(), format, release.Version, higher.Version, verb).WithHint("Check both dates.")
}
