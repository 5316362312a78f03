package changelog

import (
	"cmp"
	"maps"
	"slices"

	"changesite/internal/diag"
	"changesite/internal/version"
)

// assemble joins what the group's files gave into one product.
func (g *group) assemble() (*Product, diag.List) {
	g.product = &Product{Name: cmp.Or(Slug(g.name), "changelog"), Repository: g.repository}
	var problems diag.List
	entries := map[int]krelEntry{}
	for _, in := range g.inputs {
		problems = append(problems, in.problems...)
		if in.preface != nil {
			g.product.Prefaces = append(g.product.Prefaces, Preface{File: in.file, Body: in.preface})
		}
		for _, entry := range in.krel {
			if _, known := entries[int(entry.Number)]; !known || !entry.DoNotPublish {
				entries[int(entry.Number)] = entry
			}
		}
	}
	problems = append(problems, g.mergeReleases(entries)...)
	problems = append(problems, g.applyKrel(entries)...)
	g.product.Title = g.title()
	return g.product, problems
}

// authority orders the files that may list one version: a changelog, then a draft, then krel.
func (in *input) authority() int {
	switch {
	case in.isKrel():
		return 2
	case in.isDraft():
		return 1
	}
	return 0
}

// maxRepeats bounds how often one version is merged, as each merge copies its notes.
const maxRepeats = 100

func (g *group) mergeReleases(entries map[int]krelEntry) diag.List {
	var problems diag.List
	byKey, authority, repeats := map[string]*Release{}, map[string]int{}, map[string]int{}
	inputs := slices.Clone(g.inputs)
	slices.SortStableFunc(inputs, func(a, b *input) int { return cmp.Compare(a.authority(), b.authority()) })
	for _, in := range inputs {
		for _, release := range in.releases {
			key := release.Version.Key()
			first := byKey[key]
			if first != nil && authority[key] < in.authority() {
				if !in.isKrel() {
					problems = append(problems, diag.Noticef(release.Position(), "skipped: %s has the final notes of %s", first.File.Name, first.Version))
				}
				continue
			}
			if in.isKrel() {
				arrangeKrelRelease(release, entries)
			}
			if first == nil {
				byKey[key], authority[key] = release, in.authority()
				continue
			}
			if repeats[key]++; repeats[key] > maxRepeats {
				return append(problems, diag.Errorf(release.Position(), "%s is listed more than %d times", release.Version, maxRepeats).
					WithHint("Correct the versions, or set `product` on each source."))
			}
			first.absorb(release)
			problems = append(problems, diag.Warningf(release.Position(), "%s is listed twice, so the two are merged", release.Version).
				WithHint("Move these notes to %s, or correct the version. If it is another product's, set `product` on its source.", first.Position()))
		}
	}
	g.product.Releases = slices.SortedFunc(maps.Values(byKey), func(a, b *Release) int { return version.Compare(b.Version, a.Version) })
	return problems
}

// applyKrel adds krel's facts to the notes, and withdraws from drafts what it
// says not to publish. What a changelog has already published stays.
func (g *group) applyKrel(entries map[int]krelEntry) diag.List {
	var problems diag.List
	for _, in := range g.inputs {
		if len(in.krel) > 0 && len(in.releases) == 0 && len(g.product.Releases) == 0 {
			in.reject("found no release: nothing names the version of these notes", "Name it with --release, or with `release` in the config.")
			problems = append(problems, in.problems...)
		}
	}
	if len(entries) == 0 {
		return problems
	}
	for _, release := range g.product.Releases {
		release.remove(func(note *Note) bool {
			return release.Draft && len(note.PRs) == 1 && entries[note.PRs[0].Number].DoNotPublish
		})
		for _, note := range release.Notes {
			for _, pr := range note.PRs {
				if entry, ok := entries[pr.Number]; ok && !entry.DoNotPublish {
					entry.enrich(note)
				}
			}
		}
	}
	return problems
}

// title is the product's name as its own changelogs write it.
func (g *group) title() string {
	name := g.name
	if g.alone && g.inputs[0].from.Product == "" {
		// The folder of a lone product may have any name, and must not reach the site.
		name = cmp.Or(g.inputs[0].name, g.repository.Name())
	}
	if name == "" {
		return ""
	}
	return inferTitle(name, g.texts())
}
