package export

import (
	"cmp"
	"fmt"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/export/wording"
	"changesite/internal/links/linked"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// regressionsJSON gives each change the release that fixes it. A paragraph is written as a change that has no notes.
func regressionsJSON(p *linked.Product, regressions []*catalog.Regression) []*changeJSON {
	list := make([]*changeJSON, len(regressions))
	for i, r := range regressions {
		if r.Change != nil {
			list[i] = changeJSONOf(p, r.Change)
		} else {
			list[i] = &changeJSON{
				URL: p.PassageURL(r.Fix), Text: r.Text.Plain, Effects: []effectJSON{}, Notes: []noteJSON{},
				Kinds: []string{}, SIGs: []string{}, Authors: []string{}, CVEs: []string{},
			}
		}
		list[i].Release = r.Fix.Release.Version.String()
	}
	return list
}

// RegressionText returns the start of the note or paragraph that fixes a regression.
func RegressionText(r *catalog.Regression) string { return english.Excerpt(r.Text.Plain, 300) }

// RegressionMarkdown returns a regression as a bullet.
func RegressionMarkdown(p *linked.Product, r *catalog.Regression) string {
	return fmt.Sprintf("- Fixed in %s%s: %s", nameOf(r.Fix.Release), regressionCredit(p, r), markdown.Escape(RegressionText(r)))
}

func regressionCredit(p *linked.Product, r *catalog.Regression) string {
	if r.Change == nil {
		return credit(p, nil, p.PassageURL(r.Fix), cmp.Or(r.Fix.Section.Origin, r.Fix.Release.Origin))
	}
	return credit(p, r.Change, p.URLs.Change(r.Change), r.Fix.Note.Origin)
}

func writeRegressions(p *linked.Product, b *strings.Builder, version string, regressions []*catalog.Regression) {
	title := wording.RegressionsTitle.Markdown(wording.With{"to": version})
	writeList(b, title, "", regressions, func(r *catalog.Regression) string { return RegressionMarkdown(p, r) })
}
