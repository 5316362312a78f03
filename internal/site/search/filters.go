package search

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"changesite/internal/changelog/version"
	"changesite/internal/collect"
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

const (
	// maxUnfolded is how many options a filter may have and still start open.
	maxUnfolded = 40
	// unfoldedBudget bounds the weight of the filters that every search downloads.
	unfoldedBudget = 24_000
	// effectBudget is the share of that for the filter of effects, whose answers the terms' pages also give.
	effectBudget = 1_500
)

// addFilters stores the filters and returns their hash. The options of a long or
// heavy one go in a shard of their own, which only a reader who uses it downloads.
func addFilters(files *fileSet, filters []filter) string {
	room := unfoldedBudget
	for i, f := range filters {
		weight := f.weight()
		if len(f.Options) <= maxUnfolded && weight <= room && (f.Key != "effect" || weight <= effectBudget) {
			room -= weight
		} else {
			filters[i] = filter{Key: f.Key, Label: f.Label, Shard: addShards(files, f.Options)}
		}
	}
	return addShards(files, filters)
}

// weight estimates a filter's bytes after compression, in which a run of adjacent documents costs little.
func (f filter) weight() int {
	weight := 0
	for _, option := range f.Options {
		weight += len(option[2]) - strings.Count(option[2], string(lastDigit))
	}
	return weight
}

// filters returns the groups that have any choice, in the page's order.
func filters(documents []sourced, corpora []Corpus) []filter {
	labelled := func(key, label string, values func(sourced) []string) filter {
		lists := group(documents, values)
		return newFilter(key, label, slices.Sorted(maps.Keys(lists)), lists, labelsOf(corpora, key))
	}
	listed := func(key, label string, options []option, values func(sourced) []string) filter {
		var order []string
		labels := map[string]string{}
		for _, o := range options {
			order, labels[o.value] = append(order, o.value), o.label
		}
		return newFilter(key, label, order, group(documents, values), labels)
	}
	all := []filter{
		listed("product", "Product", products(corpora), func(d sourced) []string { return []string{d.corpus.Product} }),
		listed("action", "Upgrading", []option{{required, "Action required"}}, actionOf),
		listed("security", "Security", security, func(d sourced) []string { return d.Security }),
		labelled("kind", "Kind", func(d sourced) []string { return d.Kinds }),
		listed("effect", "What happened to a flag, API or option", effects, func(d sourced) []string { return d.Effects }),
		labelled("sig", sigLabel(corpora), sigsOf(corpora)),
		seriesFilter(documents, corpora),
		releaseFilter(documents, corpora),
		labelled("area", "Area", func(d sourced) []string { return d.Areas }),
		labelled("documentation", "Documentation", func(d sourced) []string { return d.Documentation }),
	}
	return slices.DeleteFunc(all, func(f filter) bool { return len(f.Options) == 0 })
}

func products(corpora []Corpus) []option {
	var options []option
	for _, corpus := range corpora {
		if corpus.Product != "" {
			options = append(options, option{corpus.Product, corpus.Title})
		}
	}
	slices.SortFunc(options, func(a, b option) int { return cmp.Compare(a.value, b.value) })
	return options
}

// labelsOf joins the corpora's labels for one filter. The first corpus that has a value names it.
func labelsOf(corpora []Corpus, key string) map[string]string {
	labels := map[string]string{}
	for _, corpus := range slices.Backward(corpora) {
		maps.Copy(labels, corpus.Labels[key])
	}
	return labels
}

func sigLabel(corpora []Corpus) string {
	var labels []string
	for _, corpus := range corpora {
		if corpus.SIGLabel != "" {
			labels = collect.AppendNew(labels, corpus.SIGLabel)
		}
	}
	return cmp.Or(strings.Join(labels, " or "), "Component")
}

// group lists the documents that have each value.
func group(documents []sourced, values func(sourced) []string) map[string]*documentList {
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

func actionOf(d sourced) []string {
	if d.ActionRequired {
		return []string{required}
	}
	return nil
}

func releaseFilter(documents []sourced, corpora []Corpus) filter {
	var names []string
	labels, seen := labelsOf(corpora, "release"), map[string]bool{}
	for _, corpus := range corpora {
		for _, release := range corpus.Releases {
			if seen[release.Name] {
				delete(labels, release.Name) // one product's draft may be out in another
			} else {
				names, seen[release.Name] = append(names, release.Name), true
			}
		}
	}
	return newFilter("release", "Release", names, group(documents, func(d sourced) []string { return d.Releases }), labels)
}

func seriesFilter(documents []sourced, corpora []Corpus) filter {
	var names []string
	seriesOf := map[*Corpus]map[string]string{}
	for i, corpus := range corpora {
		own, byRelease := series(corpus.Releases)
		names, seriesOf[&corpora[i]] = append(names, own...), byRelease
	}
	lists := group(documents, func(d sourced) []string {
		values := make([]string, len(d.Releases))
		for i, release := range d.Releases {
			values[i] = seriesOf[d.corpus][release]
		}
		return values
	})
	return newFilter("release", "Series", collect.Distinct(names), lists, nil)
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
