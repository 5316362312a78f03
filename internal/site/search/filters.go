package search

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"changesite/internal/changelog/version"
)

// filter is one group of choices on the search page. Groups with the same
// Key share a URL parameter and count as one filter.
type filter struct {
	Key     string      `json:"key"`
	Label   string      `json:"label"`
	Options [][3]string `json:"options,omitempty"` // value, label and encoded documents
	Shard   string      `json:"shard,omitempty"`   // holds the options instead, if they are many
}

// Values of the filters whose options are the same for every product.
const (
	required         = "required"
	Advisory         = "advisory"
	SecurityFix      = "fix"
	AnnouncedRemoval = "announced"
)

type option struct{ value, label string }

var (
	// security has the severities too, in lower case.
	security = []option{
		{SecurityFix, "Security fix"}, {Advisory, "Mentions an advisory"},
		{"critical", "Rated critical"}, {"high", "Rated high"},
		{"medium", "Rated medium"}, {"moderate", "Rated moderate"}, {"low", "Rated low"},
	}
	// effects has every action but a mere mention.
	effects = []option{
		{"removed", "Removed"}, {AnnouncedRemoval, "Removal announced"}, {"deprecated", "Deprecated"}, {"renamed", "Renamed"},
		{"added", "Added"}, {"alpha", "Alpha"}, {"beta", "Beta"}, {"stable", "Stable"}, {"locked", "Locked"},
		{"enabled", "On by default"}, {"disabled", "Off by default"}, {"restored", "Restored"},
	}
)

// maxUnfolded is how many options a filter may have and still start open.
const maxUnfolded = 40

// addFilters stores the filters and returns their hash. The options of a long
// one go in a shard of their own, which only a reader who uses it downloads.
func addFilters(files *fileSet, filters []filter) string {
	for i, f := range filters {
		if len(f.Options) > maxUnfolded {
			filters[i] = filter{Key: f.Key, Label: f.Label, Shard: addShards(files, f.Options)}
		}
	}
	return addShards(files, filters)
}

// filters returns the groups that have any choice, in the page's order.
func filters(documents []*Document, corpus Corpus) []filter {
	labelled := func(key, label string, values func(*Document) []string) filter {
		lists, labels := group(documents, values), corpus.Labels[key]
		return newFilter(key, label, slices.Sorted(maps.Keys(lists)), lists, labels)
	}
	listed := func(key, label string, options []option, values func(*Document) []string) filter {
		var order []string
		labels := map[string]string{}
		for _, o := range options {
			order, labels[o.value] = append(order, o.value), o.label
		}
		return newFilter(key, label, order, group(documents, values), labels)
	}
	all := []filter{
		listed("action", "Upgrading", []option{{required, "Action required"}}, actionOf),
		listed("security", "Security", security, func(d *Document) []string { return d.Security }),
		labelled("kind", "Kind", func(d *Document) []string { return d.Kinds }),
		listed("effect", "Effect on a flag, API or option", effects, func(d *Document) []string { return d.Effects }),
		labelled("sig", cmp.Or(corpus.SIGLabel, "SIG"), func(d *Document) []string { return d.SIGs }),
		seriesFilter(documents, corpus.Releases),
		releaseFilter(documents, corpus.Releases, corpus.Labels["release"]),
		labelled("area", "Area", func(d *Document) []string { return d.Areas }),
		labelled("documentation", "Documentation", func(d *Document) []string { return d.Documentation }),
	}
	return slices.DeleteFunc(all, func(f filter) bool { return len(f.Options) == 0 })
}

// group lists the documents that have each value.
func group(documents []*Document, values func(*Document) []string) map[string]*documentList {
	lists := map[string]*documentList{}
	for id := range documents {
		for _, value := range values(documents[id]) {
			if lists[value] == nil {
				lists[value] = &documentList{}
			}
			lists[value].add(id)
		}
	}
	return lists
}

// newFilter offers those of values that some document has. An empty label
// means that the value is shown as it is.
func newFilter(key, label string, values []string, lists map[string]*documentList, labels map[string]string) filter {
	f := filter{Key: key, Label: label}
	for _, value := range values {
		if list := lists[value]; list != nil {
			f.Options = append(f.Options, [3]string{value, labels[value], string(list.encoded)})
		}
	}
	return f
}

func actionOf(d *Document) []string {
	if d.ActionRequired {
		return []string{required}
	}
	return nil
}

func releaseFilter(documents []*Document, releases []Page, labels map[string]string) filter {
	names := make([]string, len(releases))
	for i, release := range releases {
		names[i] = release.Name
	}
	return newFilter("release", "Release", names, group(documents, func(d *Document) []string { return d.Releases }), labels)
}

func seriesFilter(documents []*Document, releases []Page) filter {
	names, seriesOf := series(releases)
	lists := group(documents, func(d *Document) []string {
		values := make([]string, len(d.Releases))
		for i, release := range d.Releases {
			values[i] = seriesOf[release]
		}
		return values
	})
	return newFilter("release", "Series", names, lists, nil)
}

// series names the series of releases, in their order, and says which each
// release is in. A series is v1.27, or v1.27.x if a release is called v1.27.
func series(releases []Page) (names []string, seriesOf map[string]string) {
	taken := map[string]bool{}
	for _, release := range releases {
		taken[fold(release.Name)] = true
	}
	seriesOf = map[string]string{}
	nameOf := map[string]string{}
	for _, release := range releases {
		v, ok := version.Parse(release.Name)
		if !ok || v.IsUnreleased() {
			continue
		}
		number := v.Series()
		if nameOf[number] == "" {
			name := number
			if strings.HasPrefix(release.Name, "v") {
				name = "v" + name
			}
			if taken[number] {
				name += ".x"
			}
			nameOf[number] = name
			names = append(names, name)
		}
		seriesOf[release.Name] = nameOf[number]
	}
	return names, seriesOf
}
