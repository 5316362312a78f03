package history

import (
	"math"
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// timeline is what the changelogs show of the order in which releases came out.
type timeline struct {
	periods []period // by a release's Index
	// parallel is set if a patch is dated after the next series. A patch whose
	// time is in doubt may then be as late.
	parallel bool
	// backported marks, by Index, the patches that came out beside those of the next series.
	backported []bool
	// newestFirst is set if the files list releases from the newest down.
	newestFirst bool
}

// period is when a release may have come out, in Unix time. An undated release
// lies between its dated neighbours in its series.
type period struct{ earliest, latest int64 }

const (
	longAgo     = math.MinInt64
	today       = math.MaxInt64 - 1
	stillToCome = math.MaxInt64
)

func newTimeline(releases []*changelog.Release) timeline {
	t := timeline{periods: make([]period, len(releases)), backported: make([]bool, len(releases))}
	for _, series := range bySeries(releases) {
		t.bound(series)
	}
	descending := 0
	for i := 1; i < len(releases); i++ {
		if isListedAbove(releases[i-1], releases[i]) {
			descending++
		} else if isListedAbove(releases[i], releases[i-1]) {
			descending--
		}
	}
	t.newestFirst = descending >= 0
	return t
}

func (t *timeline) bound(series []*changelog.Release) {
	latest := int64(today)
	for _, release := range series {
		switch first, last := release.Period(); {
		case !release.IsPublished():
			t.periods[release.Index] = period{stillToCome, stillToCome}
		case first.IsZero():
			t.periods[release.Index] = period{longAgo, latest}
		default:
			t.periods[release.Index] = period{first.Unix(), last.Unix()}
			latest = last.Unix()
		}
	}
	earliest := int64(longAgo)
	for _, release := range slices.Backward(series) {
		if p := &t.periods[release.Index]; p.earliest == longAgo {
			p.earliest = min(earliest, p.latest)
		} else if release.IsPublished() {
			earliest = p.earliest
		}
	}
}

// follow narrows an undated release's period, so that it comes after the releases that it builds on.
func (t *timeline) follow(release *changelog.Release, parents []*changelog.Release) {
	if first, _ := release.Period(); !first.IsZero() {
		return
	}
	p := &t.periods[release.Index]
	for _, parent := range parents {
		if parent.IsPublished() {
			p.earliest = min(max(p.earliest, t.periods[parent.Index].earliest), p.latest)
		}
	}
}

// findLatePatches looks for signs that a series was patched after the next was out.
func (t *timeline) findLatePatches(releases []*changelog.Release) {
	all := bySeries(releases)
	for i := 1; i < len(all); i++ {
		t.compareWithNext(all[i], all[i-1])
	}
}

func (t *timeline) compareWithNext(series, next []*changelog.Release) {
	first := firstFinal(next)
	if first == nil {
		return
	}
	if slices.ContainsFunc(series, func(r *changelog.Release) bool {
		return r.Version.IsPatch() && r.IsPublished() && t.surelyAfter(r, first)
	}) {
		t.parallel = true
	}
	if !series[0].Version.IsPatch() || t.surelyBefore(series[0], first) {
		return
	}
	ours, theirs := patchTexts(series), patchTexts(next)
	late := false
	for _, release := range slices.Backward(series) {
		late = late || release.Version.IsPatch() && slices.ContainsFunc(release.Notes, func(note *changelog.Note) bool {
			text := comparableText(note, minBackportWords)
			return text != "" && ours[text] == 1 && theirs[text] == 1
		})
		t.backported[release.Index] = late
	}
}

// minBackportWords is how long a text must be for two patches not to share it by chance.
const minBackportWords = 5

// patchTexts counts the texts of a series' patches.
func patchTexts(series []*changelog.Release) map[string]int {
	counts := map[string]int{}
	for _, release := range series {
		if release.Version.IsPatch() {
			for _, note := range release.Notes {
				counts[comparableText(note, minBackportWords)]++
			}
		}
	}
	return counts
}

// comparableText returns a note's text for comparing, or "" if it has too few words.
func comparableText(note *changelog.Note, words int) string {
	if strings.Count(note.Body.Plain, " ") < words-1 {
		return ""
	}
	return strings.ToLower(strings.TrimRight(note.Body.Plain, "."))
}

// firstFinal returns the oldest release of a series that is no pre-release, or nil.
func firstFinal(series []*changelog.Release) *changelog.Release {
	for _, release := range slices.Backward(series) {
		if isFinal(release) {
			return release
		}
	}
	return nil
}

func (t *timeline) surelyAfter(a, b *changelog.Release) bool {
	return t.periods[a.Index].earliest > t.periods[b.Index].latest
}

// surelyBefore reports whether one release is known to have come out no later than another. The same day counts.
func (t *timeline) surelyBefore(a, b *changelog.Release) bool {
	return t.periods[a.Index].latest <= t.periods[b.Index].earliest
}
