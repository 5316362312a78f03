package export

import (
	"fmt"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/export/wording"
)

// Layout names the sections that stand before and after a diff's new changes. No filter narrows them.
type Layout struct {
	Before []string `json:"before"`
	After  []string `json:"after"`
}

// DiffLayout is the order of sections in a diff, on the compare page and in its copies.
var DiffLayout = Layout{
	Before: []string{"intros", "prose", "advisories", "regressions", "due"},
	After:  []string{"reverted", "dependencies", "issues"},
}

var sectionWriters = map[string]func(Diff, *strings.Builder){
	"intros": Diff.writeIntros, "advisories": Diff.writeAdvisories, "regressions": Diff.writeRegressions, "due": Diff.writeDue,
	"prose": Diff.writeProse, "reverted": Diff.writeReverted, "dependencies": Diff.writeDependencies, "issues": Diff.writeKnownIssues,
}

func (d Diff) writeSections(b *strings.Builder, names []string) {
	for _, name := range names {
		sectionWriters[name](d, b)
	}
}

func (d Diff) writeAdvisories(b *strings.Builder) {
	writeOutcomes(d.Product, b, d.To.Version.String(), d.Advisories)
}

func (d Diff) writeRegressions(b *strings.Builder) {
	writeRegressions(d.Product, b, d.To.Version.String(), d.Regressions)
}

func (d Diff) writeDue(b *strings.Builder) {
	writeList(b, wording.DueTitle.Markdown(nil), "", d.Due, func(e *catalog.Event) string { return DueMarkdown(d.Product, e) })
}

func (d Diff) writeIntros(b *strings.Builder) { writeIntros(d.Product, b, d.Intros) }

func (d Diff) writeProse(b *strings.Builder) { writeProseOnly(d.Product, b, d.Intros) }

func (d Diff) writeReverted(b *strings.Builder) {
	writeList(b, wording.RevertedTitle.Markdown(nil), "", d.Reverted, func(change *catalog.Change) string {
		return RevertedMarkdown(d.Product, change)
	})
}

func (d Diff) writeDependencies(b *strings.Builder) {
	if len(d.Dependencies)+len(d.NoDependencyList) > 0 {
		fmt.Fprintf(b, "\n## %s\n", wording.DependenciesTitle.Markdown(nil))
	}
	if unlisted := d.NoDependencyList; len(unlisted) > 0 {
		gap := wording.NoList
		if len(unlisted) > 1 {
			gap = wording.NoLists
		}
		fmt.Fprintf(b, "\n%s\n", gap.Markdown(wording.With{"release": unlisted[0].Version, "n": len(unlisted) - 1}))
	}
	if len(d.Dependencies) > 0 {
		b.WriteByte('\n')
	}
	for _, dependency := range d.Dependencies {
		step := wording.ModuleChanged
		if dependency.From == "" {
			step = wording.ModuleAdded
		} else if dependency.To == "" {
			step = wording.ModuleRemoved
		}
		fmt.Fprintf(b, "- %s: %s\n", code(dependency.Module), step.Markdown(wording.With{"from": dependency.From, "to": dependency.To}))
	}
}

func (d Diff) writeKnownIssues(b *strings.Builder) {
	for i, issues := range d.KnownIssues {
		if i == 0 || issues.Release != d.KnownIssues[i-1].Release {
			fmt.Fprintf(b, "\n## %s\n", wording.IssuesTitle.Markdown(wording.With{"release": issues.Release.Version}))
		}
		fmt.Fprintf(b, "\n%s\n", SectionMarkdown(d.Product, issues.Section))
	}
}
