package export

import (
	"fmt"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/collect"
	"changesite/internal/export/wording"
)

// DiffOrder names the sections of a diff, of the compare page and of its copies, in order.
// A filter narrows only "actions", "changes" and "others".
var DiffOrder = []string{
	"intros", "prose", "actions", "advisories", "regressions", "stated", "due", "changes", "reverted", "dependencies", "issues", "others",
}

var sectionWriters = map[string]func(Diff, *strings.Builder){
	"actions": Diff.writeActions, "changes": Diff.writeChanges, "others": Diff.writeOtherLists, "whole": Diff.writeWhole,
	"intros": Diff.writeIntros, "advisories": Diff.writeAdvisories, "regressions": Diff.writeRegressions, "due": Diff.writeDue,
	"prose": Diff.writeProse, "reverted": Diff.writeReverted, "dependencies": Diff.writeDependencies, "issues": Diff.writeKnownIssues,
	"stated": Diff.writeStated,
}

// order puts first what a filter asks for. `orderOf` in assets/js/compare/sections.js does the same.
func (d Diff) order() []string {
	var order []string
	if d.Filter.Security {
		order = append(order, "advisories")
	}
	if d.Filter.Removals {
		order = append(order, "stated", "actions", "changes", "due")
	}
	if d.Filter.IsSet() {
		order = collect.AppendNew(order, "actions", "changes", "others", "whole")
	}
	return collect.AppendNew(order, DiffOrder...)
}

func (d Diff) writeAdvisories(b *strings.Builder) {
	writeOutcomes(d.Product, b, d.To.Version.String(), d.Advisories, d.fixEntries())
}

func (d Diff) writeRegressions(b *strings.Builder) {
	writeRegressions(d.Product, b, d.To.Version.String(), d.Regressions)
}

func (d Diff) writeStated(b *strings.Builder) {
	writeList(b, wording.StatedTitle.Markdown(nil), wording.StatedRemark.Markdown(nil), d.statedLines(), func(e *catalog.Event) string {
		return StatedMarkdown(d.Product, e)
	})
}

func (d Diff) writeDue(b *strings.Builder) {
	writeList(b, wording.DueTitle.Markdown(nil), wording.DueRemark.Markdown(nil), d.Due, func(e *catalog.Event) string {
		return DueMarkdown(d.Product, e)
	})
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
