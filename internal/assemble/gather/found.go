package gather

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"changesite/internal/assemble"
	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/source"
)

// Changelogs returns the files and folders that a build finds in the working
// folder and takes releases from. That leaves out a stub, which only says where
// the notes are.
func Changelogs(ctx context.Context) []string {
	input, problems, err := Read(ctx, Request{Offline: true})
	if err != nil || problems.Err() != nil {
		return nil // the first build says why
	}
	products, _ := assemble.Read(input.Sources, input.Config)
	var files []string
	for name := range documentsOf(products) {
		files = append(files, filepath.Clean(name))
	}
	sources := slices.DeleteFunc(source.Find("."), func(found string) bool {
		return !slices.ContainsFunc(files, func(file string) bool {
			return file == found || strings.HasPrefix(file, found+string(filepath.Separator))
		})
	})
	if input.hasFragments && len(sources) > 0 { // with no source named, they are found again
		sources = append(sources, source.FragmentsPrefix+".")
	}
	return sources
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
	return diag.List{diag.Noticef(at, "these tags have no release here: %s", strings.Join(product.UnlistedTags, ", ")).
		WithHint("To make their notes from the commits, add commits:. to the sources.")}
}
