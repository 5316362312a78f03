package site

import (
	"encoding/xml"
	"slices"
	"strconv"
)

// maxSitemapURLs is the protocol's limit for one file. Its other limit, 50 MB,
// would take URLs of a thousand characters.
const maxSitemapURLs = 50_000

type sitemapEntry struct {
	Location string `xml:"loc"`
}

type sitemapFile struct {
	XMLName  xml.Name
	URLs     []sitemapEntry `xml:"url"`
	Sitemaps []sitemapEntry `xml:"sitemap"`
}

const sitemapSpace = "http://www.sitemaps.org/schemas/sitemap/0.9"

func (r *renderer) planSitemap() {
	urlSet := func(urls []string) func() ([]byte, error) {
		return func() ([]byte, error) {
			file := sitemapFile{XMLName: xml.Name{Space: sitemapSpace, Local: "urlset"}}
			for _, url := range urls {
				file.URLs = append(file.URLs, sitemapEntry{r.absolute(url)})
			}
			return encodeXML(file)
		}
	}
	if len(r.sitemap) <= maxSitemapURLs {
		r.addFile("sitemap.xml", urlSet(r.sitemap))
		return
	}
	index := sitemapFile{XMLName: xml.Name{Space: sitemapSpace, Local: "sitemapindex"}}
	for urls := range slices.Chunk(r.sitemap, maxSitemapURLs) {
		name := "sitemap-" + strconv.Itoa(len(index.Sitemaps)+1) + ".xml"
		index.Sitemaps = append(index.Sitemaps, sitemapEntry{r.absolute(name)})
		r.addFile(name, urlSet(urls))
	}
	r.addFile("sitemap.xml", func() ([]byte, error) { return encodeXML(index) })
}
