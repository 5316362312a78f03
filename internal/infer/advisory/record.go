package advisory

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/facts"
	"changesite/internal/format/tag"
	"changesite/internal/text/english"
	"changesite/internal/text/markdown"
)

// withRecords lays the records over the advisories that the notes give, and adds those that only records have.
func withRecords(product *changelog.Product, noted []*changelog.Advisory, records []facts.Advisory, ids aliases) []*changelog.Advisory {
	byID, order := map[string][]facts.Advisory{}, []string{}
	for _, r := range records {
		id := ids.main(r.ID)
		byID[id], order = append(byID[id], r), append(order, id)
	}
	all := slices.Clone(noted)
	for i, a := range noted {
		if same := byID[a.ID]; same != nil {
			all[i] = newStated(product, a.ID, same, a)
			delete(byID, a.ID)
		}
	}
	// In a database of many packages, a record that names none may be about any of them.
	isDatabase := slices.ContainsFunc(records, func(r facts.Advisory) bool { return r.Package.Name != "" })
	isPlaced := func(r facts.Advisory) bool { return !isDatabase || r.Package.Name != "" || len(r.Affected) > 0 }
	for _, id := range collect.Distinct(order) {
		if slices.ContainsFunc(byID[id], isPlaced) {
			all = append(all, newStated(product, id, byID[id], nil))
		}
	}
	return all
}

// newStated returns an advisory as its records give it. What they leave open comes from noted, which may be nil.
func newStated(product *changelog.Product, id string, records []facts.Advisory, noted *changelog.Advisory) *changelog.Advisory {
	// A GHSA is reviewed and has a summary, so it goes before the records that databases derive from a CVE.
	slices.SortStableFunc(records, func(a, b facts.Advisory) int {
		return cmp.Or(a.Withdrawn.Compare(b.Withdrawn), rankAsSource(a)-rankAsSource(b), strings.Compare(a.ID, b.ID))
	})
	live := slices.DeleteFunc(slices.Clone(records), func(r facts.Advisory) bool { return !r.Withdrawn.IsZero() })
	a := &changelog.Advisory{ID: id}
	if noted != nil {
		if len(live) == 0 && !slices.ContainsFunc(records, func(r facts.Advisory) bool { return !r.IsDuplicate }) {
			return noted // only a second record of it was withdrawn
		}
		*a = *noted
	}
	a.Noted, a.Withdrawn = noted, nil
	for _, r := range records {
		if recordOf(a, r) == nil {
			a.Records = append(a.Records, &changelog.Record{
				Origin: r.Origin.Origin, ID: r.ID, Advisory: id, URL: r.Origin.URL, Publisher: r.Origin.Publisher,
				Details: r.Details, Modified: r.Modified, Withdrawn: r.Withdrawn,
			})
		}
	}
	a.Source = changelog.Statement{Record: a.Records[0]}
	a.Title = titleAmong(records[0], a.Title)
	if len(live) == 0 {
		withdraw(a)
		return a
	}
	takeRating(a, live)
	takeVersions(product, a, live)
	return a
}

func rankAsSource(r facts.Advisory) int {
	switch {
	case r.Summary == "":
		return 2
	case strings.HasPrefix(r.ID, "GHSA-"):
		return 0
	}
	return 1
}

func recordOf(a *changelog.Advisory, r facts.Advisory) *changelog.Record {
	if i := slices.IndexFunc(a.Records, func(known *changelog.Record) bool { return known.ID == r.ID }); i >= 0 {
		return a.Records[i]
	}
	return nil
}

// maxSummary is the length that OSV recommends. A longer summary is often just the start of the details.
const maxSummary = 120

