package export

import (
	"fmt"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/export/wording"
	"changesite/internal/links/linked"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// regressionsJSON gives each change the release that fixes it.
func regressionsJSON(p *linked.Product, regressions []*catalog.Regression) []*changeJSON {
	list := make([]*changeJSON, len(regressions))
	for i, r := range regressions {
		list[i] = changeJSONOf(p, r.Change)
		list[i].Release = r.Fix.Release.Version.String()
	}
	return list
}

// RegressionText returns the start of the note that fixes a regression.
func RegressionText(r *catalog.Regression) string { return english.Excerpt(r.Fix.Body.Plain, 300) }

// RegressionMarkdown returns a regression as a bullet.
func RegressionMarkdown(p *linked.Product, r *catalog.Regression) string {
	return fmt.Sprintf("- Fixed in %s%s: %s", nameOf(r.Fix.Release),
		credit(p, r.Change, p.URLs.Change(r.Change), r.Fix.Origin), markdown.Escape(RegressionText(r)))
}

func writeRegressions(p *linked.Product, b *strings.Builder, version string, regressions []*catalog.Regression) {
	title := wording.RegressionsTitle.Markdown(wording.With{"to": version})
	writeList(b, title, "", regressions, func(r *catalog.Regression) string { return RegressionMarkdown(p, r) })
}
