package export

import (
	"fmt"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// regressionsJSON gives each change the release that mends it.
func (p *Product) regressionsJSON(regressions []*catalog.Regression) []*changeJSON {
	list := make([]*changeJSON, len(regressions))
	for i, r := range regressions {
		list[i] = p.changeJSON(r.Change)
		list[i].Release = r.Fix.Release.Version.String()
	}
	return list
}

// RegressionText returns the start of the note that mends a regression.
func RegressionText(r *catalog.Regression) string { return english.Excerpt(r.Fix.Body.Plain, 300) }

// RegressionMarkdown returns a regression as a bullet.
func (p *Product) RegressionMarkdown(r *catalog.Regression) string {
	return fmt.Sprintf("- Mended in %s%s: %s", nameOf(r.Fix.Release),
		p.credit(r.Change, p.URLs.Change(r.Change), r.Fix.Origin), markdown.Escape(RegressionText(r)))
}

func (p *Product) writeRegressions(b *strings.Builder, version string, regressions []*catalog.Regression) {
	if len(regressions) > 0 {
		fmt.Fprintf(b, "\n## Known regressions in %s\n\n", markdown.Escape(version))
	}
	for _, r := range regressions {
		b.WriteString(p.RegressionMarkdown(r) + "\n")
	}
}
