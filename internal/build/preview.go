package build

import (
	"cmp"
	"context"
	"net/url"
	"path/filepath"
	"slices"

	"changesite/internal/config"
	"changesite/internal/deploy/preview"
	"changesite/internal/deploy/previous"
	"changesite/internal/format"
	"changesite/internal/links/manifest"
	"changesite/internal/source"
)

// Previews is what the builds of one preview server hand on to each other. The
// zero value is ready for the first.
type Previews struct {
	history *manifest.Manifest // of the last good build
	memory  format.Memory
	fetched bool // git sources are not fetched on every edit, only again after a failure
}

// Next runs b as far as the list of the site's files. Each is made when it is asked for.
func (p *Previews) Next(ctx context.Context, b *Build) (preview.Site, error) {
	if p.history != nil {
		b.History, b.Previous = previous.History{Manifest: p.history}, "" // the one includes the other
	}
	p.memory.Turn()
	b.memory = &p.memory
	b.Cached, p.fetched = p.fetched, false
	options := b.Options
	found := options.discover()
	next := preview.Site{BasePath: "/", Outdated: func() bool { return !slices.Equal(found, options.discover()) }}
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

// discover returns the config and the changelogs that a build would come upon
// by itself, in places too many to watch.
func (o Options) discover() []string {
	if len(o.Sources) > 0 {
		return nil
	}
	file := cmp.Or(o.Config, config.Find())
	return append(source.Find(filepath.Dir(file)), file)
}
