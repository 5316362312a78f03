package assemble

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"changesite/internal/assemble/evidence"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
)

// gatherEvidence gives each source that of its repository. Neighbours in one repository share it.
func gatherEvidence(sources []Source) {
	for i, s := range sources {
		if i > 0 && len(s.TagDates) > 0 && maps.Equal(s.TagDates, sources[i-1].TagDates) && sources[i-1].Tree != nil {
			sources[i].evidence = sources[i-1].evidence
		} else {
			sources[i].evidence = evidence.Of(s.Repository, s.Tree, s.TagDates)
		}
	}
}

// applyTags finds the releases' git tags, which date those that have no date, and show which are not out yet.
func applyTags(bundles []*bundle) (problems diag.List) {
	var repositories []*evidence.Repository
	users, products := map[*evidence.Repository][]*bundle{}, map[*evidence.Repository][]evidence.Product{}
	for _, b := range bundles {
		for _, from := range b.taggedSources() {
			if users[from.evidence] == nil {
				repositories = append(repositories, from.evidence)
			}
			users[from.evidence] = append(users[from.evidence], b)
			products[from.evidence] = append(products[from.evidence], b.asEvidence(from))
		}
	}
	tags := map[*bundle][]evidence.Tag{}
	for _, repository := range repositories {
		// Without an origin, only the notes' links tell the name that tags may carry.
		named := repository.Called(users[repository][0].repository.Name())
		for i, own := range named.Tags(products[repository]) {
			tags[users[repository][i]] = append(tags[users[repository][i]], own...)
		}
	}
	for _, b := range bundles {
		problems = append(problems, b.applyTags(tags[b])...)
	}
	return problems
}

// taggedSources returns a source for each repository whose tags may be the product's.
func (b *bundle) taggedSources() (sources []*Source) {
	for _, in := range b.inputs {
		isElsewhere := in.from.Repository != "" && b.repository.URL != "" && !b.repository.IsNamesake(in.from.Repository)
		seen := slices.ContainsFunc(sources, func(s *Source) bool { return s.evidence == in.from.evidence })
		if !seen && (!isElsewhere || in.from.Fetched) && len(b.product.Releases) > 0 {
			sources = append(sources, in.from)
		}
	}
	return sources
}

func (b *bundle) asEvidence(from *Source) evidence.Product {
	p := evidence.Product{Name: b.name, Main: b.main || from.Product != "", Versions: evidence.Versions{}}
	if from == b.inputs[0].from && !b.sharesFolder {
		p.Folder = b.folder()
	}
	for _, release := range b.product.Releases {
		p.Versions.Add(release.Version)
	}
	return p
}

func (b *bundle) applyTags(tags []evidence.Tag) diag.List {
	dates, unlisted := map[*changelog.Release]time.Time{}, map[string]version.Version{}
	for _, t := range b.withoutBuildNumbers(tags) {
		release := b.product.Release(t.Version)
		if _, seen := dates[release]; release != nil && !seen {
			release.Tag, dates[release] = cmp.Or(release.Tag, t.Name), t.Date
			release.Draft = release.Draft && b.isDraftFile(release.File) // a heading may still say "TBD"
		} else if release == nil && !t.Version.IsPrerelease() && t.Version.Depth() > 1 {
			unlisted[t.Name] = t.Version
		}
	}
	b.product.UnlistedTags = slices.SortedFunc(maps.Keys(unlisted), func(x, y string) int {
		return cmp.Or(version.Compare(unlisted[y], unlisted[x]), cmp.Compare(x, y))
	})
	problems := b.markUpcoming(slices.Collect(maps.Values(unlisted)))
	for release, date := range dates {
		if year, month, day := date.Date(); release.Date.IsZero() {
			release.Date = time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
		}
	}
	return problems
}

// withoutBuildNumbers reads a tag such as 1.2.0+37 as one of 1.2.0, if only that is a release.
// Such tags come last, the lowest first, so that a release prefers its own tag, and then its first build.
func (b *bundle) withoutBuildNumbers(tags []evidence.Tag) []evidence.Tag {
	var exact, builds []evidence.Tag
	for _, t := range tags {
		if b.product.Release(t.Version) == nil && b.product.Release(t.Version.WithoutBuild()) != nil {
			builds = append(builds, t)
		} else {
			exact = append(exact, t)
		}
	}
	slices.SortStableFunc(builds, func(x, y evidence.Tag) int { return version.Compare(x.Version, y.Version) })
	for i := range builds {
		builds[i].Version = builds[i].Version.WithoutBuild()
	}
	return append(exact, builds...)
}

// isDraftFile reports whether a file's notes are a draft even once the release is out.
func (b *bundle) isDraftFile(file *changelog.File) bool {
	return slices.ContainsFunc(b.inputs, func(in *input) bool { return in.File.Name == file.Name && in.isDraft() })
}

// markUpcoming makes drafts of the newest releases if they are not out yet. One below a tagged version is.
func (b *bundle) markUpcoming(unlisted []version.Version) (problems diag.List) {
	from := b.inputs[0].from
	if from.Release != "" { // the user has named the release to publish
		return nil
	}
	for _, release := range from.evidence.Upcoming(b.asEvidence(from), b.product.Releases) {
		if slices.ContainsFunc(unlisted, func(v version.Version) bool { return version.Compare(v, release.Version) > 0 }) {
			continue
		}
		release.Draft, release.Untagged = true, true
		problems = append(problems, diag.Noticef(release.Position(),
			"%s has no tag and no date, so it is shown as not out yet", release.Version).
			WithHint("If it is out, run `git fetch --tags`, or give its date in the heading or under `dates` in the config."))
	}
	return problems
}

// hasTaggedRelease reports whether a changelog names the source's newest tag.
func (b *bundle) hasTaggedRelease(from *Source) bool {
	newest := from.evidence.Newest()
	return slices.ContainsFunc(b.inputs, func(in *input) bool { return newest.IsNamedIn(in.Text) })
}
