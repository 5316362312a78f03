package export

import (
	"bytes"
	"encoding/xml"
	"slices"

	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
)

// maxSitemapURLs is the protocol's limit for one file. Its other limit, 50 MB,
// would take URLs of a thousand characters.
const maxSitemapURLs = 50_000

type sitemapLocation struct {
	Location string `xml:"loc"`
}

type sitemapFile struct {
	XMLName  xml.Name
	URLs     []sitemapLocation `xml:"url"`
	Sitemaps []sitemapLocation `xml:"sitemap"`
}

const sitemapSpace = "http://www.sitemaps.org/schemas/sitemap/0.9"

// Sitemap returns sitemap.xml, and the files that it is the index of if there are too many pages for one.
func Sitemap(site *urls.Site, pages []string) []linked.File {
	urlSet := func(name string, pages []string) linked.File {
		return linked.File{Path: name, Make: func(out *bytes.Buffer) error {
			file := sitemapFile{XMLName: xml.Name{Space: sitemapSpace, Local: "urlset"}}
			for _, page := range pages {
				file.URLs = append(file.URLs, sitemapLocation{site.Absolute(page)})
			}
			return writeXML(out, file)
		}}
	}
	if len(pages) <= maxSitemapURLs {
		return []linked.File{urlSet(urls.Sitemap(0), pages)}
	}
	var files []linked.File
	index := sitemapFile{XMLName: xml.Name{Space: sitemapSpace, Local: "sitemapindex"}}
	for part := range slices.Chunk(pages, maxSitemapURLs) {
		name := urls.Sitemap(len(files) + 1)
		files, index.Sitemaps = append(files, urlSet(name, part)), append(index.Sitemaps, sitemapLocation{site.Absolute(name)})
	}
	return append(files, linked.File{Path: urls.Sitemap(0), Make: func(out *bytes.Buffer) error { return writeXML(out, index) }})
}
