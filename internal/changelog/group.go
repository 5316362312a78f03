package changelog

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// group is the files of one product.
type group struct {
	name       string
	source     int  // the first that has one of its files
	depth      int  // of its folder; 0 if the config named the product
	main       bool // it suits the site's root
	alone      bool // the site has no other product
	inputs     []*input
	repository Repository
	product    *Product
}

// genericFolder matches folders that say nothing about which product they hold.
var genericFolder = regexp.MustCompile(`(?i)^(change-?logs?|changes|docs?|history|news|releases?|(release|rel)[-_]?notes|archived?s?|old|content|src|(release[-_]?|v)?\d[\dx.]*([-.]\w+)*)$`)

// home returns the folder that names a file's product: "vite" for packages/vite/CHANGELOG.md.
func (in *input) home() string {
	dir := in.Dir
	for genericFolder.MatchString(path.Base(dir)) && path.Dir(dir) != dir && path.Dir(dir) != "." {
		dir = path.Dir(dir)
	}
	return dir
}

// groupInputs makes a product of each folder with a changelog. Drafts and krel
// files join the largest one unless they lie with their own.
func groupInputs(sources []Source) []*group {
	var inputs []*input
	for i := range sources {
		for _, file := range sources[i].Files {
			inputs = append(inputs, &input{File: file, from: &sources[i], order: i})
		}
	}
	// The shortest name first: CHANGELOG.md is the main file beside CHANGELOG-API.md.
	slices.SortStableFunc(inputs, func(a, b *input) int {
		x, y := path.Base(a.Path), path.Base(b.Path)
		return cmp.Or(cmp.Compare(a.Dir, b.Dir), cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
	})
	inputs = slices.CompactFunc(inputs, func(a, b *input) bool { return a.Dir == b.Dir && path.Base(a.Path) == path.Base(b.Path) })

	byHome := map[string]*group{}
	var extras []*input
	for _, in := range inputs {
		key, name := in.home(), path.Base(in.home())
		if in.from.Product != "" {
			key, name = "product:"+Slug(in.from.Product), in.from.Product
		} else if in.isDraft() || in.isKrel() {
			extras = append(extras, in)
			continue
		}
		if byHome[key] == nil {
			byHome[key] = &group{name: name, source: in.order, depth: strings.Count(key, "/")}
		}
		byHome[key].source = min(byHome[key].source, in.order)
		byHome[key].inputs = append(byHome[key].inputs, in)
	}
	var groups []*group
	for _, key := range slices.Sorted(maps.Keys(byHome)) {
		groups = append(groups, byHome[key])
	}
	slices.SortStableFunc(groups, func(a, b *group) int {
		return cmp.Or(cmp.Compare(a.source, b.source), cmp.Compare(a.depth, b.depth), cmp.Compare(b.size(), a.size()))
	})
	for _, in := range extras {
		if len(groups) == 0 {
			groups = []*group{{name: path.Base(in.home())}}
		}
		g := cmp.Or(byHome[in.home()], groups[0])
		g.inputs = append(g.inputs, in)
	}
	return groups
}

func (g *group) size() int {
	size := 0
	for _, in := range g.inputs {
		size += len(in.Text)
	}
	return size
}

// splitGroups finds the products that share a folder or a file, once the files
// are read, and gives each product a name of its own.
func splitGroups(groups []*group) []*group {
	var split []*group
	for _, g := range groups {
		split = append(split, g)
		split = append(split, g.splitPackages()...)
		split = append(split, g.splitRivals()...)
	}
	if i := slices.IndexFunc(split, (*group).hasReleases); i >= 0 {
		split[i].main = true
		split[i].alone = !slices.ContainsFunc(split[i+1:], (*group).hasReleases)
	}
	taken := map[string]int{}
	for _, g := range split {
		slug := cmp.Or(Slug(g.name), "changelog")
		if taken[slug]++; taken[slug] > 1 {
			g.name += "-" + strconv.Itoa(taken[slug])
		}
	}
	return split
}

func (g *group) hasReleases() bool {
	return slices.ContainsFunc(g.inputs, func(in *input) bool { return len(in.releases) > 0 })
}

// splitPackages moves out releases headed "name@1.2.3", if there are several names.
func (g *group) splitPackages() []*group {
	byName := map[string]*group{}
	for _, in := range g.inputs {
		if len(slices.Compact(slices.Sorted(maps.Values(in.packages)))) < 2 {
			continue
		}
		in.releases = slices.DeleteFunc(in.releases, func(release *Release) bool {
			name := in.packages[release]
			if name != "" {
				byName[name] = cmp.Or(byName[name], &group{name: name, repository: g.repository})
				byName[name].inputs = append(byName[name].inputs, &input{File: in.File, from: in.from, releases: []*Release{release}})
			}
			return name != ""
		})
	}
	var packages []*group
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		packages = append(packages, byName[name])
	}
	return packages
}

// splitRivals moves out a file that mostly lists the versions of another, as
// CHANGELOG-API.md does beside CHANGELOG.md.
func (g *group) splitRivals() []*group {
	var rivals []*group
	listed := map[string]bool{}
	g.inputs = slices.DeleteFunc(g.inputs, func(in *input) bool {
		repeats := 0
		for _, release := range in.releases {
			if listed[release.Version.Key()] {
				repeats++
			}
		}
		if in.from.Product == "" && !in.isKrel() && repeats >= 3 && 2*repeats > len(in.releases) {
			name := strings.TrimSuffix(path.Base(in.Path), path.Ext(in.Path))
			name = cmp.Or(strings.TrimPrefix(Slug(name), "changelog-"), name)
			rivals = append(rivals, &group{name: name, inputs: []*input{in}, repository: g.repository})
			return true
		}
		for _, release := range in.releases {
			listed[release.Version.Key()] = true
		}
		return false
	})
	return rivals
}
