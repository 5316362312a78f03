package export

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/export/wording"
	"changesite/internal/text/markdown"
	"changesite/internal/upgrade"
)

// WriteMarkdown writes the diff for people. The compare page's full copy is the same
// text, without the last two lists.
func (d Diff) WriteMarkdown(w io.Writer) error {
	var b strings.Builder
	kept, ends := d.filtered(d.New), d.ends()
	fmt.Fprintf(&b, "# %s\n\n", wording.Title.Markdown(ends))
	if d.Oldest != nil {
		writeGap(&b, d.From.Version, d.Oldest, "shown")
	}
	for _, sentence := range d.overview() {
		b.WriteString(markdown.Escape(sentence) + "\n")
	}
	if d.Filter != (upgrade.Filter{}) {
		// A part of an upgrade must not be read as the whole.
		fmt.Fprintf(&b, "\n**Filtered** to %s. %s\n", markdown.Escape(strings.Join(d.filterNames(), ", ")), d.leftOut(kept).sentence())
	}
	d.writeSections(&b, DiffLayout.Before)
	for _, run := range d.Product.Grouped(kept) {
		writeList(&b, markdown.Escape(run.Title), "", run.Changes, d.bullet)
	}
	d.writeSections(&b, DiffLayout.After)
	writeList(&b, wording.HadTitle.Markdown(ends), wording.HadRemark.Markdown(ends), d.filtered(d.AlreadyHad), d.bullet)
	writeList(&b, wording.MissingTitle.Markdown(ends), wording.MissingRemark.Markdown(ends), d.filtered(d.Missing), d.bullet)
	return writeReport(w, b.String())
}

func nameOf(release *changelog.Release) string { return markdown.Escape(release.Version.String()) }

// ends returns the values that phrases about the whole upgrade take.
func (d Diff) ends() wording.With {
	return wording.With{
		"product": d.Product.Label(), "from": d.From.Version, "to": d.To.Version,
		"new": len(d.New), "had": len(d.AlreadyHad), "missing": len(d.Missing),
	}
}

// overview says what was compared, and how far the answer can be trusted.
func (d Diff) overview() []string {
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
		return append([]string{wording.SameEnds.Text(d.ends())}, taken...)
	}
	caveat := wording.Caveat
	if len(d.New) == 0 {
		caveat = wording.NothingNew
	}
	return slices.Concat([]string{wording.Counts.Text(d.ends())}, taken, drafts, []string{caveat.Text(nil)})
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
	add(f.SIG != "", wording.BySIG, wording.With{"label": p.SIGLabel, "name": p.SIGNames[f.SIG]})
	add(f.Text != "", wording.ByText, wording.With{"text": f.Text})
	add(f.ActionRequired, wording.ByAction, nil)
	add(f.Security, wording.BySecurity, nil)
	return names
}

func (out leftOut) sentence() string {
	var urgent []string
	if out.ActionRequired > 0 {
		urgent = append(urgent, wording.Actions.Text(wording.With{"n": out.ActionRequired}))
	}
	if out.Security > 0 {
		urgent = append(urgent, wording.Fixes.Text(wording.With{"n": out.Security}))
	}
	if urgent == nil {
		return wording.LeftOut.Text(wording.With{"n": out.Changes})
	}
	return wording.LeftOutUrgent.Text(wording.With{"n": out.Changes, "urgent": strings.Join(urgent, " and ")})
}

// bullet returns a change with the release that brings it, and its marks.
func (d Diff) bullet(change *catalog.Change) string {
	release, source := d.Source[change], wording.Source
	if release.Draft {
		source = wording.DraftSource
	}
	facts := []string{source.Text(wording.With{"release": release.Version})}
	if d.PrereleaseOnly[change] {
		facts = append(facts, wording.PrereleaseOnly.Text(nil))
	}
	for _, remark := range d.Remarks[change] {
		facts = append(facts, d.sentence(remark))
	}
	return OpenBullet(ChangeMarkdown(d.Product, change)) + " " + markdown.Escape(strings.Join(facts, " "))
}

// OpenBullet returns a bullet that words can follow, even if it ends in a block of code.
func OpenBullet(bullet string) string {
	if strings.HasSuffix(bullet, "```") || strings.HasSuffix(bullet, "~~~") {
		return bullet + "\n  "
	}
	return bullet
}
