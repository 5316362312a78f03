package site

import (
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/links/urls"
	"changesite/internal/site/view"
)

// compareForm starts with the upgrade from the previous series to the latest release.
func (p *product) compareForm(finalsOnly bool) *view.CompareForm {
	if len(p.Releases) < 2 && finalsOnly {
		return nil
	}
	to := catalog.Latest(p.Releases)
	from := to
	if i := slices.Index(p.Series, p.SeriesOf(to)); i+1 < len(p.Series) {
		from = p.Series[i+1].Latest()
	} else if older := p.UpgradeFrom(to); older != nil {
		from = older
	}
	picker := func(chosen *changelog.Release) []view.PickerSeries {
		var all []view.PickerSeries
		for _, series := range p.Series {
			choices := view.PickerSeries{Name: series.Name}
			for _, release := range series.Releases {
				if !finalsOnly || !release.Version.IsPrerelease() || release == series.Latest() || release == chosen {
					name := release.Version.String()
					remark := strings.TrimPrefix(catalog.NameOf(release), name)
					choices.Versions = append(choices.Versions, view.Link{Text: name, Remark: remark, Current: release == chosen})
				}
			}
			all = append(all, choices)
		}
		return all
	}
	return &view.CompareForm{Action: href(p.URLs.Folder(urls.Compare)), From: picker(from), To: picker(to), SIGLabel: p.SIGNoun()}
}
