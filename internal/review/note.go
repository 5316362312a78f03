package review

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/links/linked"
)

var (
	// placeholder matches what stands in for a number that was not known yet, and a note that was never written.
	placeholder = regexp.MustCompile(`(?:\B[#!]|\b(?:GH|PR)[- ]|/(?:pulls?|issues|merge_requests)/|\bCVE-\d{4}-)` +
		`(?:(?i:\d*x{2,}|n{3,}|tb[acd]|todo|pr_?(?:number|num)?|number|0+)\b|\?+|<[\w -]+>)|` +
		`^(?:TODO|TB[ACD]|FIXME)(?::|\W*$)|\((?:TODO|TB[ACD]|X{3,}|N{3,}|0{3,})\)`)
	code = regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	// colour matches black in CSS, which would otherwise read as the number 0.
	colour = regexp.MustCompile(`#000(?:000)?\b[^\])]`)
)

func placeholderIn(note *changelog.Note) string {
	parts := []string{note.Text}
	for _, pr := range note.PRs {
		parts = append(parts, pr.URL)
	}
	text := strings.Join(parts, " ")
	return placeholder.FindString(colour.ReplaceAllString(code.ReplaceAllString(text+" ", ""), ""))
}

// isBlank reports whether a note says nothing, although it should. A fragment of the kind "misc" has no text by design.
func isBlank(note *changelog.Note) bool {
	return strings.TrimSpace(note.Text) == "" && len(note.Kinds) > 0 &&
		changelog.KindRank(note.Kinds[0]) <= changelog.KindRank(changelog.KindBug)
}

func (r reviewer) checkPlaceholder(note *changelog.Note) {
	if isBlank(note) {
		r.warn(note.Origin, "Say what changes for users.", "this note is empty")
	}
	if before, existed := r.before[note]; existed && placeholderIn(before.Note) != "" {
		return
	}
	if found := placeholderIn(note); found != "" {
		r.warn(note.Origin, "Replace it with the real number or text.", "this note has the placeholder %q", strings.Trim(found, " /"))
	}
}

// checkRepeat warns of a new note that its release has already.
func (r reviewer) checkRepeat(product *linked.Product, note *changelog.Note) {
	for _, other := range note.Release.Notes {
		// A project may list a breaking change under its kind too, or one text for several parts.
		_, isOld := r.before[other]
		if other != note && (isOld || other.Index < note.Index) && other.Section.Name() == note.Section.Name() &&
			other.Section.Parent == note.Section.Parent && saysTheSame(other, note) {
			r.warn(note.Origin, "Delete one of them.", "this note repeats the one at %s", other.Position())
			return
		}
	}
	r.checkRepeatOfLast(product, note)
}

// checkRepeatOfLast warns of a note that a bad merge has brought back from the release before.
func (r reviewer) checkRepeatOfLast(product *linked.Product, note *changelog.Note) {
	last := product.UpgradeFrom(note.Release)
	if last == nil || last.Version.IsPrerelease() || note.Chore || len(note.PRs) == 0 && !isDistinctive(product, note) {
		return
	}
	// A backport is listed again in the next series, so only a note from the same one is a slip.
	if last.Version.IsPatch() && !last.Version.SameSeries(note.Release.Version) && !note.Release.Version.IsUnreleased() {
		return
	}
	if i := slices.IndexFunc(last.Notes, func(other *changelog.Note) bool { return saysTheSame(other, note) }); i >= 0 {
		if _, isOld := r.before[last.Notes[i]]; isOld {
			r.warn(note.Origin, "Delete it, or say what is new this time.",
				"this note repeats one of %s, at %s", last.Version, last.Notes[i].Position())
		}
	}
}

func saysTheSame(a, b *changelog.Note) bool {
	sameTarget := func(x, y changelog.Reference) bool { return x.Number == y.Number && x.Hash == y.Hash }
	return a.Body.Plain == b.Body.Plain && slices.Equal(a.SIGs, b.SIGs) &&
		slices.EqualFunc(a.PRs, b.PRs, sameTarget) && slices.EqualFunc(a.Commits, b.Commits, sameTarget)
}

// isDistinctive is false for a text that may be true of many releases, such as "Update translations".
func isDistinctive(product *linked.Product, note *changelog.Note) bool {
	const minWords = 4
	uses := 0
	for other := range product.Notes() {
		if other.Body.Plain == note.Body.Plain {
			uses++
		}
	}
	return uses <= 2 && len(strings.Fields(note.Body.Plain)) >= minWords
}

func breaks(note *changelog.Note) bool {
	return note.ActionRequired || slices.Contains(note.Kinds, changelog.KindRemoval) && !note.Chore
}

// isPatchOfEarlier is false for a release that opens its series, as 3.0.2 does if 3.0.0 never came out.
func isPatchOfEarlier(product *linked.Product, release *changelog.Release) bool {
	return release.Version.IsPatch() && slices.ContainsFunc(product.Releases[release.Index+1:], func(lower *changelog.Release) bool {
		return lower.Version.SameSeries(release.Version) && !lower.Version.IsPrerelease()
	})
}

// checkBreaking warns of a note that newly breaks something in a patch release.
func (r reviewer) checkBreaking(product *linked.Product, note *changelog.Note) {
	before, existed := r.before[note]
	if !breaks(note) || existed && breaks(before.Note) && !moved(before.Note, note) {
		return
	}
	switch v := note.Release.Version; {
	case v.IsUnreleased() && changesetStep(note) == patch:
		r.warn(note.Origin, "Raise the changeset's bump.", "this is a breaking change, and its changeset asks for a patch")
	case isPatchOfEarlier(product, note.Release) && isSemantic(v) && v.Series() != "0.0" && !r.wasTagged(note.Release):
		r.warn(note.Origin, "Release it as "+bump(v, breakingStep(v))+", or give the note another kind if it breaks nothing.",
			"this is a breaking change, and %s is a patch release", v)
	}
}
