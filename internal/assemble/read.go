// Package assemble turns documents into products. It reads each document in its
// format, merges the releases, and applies the config.
package assemble

import (
	"cmp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"changesite/internal/assemble/evidence"
	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/post"
	"changesite/internal/source"
)

// Source is the documents of one source, with what the user said about them.
type Source struct {
	source.Set
	Posts   []post.Post    // the announcements of releases, in its products or, for the owner's pages, in any
	Product string         // "" to name products after their folders
	Release string         // the version of files that have no version heading
	Memory  *format.Memory // what earlier builds read from its files, or nil

	homes    map[string]string // see [evidence.Choice]; nil unless its files were weighed
	evidence *evidence.Repository
}

// Read returns the products in the sources. The first one goes at the site's
// root, and is the main package of the first source.
// Within a product, the order of sources and files makes no difference.
func Read(sources []Source, cfg *config.Config) ([]*changelog.Product, diag.List) {
	sources = slices.Clone(sources)
	gatherEvidence(sources)
	bundles := bundleInputs(sources)
	for _, b := range bundles {
		b.findRepository(cfg)
	}
	readAll(bundles, cfg)
	// A first reading may show that a repository has moved. Read its files again, so
	// that links to the old address count as the project's own PRs.
	readAll(slices.DeleteFunc(slices.Clone(bundles), func(b *bundle) bool {
		b.repository.Former = b.formerAddresses()
		return b.repository.Former == nil
	}), cfg)

	var products []*changelog.Product
	bundles, problems := placePosts(splitBundles(bundles), sources, cfg)
	for _, b := range bundles {
		product, found := b.assemble(cfg)
		problems = append(problems, found...)
		if len(product.Releases) > 0 {
			product.Whole = b.isWhole(bundles)
			products = append(products, product)
			problems = collect.AppendNew(problems, b.checkForge()...)
		}
	}
	if len(products) == 0 && problems.Err() == nil {
		problems = append(problems, nothingFound(sources))
	}
	problems = append(problems, interpret(products, bundles, cfg)...)
	for _, product := range products {
		dateByPosts(product)
		markChores(product)
		product.Number()
	}
	return products, problems
}

func readAll(bundles []*bundle, cfg *config.Config) {
	var work errgroup.Group
	work.SetLimit(runtime.GOMAXPROCS(0))
	for _, b := range bundles {
		context := &format.Context{Settings: format.Settings{Repository: b.repository, Kinds: cfg.Kinds}}
		for _, in := range b.inputs {
			work.Go(func() error {
				in.read(context)
				return nil
			})
		}
	}
	_ = work.Wait() // problems are values on each input
}

func nothingFound(sources []Source) diag.Problem {
	var at diag.Position
	if len(sources) == 1 {
		at.File = cmp.Or(sources[0].Local, sources[0].Repository)
	}
	return diag.Errorf(at, "found no release in the sources").
		WithHint("Name a changelog with headings such as `## 1.0.0`, or name the version of a file without one with --release.")
}

// interpret runs the steps that need all of a product's files, and applies the config.
func interpret(products []*changelog.Product, bundles []*bundle, cfg *config.Config) diag.List {
	for _, product := range products {
		assignSIGs(product, cfg.SIGAliases)
		assignKinds(product, cfg.Kinds)
	}
	problems := append(applyConfiguredDates(products, cfg), checkEffects(cfg.Notes)...)
	problems = append(problems, applyConfiguredPackages(products, cfg)...)
	for _, b := range bundles {
		b.applyFallbackDates()
	}
	problems = append(problems, applyTags(bundles)...)
	return append(problems, applyCorrections(products, cfg.Notes)...)
}
