package site

import (
	"bytes"
	"net/url"
	"slices"

	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/links/linkcheck"
	"changesite/internal/links/linked"
)

// configLinks returns the links in the navigation, the banner and the footer.
func configLinks(cfg *config.Config) (links []linkcheck.OwnLink) {
	for _, link := range cfg.Nav {
		links = append(links, linkcheck.OwnLink{At: cfg.At("nav"), Text: link.Title, Address: link.URL})
	}
	collect := func(key, source string) {
		ownersText(source, func(address string) string {
			links = append(links, linkcheck.OwnLink{At: cfg.At(key), Text: address, Address: address})
			return address
		})
	}
	collect("banner", cfg.Banner)
	collect("footer", cfg.Footer)
	return links
}

// checkLinks warns of the owner's links that lead into the site, and to nothing. It needs every file listed.
func (p *plan) checkLinks(links []linkcheck.OwnLink) diag.List {
	if len(links) == 0 {
		return nil
	}
	paths := make([]string, len(p.files))
	for i, file := range p.files {
		paths[i] = file.Path
	}
	return linkcheck.CheckOwn(links, linkcheck.Unwritten{Manifest: p.Manifest, Paths: paths, Make: p.makeEarly})
}

// makeEarly returns one file ahead of rendering, or nil. Rendering reports a file that cannot be made.
func (p *plan) makeEarly(path string) []byte {
	var out bytes.Buffer
	i := slices.IndexFunc(p.files, func(file linked.File) bool { return file.Path == path })
	if i < 0 || p.files[i].Make(&out) != nil {
		return nil
	}
	return out.Bytes()
}

// CheckAddress tells what a site that is to be published loses without a host in its address.
func (s *Site) CheckAddress() diag.List {
	if address, err := url.Parse(s.Manifest.BaseURL); len(s.Manifest.Feeds) == 0 || err == nil && address.Host != "" {
		return nil
	}
	return diag.List{diag.Noticef(diag.Position{}, "the feeds' links have no host, so a feed reader may not follow them").
		WithHint("Give the site's whole address with --base-url, or as `base_url` in the config.")}
}