func titleAmong(r facts.Advisory, noted string) string {
	summary := strings.ReplaceAll(strings.Join(strings.Fields(r.Summary), " "), "`", "")
	if id, _, found := strings.Cut(summary, " in "); found && r.Details != "" && slices.Contains(r.Aliases, id) {
		summary = "" // Go's database fills it with "CVE-… in PACKAGE"
	}
	switch {
	case summary != "" && (noted == "" || utf8.RuneCountInString(summary) <= maxSummary):
		return english.Excerpt(summary, maxTitle)
	case noted != "":
		return noted
	}
	return english.Excerpt(firstTitle(withoutIntroduction(markdown.Parse(r.Details).Plain, r.Package.Name)), 2*maxSummary)
}

// withoutIntroduction drops the sentence that many CVEs open with: "Widget is a library for tides."
func withoutIntroduction(text, name string) string {
	first, rest, found := strings.Cut(text, ". ")
	if what, named := strings.CutPrefix(strings.ToLower(first), strings.ToLower(name)+" is "); found && named {
		if article, _, _ := strings.Cut(what, " "); slices.Contains([]string{"a", "an", "the"}, article) {
			return rest
		}
	}
	return text
}

func withdraw(a *changelog.Advisory) {
	a.Withdrawn, a.Affected, a.Fixed, a.Statements = new(a.Source), nil, nil, slices.Clone(a.Statements)
	for i := range a.Statements {
		a.Statements[i].Claim = changelog.Mentions
	}
}

// takeRating takes the first record that has a rating, and the worst of its packages.
func takeRating(a *changelog.Advisory, records []facts.Advisory) {
	i := slices.IndexFunc(records, func(r facts.Advisory) bool { return r.Severity != "" })
	if i < 0 {
		return
	}
	worst := records[i]
	for _, r := range records[i:] {
		if r.ID == worst.ID && r.Score > worst.Score {
			worst = r
		}
	}
	a.Severity, a.Score, a.Vector = worst.Severity, worst.Score, worst.Vector
}

// takeVersions replaces the notes' versions, unless no record gives any. A version is affected if any record says so.
func takeVersions(product *changelog.Product, a *changelog.Advisory, records []facts.Advisory) {
	var ranges []changelog.Range
	var fixes []changelog.Fix
	var packages []string
	for _, r := range records {
		record := recordOf(a, r)
		packages = collect.AppendNew(packages, r.Package.Name)
		a.Incomplete, a.MayStartEarlier = a.Incomplete || r.Unread != "", a.MayStartEarlier || r.MayStartEarlier
		for _, stated := range slices.Concat(r.Affected, tagged(product, r)) {
			stated = respelled(product, stated)
			record.Affected = append(record.Affected, stated)
			if ranges = append(ranges, stated); stated.Fixed {
				v := stated.To.Version
				fixes = append(fixes, changelog.Fix{Version: v, Release: product.Release(v), Source: changelog.Statement{Record: record}})
			}
		}
	}
	if packages = slices.DeleteFunc(packages, func(name string) bool { return isOwnPackage(product, name) }); len(a.Components) == 0 {
		a.Components = packages
	}
	if len(ranges) == 0 {
		a.Incomplete = true
		return
	}
	a.VersionsStated, a.Affected = true, joined(product, withoutContained(ranges))
	if slices.ContainsFunc(a.Affected, func(r changelog.Range) bool { return !r.Fixed && !r.To.IsOpen() }) {
		fixes = append(fixes, fixesInOtherSeries(a.Fixed, fixes)...) // the record says where it ends, and the notes what fixes it
	}
	a.Fixed = lastOfEachSeries(slices.DeleteFunc(fixes, func(fix changelog.Fix) bool { return a.Lists(fix.Version) }))
}

// tagged returns a range for each of a record's git tags that is a version of the product. The repository may not be at hand.
func tagged(product *changelog.Product, r facts.Advisory) (ranges []changelog.Range) {
	for _, text := range r.Tags {
		name, v, ok := tag.Split(text)
		ok = ok && (tag.IsOfProject(name, product.Name) || r.Package.IsCalled(name) || product.Package.IsCalled(name))
		if i := slices.IndexFunc(product.Releases, func(release *changelog.Release) bool { return release.Tag == text }); i >= 0 {
			v, ok = product.Releases[i].Version, true
		}
		if only := (changelog.Bound{Version: v}); ok {
			ranges = append(ranges, changelog.Range{From: only, To: only})
		}
	}
	return ranges
}

