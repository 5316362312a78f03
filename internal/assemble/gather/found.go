package gather

import (
	"context"
	"strings"

	"changesite/internal/assemble"
	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/source"
)

// Changelogs returns the files that a build finds in the working folder and takes releases from.
func Changelogs(ctx context.Context) []string {
	input, problems, err := Read(ctx, Request{Offline: true})
	if err != nil || problems.Err() != nil {
		return nil // the first build says why
	}
	products, _ := assemble.Read(input.Sources, input.Config)
	return FoundIn(input.Sources, products)
}

// FoundIn returns the names of the files and commits that nobody named, and that gave the products releases.
func FoundIn(sources []assemble.Source, products []*changelog.Product) (names []string) {
	used := documentsOf(products)
	for _, s := range sources {
		for _, name := range s.Names() {
			if s.Finding != source.Named && used[name] {
				names, used[name] = append(names, name), false
			}
		}
	}
	return names
}

// documentsOf returns the names of the documents that the products' releases come from.
func documentsOf(products []*changelog.Product) map[string]bool {
	names := map[string]bool{}
	for _, product := range products {
		for _, release := range product.Releases {
			names[release.File.Name] = true
		}
	}
	return names
}

// UnlistedTags names the version tags for which no source has a release.
func UnlistedTags(product *changelog.Product) diag.List {
	if len(product.UnlistedTags) == 0 {
		return nil
	}
	at := diag.Position{File: product.Releases[len(product.Releases)-1].File.Name} // the newest may be in fragments
	return diag.List{diag.Noticef(at, "these git tags have no notes in the changelog: %s", strings.Join(product.UnlistedTags, ", ")).
		WithHint("To make their notes from the commits, add `commits:.` to the sources.")}
}
