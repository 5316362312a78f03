package site

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/links/linked"
)

// ownLink is a link that the site's owner wrote.
type ownLink struct {
	at           diag.Position
	text, target string
}

func navLinks(cfg *config.Config) (links []ownLink) {
	for _, link := range cfg.Nav {
		links = append(links, ownLink{cfg.At("nav"), link.Title, link.URL})
	}
	return links
}

// checkLinks warns of links that lead into the site, and to nothing. It needs every file listed.
func (p *plan) checkLinks(links []ownLink) (problems diag.List) {
	for _, link := range links {
		address, err := url.Parse(link.target)
		if err != nil || address.Scheme != "" || address.Host != "" {
			continue
		}
		name := path.Clean(strings.TrimPrefix(address.Path, "/"))
		if strings.HasPrefix(name, "..") || p.lists(name) || p.lists(path.Join(name, "index.html")) {
			continue
		}
		problems = append(problems, diag.Warningf(link.at, "the link %q leads to /%s, which the site does not have", link.text, name).
			WithHint("Did you mean %s? For a page that changesite does not make, write the whole address.", diag.Nearest(name+"/", p.sitemap)))
	}
	return problems
}

func (s *Site) lists(name string) bool {
	return slices.ContainsFunc(s.files, func(file linked.File) bool { return file.Path == name })
}

// CheckAddress tells what a site that is to be published loses without a host in its address.
func (s *Site) CheckAddress() diag.List {
	if address, err := url.Parse(s.Manifest.BaseURL); len(s.Manifest.Feeds) == 0 || err == nil && address.Host != "" {
		return nil
	}
	return diag.List{diag.Noticef(diag.Position{}, "the feeds' links have no host, so a feed reader may not follow them").
		WithHint("Give the site's whole address with --base-url, or as `base_url` in the config.")}
}
