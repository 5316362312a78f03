// Package site turns catalogs into the files of a website.
//
// It is built in layers, and each knows only those before it: a product's
// links, the parts that its pages share, the pages of each section, and the
// frame around them. [New] only lists the files, and each is made when it is
// asked for.
package site

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/export"
	"changesite/internal/links/linked"
	"changesite/internal/links/manifest"
	"changesite/internal/links/urls"
	"changesite/internal/site/theme"
)

// Input is all that a site is made of.
type Input struct {
	Products []*linked.Product // the default one first
	URLs     *urls.Site
	Theme    *theme.Theme
	Config   *config.Config
	Pages    []config.File // the owner's own
	Images   []config.File // those that the pages may show
}

// Site is every file of a website.
type Site struct {
	Pages    int // how many of the files are HTML
	Manifest *manifest.Manifest
	Problems diag.List // warnings about settings that have no effect

	files []linked.File // the small ones last, so that no core waits at the end
	index searchIndex
}

// title returns the name of the whole site.
func (in *Input) title() string {
	first := in.Products[0]
	name := first.Title
	if len(in.Products) > 1 && !strings.EqualFold(first.Repository.Name(), name) {
		name = cmp.Or(first.Repository.Name(), name)
	}
	if in.URLs.IsPortal() {
		name = sharedName(in.Products)
	}
	if name == "" {
		return cmp.Or(in.Config.Title, "Release notes")
	}
	return cmp.Or(in.Config.Title, name+" release notes")
}

// plan is a site while its files are being listed.
type plan struct {
	Site
	published urls.Published
	sitemap   []string
}

// New lists the files of a site.
func New(in Input) (*Site, error) {
	feedID := cmp.Or(in.URLs.FeedID(), in.Products[0].Repository.URL, in.title())
	publisher := export.Publisher{URLs: in.URLs, Name: in.title(), Seed: feedID}
	p := plan{published: urls.Published{URLs: map[string]bool{}, Feeds: map[string]string{}, FeedID: feedID}}
	p.published.Places, p.published.Aliases = map[string]string{}, map[string]string{}
	p.files = append(p.files, in.previewImage())
	var frames []*frame
	embeds := &embedder{}
	for _, product := range in.Products {
		if err := checkSIGs(product.Catalog); err != nil {
			return nil, err
		}
		f := newFrame(newParts(newProduct(product, &in), in.Theme), &in)
		frames, f.embeds, embeds.products = append(frames, f), embeds, append(embeds.products, f.parts)
		p.addProduct(f, publisher, &in)
	}
	spanning, owners := frames[0], frames[0] // of the pages about all products, and of the owner's pages
	if len(frames) > 1 {
		spanning = p.addAllProducts(frames, publisher, &in)
	}
	if in.URLs.IsPortal() {
		owners = spanning
	}
	p.addPages(spanning, []page{siteSearchPage(spanning, &in)})
	extra, err := newExtraPages(frames[0].parts, &in, p.published.URLs)
	if err != nil {
		return nil, err
	}
	p.addPages(owners, extra.pages)
	p.index = searchIndex{in.Products, extra.searched}
	p.addPictures(in.Products, extra.images)
	p.addHTML(owners.notFound())
	p.files = append(p.files, export.Sitemap(in.URLs, p.sitemap)...)
	for _, name := range slices.Sorted(maps.Keys(in.Theme.Assets)) {
		p.files = append(p.files, linked.Bytes(in.Theme.AssetFolder+name, in.Theme.Assets[name]))
	}
	p.files = append(p.files, linked.Bytes(".nojekyll", nil))
	p.addRecord(in.URLs, frames, publisher)
	p.addEmbeds(frames, in.Theme.Assets["js/embed.js"])
	deadLinks := p.checkLinks(append(configLinks(in.Config), extra.links...))
	p.Problems = slices.Concat(in.Theme.Problems, extra.problems, deadLinks, in.URLs.CheckForget(p.Manifest))
	return &p.Site, nil
}

func (p *plan) addProduct(f *frame, publisher export.Publisher, in *Input) {
	shared := f.parts
	maps.Copy(p.published.Places, shared.layout.places)
	for _, a := range shared.Advisories {
		for _, alias := range a.Aliases {
			p.published.Aliases[f.URLs.CVE(alias)] = f.URLs.CVE(a.ID)
		}
	}
	p.addLasting(export.API(shared.Product)...)
	for _, feed := range shared.feeds {
		p.published.Feeds[feed.url] = feed.updated()
		p.addLasting(feed.file(shared, publisher))
	}
	p.files = append(p.files, latestPages{shared.product}.badge(in.Config.Accent), shared.securityBadge())
	p.files = append(p.files, comparePages{shared}.data()...)
	if f.URLs.Home() != "" {
		p.addPages(f, []page{productSearchPage(f)})
	}
	for _, pages := range [][]page{
		releasePages{shared}.all(),
		overviewPages{shared, f.chrome, in.Config.Description}.all(),
		latestPages{shared.product}.all(),
		topicPages{parts: shared}.all(),
		removalsPages(shared),
		cvePages{shared}.all(),
		modulePages{shared}.all(),
		comparePages{shared}.all(),
		prPages{shared}.all(),
	} {
		p.addPages(f, pages)
	}
}

// addEmbeds needs the manifest, by which an embed follows a note that has moved.
func (p *plan) addEmbeds(frames []*frame, script []byte) {
	pages := map[string][]string{} // by their product's folder of releases
	for _, page := range slices.Sorted(maps.Keys(p.Manifest.Releases)) {
		folder, _ := path.Split(path.Clean(page))
		pages[folder] = append(pages[folder], page)
	}
	for _, f := range frames {
		p.files = append(p.files, embedData{f.parts, pages[f.URLs.Folder(urls.Releases)], p.Manifest.Moved}.files()...)
	}
	p.files = append(p.files, linked.Bytes(urls.EmbedScript, script))
}

// addLasting adds feeds or JSON files whose URLs must keep working after their content is gone.
func (p *plan) addLasting(files ...linked.File) {
	for _, file := range files {
		p.published.URLs[file.Path] = true
	}
	p.files = append(p.files, files...)
}

func (p *plan) addPages(f *frame, pages []page) {
	for _, page := range pages {
		if p.published.URLs[page.url] {
			continue // two odd names can be made safe in the same way; the first keeps the page
		}
		if p.published.URLs[page.url] = true; !page.unlisted {
			p.sitemap = append(p.sitemap, page.url)
		}
		p.addHTML(f.file(page))
	}
}

func (p *plan) addHTML(file linked.File) {
	p.Pages++
	p.files = append(p.files, file)
}

// addRecord adds the manifest, and a page for every URL that an earlier build published and this one lacks. It
// comes last, as it needs the full list of this build's URLs.
func (p *plan) addRecord(site *urls.Site, frames []*frame, publisher export.Publisher) {
	record, allGone := site.Record(p.published)
	for _, gone := range allGone {
		switch f := frames[gone.Product]; path.Ext(gone.URL) {
		case ".xml":
			p.files = append(p.files, publisher.GoneFeed(gone))
		case ".json":
			p.files = append(p.files, export.GoneJSON(gone.URL, gone.MovedTo))
		default:
			p.addHTML(f.file(gonePage(f.product, gone)))
		}
	}
	p.Manifest = record
	p.files = slices.Insert(p.files, 0, linked.File{Path: manifest.FileName, Make: func(out *bytes.Buffer) error {
		data, err := record.Encode()
		out.Write(data)
		return err
	}})
}
