package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"text/tabwriter"

	"changesite/internal/build"
	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/diag"
)

// reading writes a table of the products that a build read, and one of the files that it passed over.
func (r *reporter) reading(b *build.Build) {
	table := tabwriter.NewWriter(r.out, 0, 0, 2, ' ', 0)
	if len(b.Products) > 0 {
		fmt.Fprintln(table, "Product\tReleases\tLatest\tRead from")
	}
	for i, p := range b.Products {
		name := p.Name
		if len(b.Products) == 1 {
			name = cmp.Or(p.Title, name)
		} else if i == 0 {
			name += " (root)"
		}
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\n", diag.Printable(name), len(p.Releases), latestOf(p.Releases), filesOf(p.Releases))
	}
	if len(b.PassedOver) > 0 {
		fmt.Fprintln(table, "\nPassed over\tBecause")
	}
	for _, skipped := range b.PassedOver {
		fmt.Fprintf(table, "%s\t%s\n", diag.Printable(filepath.ToSlash(skipped.Name)), diag.Printable(skipped.Reason))
	}
	_ = table.Flush() // as for all else that goes to standard error
}

func latestOf(releases []*changelog.Release) string {
	latest := catalog.Latest(releases)
	if latest == nil || !latest.IsPublished() {
		return "none released"
	}
	return fmt.Sprintf("%s (%s)", latest.Version, cmp.Or(catalog.DateOf(latest), "no date"))
}

// filesOf names the first few documents that the releases are from.
func filesOf(releases []*changelog.Release) string {
	var names []string
	for _, release := range releases {
		names = append(names, filepath.ToSlash(release.File.Name))
		for _, block := range release.Body.Blocks {
			if s := block.Section; s != nil && s.Role == changelog.RoleAction && s.File != nil { // breaks may have a file of their own
				names = append(names, filepath.ToSlash(s.File.Name))
			}
		}
	}
	const few = 3
	if names = collect.Distinct(names); len(names) > few {
		names = append(names[:few-1], fmt.Sprintf("%d more", len(names)-few+1))
	}
	return diag.Some(names, diag.Printable)
}
