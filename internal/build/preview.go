package build

import (
	"context"
	"net/url"
	"slices"

	"changesite/internal/deploy/preview"
	"changesite/internal/deploy/previous"
	"changesite/internal/format"
	"changesite/internal/links/manifest"
)

// Previews is the state that a preview server keeps between builds. The zero
// value is ready to use.
type Previews struct {
	history *manifest.Manifest // of the last good build
	memory  format.Memory
	fetched bool // git sources are not fetched on every edit, only again after a failure
}

// Next runs b until the site's files are listed. Each file is rendered when it is requested.
func (p *Previews) Next(ctx context.Context, b *Build) (preview.Site, error) {
	if p.history != nil {
		b.History, b.Previous = previous.History{Manifest: p.history}, "" // that history already includes b.Previous
	}
	p.memory.Turn()
	b.memory = &p.memory
	b.Cached, p.fetched = p.fetched, false
	request := b.request()
	found := request.Discover(ctx)
	next := preview.Site{BasePath: "/", Outdated: func() bool { return !slices.Equal(found, request.Discover(ctx)) }}
	err := b.load(ctx, b.loadTheme)
	if next.Watch = b.Watch; err != nil {
		return next, err
	}
	planned, err := b.plan()
	if err != nil {
		return next, err
	}
	p.history, p.fetched = planned.Manifest, true
	next.ReadFile = planned.Reader()
	next.BasePath, err = url.PathUnescape(b.URLs.BasePath())
	return next, err
}
