package build

import (
	"context"
	"slices"
	"time"

	"changesite/internal/deploy/previous"
	"changesite/internal/review"
	"changesite/internal/review/base"
	"changesite/internal/source"
)

// Review compares the notes with those of from.
func (b *Build) Review(ctx context.Context, from *base.Base) (*review.Review, error) {
	in := review.Input{Today: time.Now()}
	var unread, err error
	if err := from.Visit(ctx, func(translate func(string) string) {
		in.Base, unread = (&Build{Options: b.translated(translate)}).siteToReview(ctx)
	}); err != nil {
		return nil, err
	}
	if unread == nil {
		b.History, b.Previous = previous.History{Manifest: in.Base.Manifest}, "" // that history includes b.Previous
	}
	if in.Head, err = b.siteToReview(ctx); err != nil {
		return nil, err
	}
	if unread != nil {
		return review.OfFirstNotes(in.Head, from.Ref, unread), nil //nolint:nilerr // the review tells of it
	}
	if in.LaterTags, err = from.LaterTags(ctx); err != nil {
		return nil, err
	}
	r := review.Of(in)
	if from.MayBeAhead && r.TakesBack() {
		return nil, from.TooShallow()
	}
	return r, nil
}

// translated returns the options for the same build in another working folder.
func (o Options) translated(translate func(string) string) Options {
	same := Options{Packages: o.Packages, Release: o.Release, BaseURL: o.BaseURL, Offline: o.Offline, Progress: o.Progress}
	for _, location := range o.Sources {
		same.Sources = append(same.Sources, source.Resolve(location, translate))
	}
	for _, location := range o.Facts {
		same.Facts = append(same.Facts, source.Resolve(location, translate))
	}
	if o.Config != "" {
		same.Config = translate(o.Config)
	}
	if o.Previous != "" {
		same.Previous = source.Resolve(o.Previous, translate)
	}
	return same
}

// siteToReview loads a site and lists its files, which settles its manifest.
func (b *Build) siteToReview(ctx context.Context) (review.Site, error) {
	if err := b.load(ctx, b.loadTheme); err != nil {
		return review.Site{}, err
	}
	planned, err := b.plan()
	if err != nil {
		return review.Site{}, err
	}
	return review.Site{Products: b.Products, Manifest: planned.Manifest, Problems: slices.Concat(b.Problems, b.Doubts)}, nil
}
