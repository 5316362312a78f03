package export

import (
	"io"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/export/wording"
	"changesite/internal/text/markdown"
)

// WriteMarkdown writes the diff for people. The compare page's full copy is the same
// text, without the lists that it has under other tabs.
func (d Diff) WriteMarkdown(w io.Writer) error {
	var b strings.Builder
	d.writeOpening(&b)
	for _, name := range d.order() {
		sectionWriters[name](d, &b)
	}
	return writeReport(w, b.String())
}

func (d Diff) writeActions(b *strings.Builder) { d.writeGroups(b, true) }

func (d Diff) writeChanges(b *strings.Builder) { d.writeGroups(b, false) }

func (d Diff) writeGroups(b *strings.Builder, actionRequired bool) {
	changes := slices.DeleteFunc(slices.Clone(d.New), func(change *catalog.Change) bool {
		return change.ActionRequired != actionRequired || d.advisoryAbove(change) != nil
	})
	for _, run := range d.Product.Grouped(d.filtered(changes)) {
		writeList(b, markdown.Escape(run.Title), "", run.Changes, d.bullet)
	}
}

func (d Diff) writeOtherLists(b *strings.Builder) {
	ends := d.ends()
	writeList(b, wording.HadTitle.Markdown(ends), wording.HadRemark.Markdown(ends), d.filtered(d.AlreadyHad), d.bullet)
	writeList(b, wording.MissingTitle.Markdown(ends), wording.MissingRemark.Markdown(ends), d.filtered(d.Missing), d.bullet)
}

func nameOf(release *changelog.Release) string { return markdown.Escape(release.Version.String()) }

// ends returns the values that phrases about the whole upgrade take.
func (d Diff) ends() wording.With {
	return wording.With{"product": d.Product.Label(), "from": d.From.Version, "to": d.To.Version}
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