// isOwnPackage reports whether a package is the product as a whole, and so no component of it.
func isOwnPackage(product *changelog.Product, name string) bool {
	p := changelog.Package{Ecosystem: product.Package.Ecosystem, Name: name}
	return name == "" || p.IsSame(product.Package) || p.IsCalled(product.Name) || p.IsCalled(product.Title)
}

func fixesInOtherSeries(fixes, known []changelog.Fix) []changelog.Fix {
	return slices.DeleteFunc(slices.Clone(fixes), func(fix changelog.Fix) bool {
		return slices.ContainsFunc(known, func(other changelog.Fix) bool { return other.Version.SameSeries(fix.Version) })
	})
}

// lastOfEachSeries keeps the fix that lasts, where a flaw came back within a series.
func lastOfEachSeries(fixes []changelog.Fix) []changelog.Fix {
	slices.SortStableFunc(fixes, func(a, b changelog.Fix) int { return version.Compare(b.Version, a.Version) })
	return slices.CompactFunc(fixes, func(a, b changelog.Fix) bool { return a.Version.SameSeries(b.Version) })
}

// withoutContained returns the ranges that no other one takes in, newest first.
func withoutContained(ranges []changelog.Range) []changelog.Range {
	var kept []changelog.Range
	for _, r := range ranges {
		if !slices.ContainsFunc(kept, func(wider changelog.Range) bool { return wider.Contains(r) }) {
			kept = append(slices.DeleteFunc(kept, r.Contains), r)
		}
	}
	slices.SortStableFunc(kept, func(a, b changelog.Range) int { return version.Compare(b.From.Version, a.From.Version) })
	return kept
}

// joined makes one range of those that touch with no fix between them, as the major versions of a Go module do. They are newest first.
func joined(product *changelog.Product, ranges []changelog.Range) (all []changelog.Range) {
	for _, r := range ranges {
		last := len(all) - 1
		if last < 0 || r.Fixed || !r.To.Exclusive || version.Compare(r.To.Version, all[last].From.Version) != 0 {
			all = append(all, r)
			continue
		}
		all[last].From = r.From
		all[last] = respelled(product, all[last])
	}
	return all
}

// respelled returns a record's range with its versions as the product writes them.
func respelled(product *changelog.Product, r changelog.Range) changelog.Range {
	r.From.Version, r.To.Version = ownSpelling(product, r.From.Version), ownSpelling(product, r.To.Version)
	var ends []string
	if !r.From.IsOpen() {
		ends = append(ends, ">= "+r.From.Version.String())
	}
	switch {
	case r.To.IsOpen():
	case r.To.Exclusive:
		ends = append(ends, "< "+r.To.Version.String())
	case version.Compare(r.From.Version, r.To.Version) == 0:
		ends = []string{r.To.Version.String()}
	default:
		ends = append(ends, "<= "+r.To.Version.String())
	}
	r.Text = cmp.Or(strings.Join(ends, ", "), "all versions")
	return r
}

func ownSpelling(product *changelog.Product, v version.Version) version.Version {
	if v.IsZero() {
		return v
	}
	if release := product.Release(v); release != nil {
		return release.Version
	}
	text := strings.TrimPrefix(v.String(), "v")
	below := slices.IndexFunc(product.Releases, func(r *changelog.Release) bool { return version.Compare(r.Version, v) < 0 })
	if below < 0 {
		below = len(product.Releases) - 1
	}
	if spelled, ok := version.Parse(version.SpelledLike(product.Releases[below].Version.String(), text)); ok {
		return spelled
	}
	return v
}
