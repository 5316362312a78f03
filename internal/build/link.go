package build

import (
	"cmp"
	"context"

	"changesite/internal/changelog"
	"changesite/internal/deploy/previous"
	"changesite/internal/links/manifest"
	"changesite/internal/links/urls"
)

// link assigns the URLs, so that all those of earlier builds keep working.
func (b *Build) link(ctx context.Context, products []*changelog.Product) (*urls.Site, error) {
	named, err := previous.Named(ctx, b.Previous, b.Offline)
	if err != nil {
		return nil, err
	}
	var published, inOutput previous.History
	if b.Output != "" {
		if inOutput, err = previous.InFolder(b.Output); err != nil {
			return nil, err
		}
		if b.Previous == "" {
			published = previous.Published(ctx, ".", b.Offline, func(m *manifest.Manifest) bool { return urls.IsSameSite(products, m) })
		}
	}
	address := cmp.Or(b.BaseURL, b.config.BaseURL, b.Address)
	if published.Manifest != nil {
		b.HistoryBranch, address = published.Location, cmp.Or(address, published.BaseURL)
	}
	history, problems := previous.Join(named, published, inOutput, b.History)
	if err := b.report(problems); err != nil {
		return nil, err
	}
	settled, problems := urls.New(products, urls.Options{Config: b.config, Pages: b.extras.Pages, BaseURL: address, Previous: history})
	return settled, b.report(problems)
}
