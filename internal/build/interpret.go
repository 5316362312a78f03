package build

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"changesite/internal/assemble"
	"changesite/internal/assemble/gather"
	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/facts"
	"changesite/internal/infer/dedupe"
	"changesite/internal/infer/effect"
	"changesite/internal/infer/history"
	"changesite/internal/links/linked"
	"changesite/internal/site/theme"
	"changesite/internal/source/ancestry"
)

// interpret turns the input into catalogs and URLs. It calls onLinked, from
// another goroutine, once b.URLs is set.
func (b *Build) interpret(ctx context.Context, onLinked func()) error {
	var products []*changelog.Product
	origins := gather.OriginsOf(b.sources)
	err := b.stage("parse", func() error {
		var problems diag.List
		products, problems = assemble.Read(b.sources, b.config)
		problems = append(problems, b.Published.KeepDates(products)...)
		b.Found = gather.FoundIn(b.sources, products)
		for _, product := range products {
			b.Watch = append(b.Watch, product.PicturePaths...)
		}
		b.sources = nil // their text is a fifth of a build's memory
		return b.report(append(problems, dedupe.CheckConfig(products, b.config)...))
	})
	if err != nil {
		return err
	}

	stated := facts.Assign(b.facts, products, b.config.DefaultProduct)
	stated.AddConfigured(b.support, products)
	b.Doubts = append(b.Doubts, stated.LeftOut...)
	if err := b.report(stated.Problems); err != nil {
		return err
	}

	var graphs map[*changelog.Product]*ancestry.Graph
	if b.time("git", func() { graphs, err = b.readCommits(ctx, products, origins) }); err != nil {
		return err
	}

	b.theme = sync.OnceValues(func() (*theme.Theme, error) { return theme.Load(b.config, b.extras) })

	// Merging notes runs mostly on one core. Another settles the URLs meanwhile.
	var linking errgroup.Group
	timing := Timing{Stage: "link"}
	linking.Go(func() (err error) {
		start := time.Now()
		b.URLs, err = b.link(ctx, products)
		if timing.Took = time.Since(start); err == nil {
			onLinked()
		}
		return err
	})
	catalogs := b.catalogs(products, graphs, stated)
	for _, c := range catalogs {
		c.Edited = origins.Edited(ctx, c.Product, c.UndatedAdvisory())
	}
	b.progress(timing.Stage, 0, 0)
	err = linking.Wait()
	if b.Timings = append(b.Timings, timing); err == nil {
		b.Products = linked.Products(b.URLs, catalogs, b.config.SIGLabel)
	}
	return err
}

func (b *Build) catalogs(products []*changelog.Product, graphs commitGraphs, stated facts.Assignment) []*catalog.Catalog {
	var catalogs []*catalog.Catalog
	for _, product := range products {
		notes := make(chan dedupe.Notes, 1)
		go func() { notes <- dedupe.Read(product) }()
		var readings *effect.Readings
		b.time("effects", func() { readings = effect.Read(product) })
		h := history.Of(product, b.config.History)
		var picks []ancestry.Pick
		if graph := graphs[product]; graph != nil {
			h, picks = h.WithTags(graph), graph.Picks()
		}
		b.Doubts = append(append(b.Doubts, h.Doubts()...), gather.UnlistedTags(product)...)
		var changes []*dedupe.Change
		b.time("dedupe", func() { changes = (<-notes).Changes(readings, h, b.config, picks...) })
		var c *catalog.Catalog
		b.time("catalog", func() { c = catalog.New(product, readings, h, changes, stated.Of[product]) })
		catalogs, b.Doubts = append(catalogs, c), append(b.Doubts, c.Disagreements...)
		b.Counts.add(product, len(changes))
	}
	return catalogs
}
