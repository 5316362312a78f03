package assemble

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/format"
	"changesite/internal/format/tag"
)

// documentsOf returns a source's documents that are not files. If the config names
// the source's product, only one package's are kept: the one of that name, or else the first.
func documentsOf(from *Source) []format.Document {
	if from.Product == "" || len(from.Documents) == 0 {
		return from.Documents
	}
	named := slices.IndexFunc(from.Documents, func(doc format.Document) bool {
		return tag.Names(doc.Head.Package, from.Product, path.Base(from.Repository))
	})
	wanted := from.Documents[max(named, 0)].Head.Package
	if named < 0 && from.Documents[0].Extent == format.PartOfRelease {
		wanted = "" // a fragment is for the package that it names, and no other
	}
	return slices.DeleteFunc(slices.Clone(from.Documents), func(doc format.Document) bool { return doc.Head.Package != wanted })
}

// placeTagged adds commits, release pages and fragments to the product that they
// name, among those of their repository. Where there is none, they make one.
func placeTagged(bundles []*bundle, inputs []*input) []*bundle {
	repositories := map[*bundle]string{}
	for _, b := range bundles {
		repositories[b] = b.inputs[0].from.Repository
	}
	var b *bundle
	var own []*bundle // the bundles in the current source's repository
	for i, in := range inputs {
		repository := changelog.NewRepository(in.from.Repository, "")
		opensSource := i == 0 || in.from != inputs[i-1].from
		if opensSource {
			own = slices.DeleteFunc(slices.Clone(bundles), func(b *bundle) bool {
				return repositories[b] != "" && repository.URL != "" && !repository.IsNamesake(repositories[b])
			})
		}
		if opensSource || in.Head.Package != inputs[i-1].Head.Package {
			suitsWhole := opensSource && (in.Head.Package == "" || in.Extent != format.PartOfRelease)
			if b = productOfTags(own, in.Head.Package, repository.Name(), suitsWhole); b == nil {
				b = &bundle{name: cmp.Or(in.Head.Package[strings.LastIndex(in.Head.Package, "/")+1:], repository.Name())}
				bundles = append(bundles, b)
			}
			repositories[b] = cmp.Or(repositories[b], repository.URL)
		}
		b.inputs = append(b.inputs, in)
	}
	return bundles
}

// productOfTags returns the bundle for the tags of a package, or nil. isFirst is
// set for the source's main tags, which may join the main product without naming it.
func productOfTags(bundles []*bundle, pkg, repository string, isFirst bool) *bundle {
	if i := slices.IndexFunc(bundles, func(b *bundle) bool { return pkg != "" && b.packageName() == pkg }); i >= 0 {
		return bundles[i]
	}
	if i := slices.IndexFunc(bundles, func(b *bundle) bool { return tag.Names(cmp.Or(pkg, repository), b.name, repository) }); i >= 0 {
		return bundles[i]
	}
	if isFirst && (len(bundles) == 1 || len(bundles) > 1 && pkg == "") {
		return bundles[0]
	}
	return nil
}

// packageName returns the name in the manifest beside the bundle's changelog, or "".
func (b *bundle) packageName() string {
	return b.inputs[0].from.evidence.Package(b.folder()).Name
}

// isUnwantedCommitLog reports whether a listing is the commits since the last tag,
// in a project that writes its own changelog.
func (b *bundle) isUnwantedCommitLog(in *input, listing format.Listing) bool {
	return in.Authority == format.CommitLog && listing.Version.IsUnreleased() &&
		slices.ContainsFunc(b.inputs, func(other *input) bool { return other.isChangelog() && len(other.Listings) > 0 })
}
