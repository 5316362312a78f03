package export

import (
	"fmt"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/export/wording"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
	"changesite/internal/upgrade"
)

// writeOpening writes the answer, and then its caveats. `opening` in assets/js/compare/report.js does the same.
func (d Diff) writeOpening(b *strings.Builder) {
	fmt.Fprintf(b, "# %s\n", wording.Title.Markdown(d.ends()))
	writeGap(b, d.From.Version, d.Oldest)
	switch {
	case d.From.Release == d.To.Release:
		writeSentences(b, wording.SameEnds.Text(d.ends()))
	case d.Filter.IsSet():
		writeSentences(b, d.filterSentences()...)
	default:
		d.writeGlance(b)
	}
	writeSentences(b, d.caveats()...)
}

// writeGap warns if a report starts before the oldest notes. It comes before the answer, which may lack much.
func writeGap(b *strings.Builder, from version.Version, oldest *changelog.Release) {
	if oldest != nil {
		fmt.Fprintf(b, "\n**%s**\n", wording.Archived.Markdown(wording.With{"typed": from, "release": oldest.Version}))
	}
}

// writeSentences writes plain sentences as a paragraph, one on each line. It skips those that are empty.
func writeSentences(b *strings.Builder, sentences ...string) {
	before := "\n"
	for _, sentence := range sentences {
		if sentence != "" {
			b.WriteString(before + markdown.Escape(sentence) + "\n")
			before = ""
		}
	}
}

// writeGlance counts what the whole upgrade brings, and says what to do next.
func (d Diff) writeGlance(b *strings.Builder) {
	number := func(phrase wording.Phrase, n int) string { return phrase.Text(wording.With{"n": n}) }
	brings, actions, next := number(wording.Brings, len(d.New)), wording.NoneMarked.Text(nil), wording.NoActions.Text(nil)
	removals := wording.NoRemovals.Text(nil)
	if n := upgrade.CountTagged(d.New, upgrade.TagRemoval) + d.untold(); n > 0 {
		removals, next = number(wording.Removals, n), wording.ReadRemovals.Text(nil)
	}
	if n := upgrade.CountTagged(d.New, upgrade.TagAction); n > 0 {
		actions, next = number(wording.Actions, n), wording.ReadFirst.Text(nil)
	} else if len(d.New) == 0 {
		brings, next = wording.NothingNew.Text(nil), ""
	}
	writeSentences(b, brings)
	fmt.Fprintf(b, "\n- %s\n- %s\n- %s\n", actions, number(wording.Mended, len(d.Advisories.Mended)), removals)
	writeSentences(b, next, naming(wording.IntroBreaks, d.Intros.Breaking), naming(wording.NoNotes, d.TagsWithoutNotes), d.stillOpen())
	d.writeSupport(b)
}

// naming returns a sentence about some releases, or "" if there are none.
func naming(phrase wording.Phrase, releases []string) string {
	if len(releases) == 0 {
		return ""
	}
	return phrase.Text(wording.With{"releases": strings.Join(releases, ", ")})
}

// stillOpen warns of the target's own security issues, or is empty.
func (d Diff) stillOpen() string {
	n := len(d.Advisories.Open())
	if n == 0 {
		return ""
	}
	warning := wording.StillOpen.Text(wording.With{"to": d.To.Version, "n": n})
	if better := upgrade.NewAdviser(d.Product.Catalog).BetterThan(d.To.Release); !better.First.IsZero() {
		return strings.TrimSpace(warning + " " + wording.Better.Text(wording.With{"release": better.First}) + " " + BetterCaveat(better))
	}
	return warning
}

// BetterCaveat says that a better target has issues too, and which version has none. It is empty for a target without any.
func BetterCaveat(better upgrade.Better) string {
	switch {
	case !better.HasIssues:
		return ""
	case better.Clean.IsZero():
		return "It has known issues too."
	}
	return "It has known issues too, and " + better.Clean.String() + " has none."
}

// writeWhole ends what a filter asked for.
func (d Diff) writeWhole(b *strings.Builder) {
	if d.From.Release != d.To.Release {
		fmt.Fprintf(b, "\n## %s\n", wording.WholeTitle)
		d.writeGlance(b)
	}
}

// caveats says which releases were compared, and how far the answer can be trusted.
func (d Diff) caveats() []string {
	var taken, drafts []string
	for _, end := range []upgrade.Found{d.From, d.To} {
		values := wording.With{"typed": end.Typed, "release": end.Version}
		if end.Typed != "" {
			taken = append(taken, wording.TakenAs.Text(values))
		}
		if end.Draft {
			drafts = append(drafts, wording.Draft.Text(values))
		}
	}
	if d.From.Release == d.To.Release {
		return taken
	}
	return append(append(taken, drafts...), wording.Caveat.Text(nil))
}

// filterSentences says what a filter keeps and hides, since a part of an upgrade must not be read as the whole.
func (d Diff) filterSentences() []string {
	kept := d.filtered(d.New)
	showing := wording.Filtered.Text(wording.With{"kept": len(kept), "n": len(d.New), "filters": strings.Join(d.filterNames(), ", ")})
	if n := d.untold(); d.Filter.Removals && n > 0 {
		showing += " " + wording.Untold.Text(wording.With{"n": n})
	}
	return []string{showing, d.hidden(kept)}
}

// filterNames names each part of the filter that is set.
func (d Diff) filterNames() []string {
	var names []string
	add := func(isSet bool, phrase wording.Phrase, values wording.With) {
		if isSet {
			names = append(names, phrase.Text(values))
		}
	}
	p, f := d.Product, d.Filter
	add(f.Kind != "", wording.ByKind, wording.With{"name": p.KindNames[f.Kind]})
	add(f.SIG != "", wording.BySIG, wording.With{"label": p.SIGNoun(), "name": p.SIGNames[f.SIG]})
	add(f.Text != "", wording.ByText, wording.With{"text": f.Text})
	add(f.ActionRequired, wording.ByAction, nil)
	add(f.Security, wording.BySecurity, nil)
	add(f.Removals, wording.ByRemoval, nil)
	return names
}

// hidden counts the required actions and security fixes that are not kept, or is empty.
func (d Diff) hidden(kept []*catalog.Change) string {
	var urgent []string
	out := d.leftOut(kept)
	if out.ActionRequired > 0 {
		urgent = append(urgent, wording.Actions.Text(wording.With{"n": out.ActionRequired}))
	}
	if out.Security > 0 {
		urgent = append(urgent, wording.Fixes.Text(wording.With{"n": out.Security}))
	}
	if urgent == nil {
		return ""
	}
	return wording.LeftOutUrgent.Text(wording.With{"urgent": english.List(urgent)})
}
