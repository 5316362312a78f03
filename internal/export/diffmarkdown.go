package export

import (
	"fmt"
	"io"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
	"changesite/internal/upgrade"
)

// The sections before and after the new changes, which no filter narrows. The compare
// page copies the same text; see assets/js/compare/sections.js.
var (
	before = []func(Diff, *strings.Builder){Diff.writeAdvisories, Diff.writeRegressions, Diff.writeDue}
	after  = []func(Diff, *strings.Builder){Diff.writeNarrated, Diff.writeReverted, Diff.writeDependencies, Diff.writeKnownIssues}
)

// WriteMarkdown writes the diff for people.
func (d Diff) WriteMarkdown(w io.Writer) error {
	var b strings.Builder
	from, to, kept := nameOf(d.From.Release), nameOf(d.To.Release), d.filtered(d.New)
	fmt.Fprintf(&b, "# %s%s to %s\n\n", markdown.Escape(d.Product.Label()), from, to)
	d.writeOverview(&b)
	if d.Filter != (upgrade.Filter{}) {
		d.writeFilter(&b, kept)
	}
	for _, write := range before {
		write(d, &b)
	}
	for _, run := range d.Product.Grouped(kept) {
		d.writeList(&b, markdown.Escape(run.Title), "", run.Changes)
	}
	for _, write := range after {
		write(d, &b)
	}
	d.writeList(&b, "Already in "+from, "Releases on the way list these, but "+from+" has them.", d.filtered(d.AlreadyHad))
	d.writeList(&b, "Not listed for "+to, from+" has these, and no release in "+to+" lists them. That is no proof that "+to+" lacks them.", d.filtered(d.Missing))
	return writeReport(w, b.String())
}

func nameOf(release *changelog.Release) string { return markdown.Escape(release.Version.String()) }

func (d Diff) writeOverview(b *strings.Builder) {
	from, to := nameOf(d.From.Release), nameOf(d.To.Release)
	if from == to {
		fmt.Fprintf(b, "Both versions are %s, so there is nothing to compare.\n", to)
		writeTaken(b, d.From, d.To)
		return
	}
	fmt.Fprintf(b, "%s new, %d already in %s, %d not listed for %s.\n", english.Count(len(d.New), "change"), len(d.AlreadyHad), from, len(d.Missing), to)
	writeTaken(b, d.From, d.To)
	for _, end := range []upgrade.Found{d.From, d.To} {
		if end.Draft {
			fmt.Fprintf(b, "%s is a draft: it is not released, and its notes may change.\n", nameOf(end.Release))
		}
	}
	if len(d.New) == 0 {
		b.WriteString("No note is new, which is no proof that nothing changed.\n")
	} else {
		b.WriteString("The list of required actions is only as complete as the changelog.\n")
	}
}

// writeTaken says which release stands for each name that was not its own.
func writeTaken(b *strings.Builder, ends ...upgrade.Found) {
	for _, end := range ends {
		if end.Typed != "" {
			fmt.Fprintf(b, "%s is taken as %s.\n", markdown.Escape(end.Typed), nameOf(end.Release))
		}
	}
}

// writeFilter keeps a part of an upgrade from being read as the whole.
func (d Diff) writeFilter(b *strings.Builder, kept []*catalog.Change) {
	var names []string
	name := func(set bool, text string) {
		if set {
			names = append(names, markdown.Escape(text))
		}
	}
	p, f, out := d.Product, d.Filter, d.leftOut(kept)
	name(f.Kind != "", "kind “"+p.KindNames[f.Kind]+"”")
	name(f.SIG != "", p.SIGLabel+" “"+p.SIGNames[f.SIG]+"”")
	name(f.Text != "", "text “"+f.Text+"”")
	name(f.ActionRequired, "required actions")
	name(f.Security, "security fixes")
	fmt.Fprintf(b, "\n**Filtered** to %s. That leaves out %s", strings.Join(names, ", "), english.Count(out.Changes, "new change"))
	names = nil
	name(out.ActionRequired > 0, english.Count(out.ActionRequired, "required action"))
	name(out.Security > 0, english.Count(out.Security, "security fix"))
	if names != nil {
		b.WriteString(", with " + strings.Join(names, " and "))
	}
	b.WriteString(".\n")
}

func (d Diff) writeList(b *strings.Builder, title, explanation string, changes []*catalog.Change) {
	if len(changes) == 0 {
		return
	}
	fmt.Fprintf(b, "\n## %s\n\n", title)
	if explanation != "" {
		b.WriteString(explanation + "\n\n")
	}
	for _, change := range changes {
		source := d.Source[change]
		fmt.Fprintf(b, "%s (%s", OpenBullet(ChangeMarkdown(d.Product, change)), nameOf(source))
		if source.Draft {
			b.WriteString(", draft")
		}
		b.WriteByte(')')
		if d.PrereleaseOnly[change] {
			b.WriteString(" (pre-release only)")
		}
		for _, remark := range d.Remarks[change] {
			b.WriteString(" " + markdown.Escape(d.sentence(remark)))
		}
		b.WriteByte('\n')
	}
}

// OpenBullet returns a bullet that words can follow, even if it ends in a block of code.
func OpenBullet(bullet string) string {
	if strings.HasSuffix(bullet, "```") || strings.HasSuffix(bullet, "~~~") {
		return bullet + "\n  "
	}
	return bullet
}

func (d Diff) writeAdvisories(b *strings.Builder) {
	writeOutcomes(d.Product, b, d.To.Version.String(), d.Advisories)
}

func (d Diff) writeNarrated(b *strings.Builder) {
	if len(d.Narrated) > 0 {
		b.WriteString("\n## Releases told in prose\n\nThese have no notes, so the counts leave them out.\n\n")
	}
	for _, told := range d.Narrated {
		fmt.Fprintf(b, "- %s: %s\n", nameOf(told.Release), markdown.Escape(told.Text))
	}
}

func (d Diff) writeDependencies(b *strings.Builder) {
	if len(d.Dependencies)+len(d.NoDependencyList) > 0 {
		b.WriteString("\n## Dependencies\n")
	}
	if unlisted := d.NoDependencyList; len(unlisted) > 0 {
		who := nameOf(unlisted[0]) + " has"
		if len(unlisted) > 1 {
			who = nameOf(unlisted[0]) + " and " + english.Count(len(unlisted)-1, "other release") + " have"
		}
		fmt.Fprintf(b, "\n%s no dependency list, so what changed there is not stated.\n", who)
	}
	if len(d.Dependencies) > 0 {
		b.WriteByte('\n')
	}
	for _, dependency := range d.Dependencies {
		// A backtick would end the code, and no module's name has one.
		module := strings.ReplaceAll(dependency.Module, "`", "'")
		fmt.Fprintf(b, "- `%s`: %s %s\n", module, dependency.Action(), markdown.Escape(Versions(&dependency)))
	}
}

func (d Diff) writeKnownIssues(b *strings.Builder) {
	for i, issues := range d.KnownIssues {
		if i == 0 || issues.Release != d.KnownIssues[i-1].Release {
			fmt.Fprintf(b, "\n## Known issues in %s\n", nameOf(issues.Release))
		}
		fmt.Fprintf(b, "\n%s\n", SectionMarkdown(d.Product, issues.Section))
	}
}
