package site

import (
	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/export"
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/site/theme"
	"changesite/internal/site/view"
)

// newestOut returns the release that "latest" stands for: never a draft, and
// never one that was yanked. It returns nil if there is no other.
func newestOut(releases []*changelog.Release) *changelog.Release {
	if latest := catalog.Latest(releases); latest.IsPublished() && !latest.Yanked {
		return latest
	}
	return nil
}

// latestPages lead to the newest release of the product and of each series.
type latestPages struct{ *product }

func (p latestPages) all() []page {
	pages := []page{p.page(p.URLs.Latest(), p.Releases, "", p.URLs.Folder(urls.Releases))}
	for _, series := range p.Series {
		if !series.Releases[0].Version.IsUnreleased() {
			pages = append(pages, p.page(p.URLs.LatestIn(series), series.Releases, series.Name+" ", p.URLs.Series(series)))
		}
	}
	return pages
}

func (p latestPages) page(url string, releases []*changelog.Release, scope, list string) page {
	return page{url: url, unlisted: true, content: func() content {
		v := &view.Latest{Title: "Latest " + p.Label() + scope + "release", List: href(list)}
		c := content{template: "latest", title: v.Title, description: v.Title + ": none yet.", main: v, head: view.Head{NoIndex: true}}
		if release := newestOut(releases); release != nil {
			v.Release = new(p.releaseLink(release))
			c.description, c.canonical, c.head.Redirect = v.Title+": "+v.Release.Text+".", p.URLs.Release(release), v.Release.URL
		}
		return c
	}}
}

func (p latestPages) badge(accent string) linked.File {
	badge := export.Badge{Label: "release", Value: "none", Colour: theme.BrandColour(accent)}
	if release := newestOut(p.Releases); release != nil {
		if badge.Value = release.Version.String(); release.Version.IsPrerelease() {
			badge.Label = "pre-release"
		}
	}
	return linked.Bytes(p.URLs.Badge(), badge.SVG())
}
