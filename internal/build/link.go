package build

import (
	"cmp"
	"context"
	"net/url"

	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/links/manifest"
	"changesite/internal/links/urls"
	"changesite/internal/source"
)

func (b *Build) link(ctx context.Context, products []*changelog.Product, previous []string) (*urls.Site, error) {
	published, err := b.readManifests(ctx, previous)
	if err != nil {
		return nil, err
	}
	settled, problems := urls.New(products, urls.Options{
		Config: b.config, Pages: b.extras.Pages, BaseURL: cmp.Or(b.BaseURL, b.config.BaseURL, b.Address), Previous: published,
	})
	return settled, b.report(problems)
}

// readManifests joins the manifests of the sites at the given folders or URLs,
// and b.History. The first is the one that the user named, or "".
func (b *Build) readManifests(ctx context.Context, locations []string) (*manifest.Manifest, error) {
	joined := &manifest.Manifest{}
	for i, location := range locations {
		if location == "" {
			continue
		}
		data, err := source.Previous(ctx, location, manifest.FileName, b.Offline)
		if err != nil {
			return nil, err
		}
		if address, err := url.Parse(location); err == nil && address.User != nil {
			address.User = nil // it goes into messages
			location = address.String()
		}
		if data == nil && i == 0 {
			b.Problems = append(b.Problems, diag.Noticef(diag.Position{File: location}, "has no link history, so this counts as a first build").
				WithHint("If a site was published before, check --previous."))
		}
		m, err := manifest.Parse(location, data)
		if err != nil {
			return nil, err
		}
		joined.Join(m)
	}
	if b.History != nil {
		joined.Join(b.History)
	}
	return joined, nil
}
