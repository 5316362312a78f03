package assemble

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/assemble/evidence"
	"changesite/internal/changelog"
	"changesite/internal/format"
)

// bundle is the documents of one product.
type bundle struct {
	name         string
	source       int  // index of the first source that has one of its files
	depth        int  // how deep its folder is; 0 if the config named the product
	main         bool // it goes at the site's root
	alone        bool // the site has no other product
	inputs       []*input
	posts        []placedPost
	sharesFolder bool // it was split from another product, whose manifest that is
	repository   changelog.Repository
	product      *changelog.Product
}

// home returns the folder that names a file's product: "vite" for packages/vite/CHANGELOG.md.
func (in *input) home() string {
	if home, ok := in.from.homes[in.onDisk.Path]; ok {
		return evidence.Home(path.Join(evidence.TopOf(in.onDisk), home))
	}
	return evidence.Home(in.onDisk.Dir)
}

// folder returns the product's folder in its source's tree, or "" if it has no file there.
func (b *bundle) folder() string {
	in := b.inputs[0]
	if !in.isFile() {
		return ""
	}
	folder := path.Dir(in.onDisk.TreePath)
	for dir, home := in.onDisk.Dir, in.home(); len(dir) > len(home); dir = path.Dir(dir) {
		folder = path.Dir(folder)
	}
	return folder
}

// bundleInputs makes a product of each folder with a changelog. Other
// documents, such as drafts, join the product of their folder, or else the first one.
func bundleInputs(sources []Source) []*bundle {
	byHome := map[string]*bundle{}
	var extras, tagged []*input
	for _, in := range inputsOf(sources) {
		key, name := in.home(), path.Base(in.home())
		switch {
		case in.from.Product != "":
			key, name = "product:"+changelog.Slug(in.from.Product), in.from.Product
		case !in.isFile():
			tagged = append(tagged, in)
			continue
		case !in.isChangelog():
			extras = append(extras, in)
			continue
		}
		if byHome[key] == nil {
			byHome[key] = &bundle{name: name, source: in.order, depth: strings.Count(key, "/")}
		}
		byHome[key].source = min(byHome[key].source, in.order)
		byHome[key].inputs = append(byHome[key].inputs, in)
	}
	var bundles []*bundle
	for _, key := range slices.Sorted(maps.Keys(byHome)) {
		bundles = append(bundles, byHome[key])
	}
	slices.SortStableFunc(bundles, func(a, b *bundle) int {
		return cmp.Or(cmp.Compare(a.source, b.source), cmp.Compare(a.depth, b.depth), cmp.Compare(b.size(), a.size()))
	})
	putDefaultFirst(bundles)
	for _, in := range extras {
		if len(bundles) == 0 {
			bundles = []*bundle{{name: path.Base(in.home())}}
		}
		b := cmp.Or(byHome[in.home()], bundles[0])
		b.inputs = append(b.inputs, in)
	}
	return placeTagged(bundles, tagged)
}

func (b *bundle) size() int {
	size := 0
	for _, in := range b.inputs {
		size += len(in.Text)
	}
	return size
}

// splitBundles finds the products that share a folder or a file, once the files
// are read, and gives each product a name of its own.
func splitBundles(bundles []*bundle) []*bundle {
	var split []*bundle
	for _, b := range bundles {
		split = append(split, b)
		split = append(split, b.splitPackages()...)
		split = append(split, b.splitParallelFiles()...)
	}
	if i := slices.IndexFunc(split, (*bundle).hasReleases); i >= 0 {
		split[i].main = true
		split[i].alone = !slices.ContainsFunc(split[i+1:], (*bundle).hasReleases)
	}
	taken := map[string]int{}
	for _, b := range split {
		hasOwnFolder := !b.sharesFolder && b.inputs[0].from.homes != nil
		if folder := b.folder(); taken[changelog.Slug(b.name)] > 0 && hasOwnFolder && strings.Contains(folder, "/") {
			b.name = path.Base(path.Dir(folder)) + "-" + b.name // server/core beside client/core
		}
		slug := cmp.Or(changelog.Slug(b.name), "changelog")
		if taken[slug]++; taken[slug] > 1 {
			b.name += "-" + strconv.Itoa(taken[slug])
		}
	}
	return split
}

func (b *bundle) hasReleases() bool {
	return slices.ContainsFunc(b.inputs, func(in *input) bool { return len(in.Listings) > 0 })
}

// splitPackages moves out releases headed "name@1.2.3", if there are several names, and those of a predecessor or a sibling.
func (b *bundle) splitPackages() []*bundle {
	byName := map[string]*bundle{}
	for _, in := range b.inputs {
		names := map[string]bool{}
		for _, listing := range in.Listings {
			names[listing.Package] = true
		}
		hasApart := slices.ContainsFunc(in.Listings, func(listing format.Listing) bool { return listing.Apart })
		if delete(names, ""); len(names) < 2 && !hasApart {
			continue
		}
		in.Listings = slices.DeleteFunc(in.Listings, func(listing format.Listing) bool {
			if name := listing.Package; name != "" {
				part := *in
				part.Text = "" // most of the text is about the other packages
				part.Contents = format.Contents{Listings: []format.Listing{listing}}
				byName[name] = cmp.Or(byName[name], &bundle{name: name, repository: b.repository, sharesFolder: true})
				byName[name].inputs = append(byName[name].inputs, &part)
			}
			return listing.Package != ""
		})
	}
	var packages []*bundle
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		packages = append(packages, byName[name])
	}
	// The first may become the default product.
	if i := slices.IndexFunc(packages, func(p *bundle) bool { return b.repository.IsNamesake(p.name) }); i > 0 {
		packages[0], packages[i] = packages[i], packages[0]
	}
	return packages
}

// splitParallelFiles makes a separate product of a file that mostly repeats the
// versions of another file, as CHANGELOG-API.md does beside CHANGELOG.md.
func (b *bundle) splitParallelFiles() []*bundle {
	var products []*bundle
	listed := map[string]bool{}
	b.inputs = slices.DeleteFunc(b.inputs, func(in *input) bool {
		repeats := 0
		for _, release := range in.Listings {
			if listed[release.Version.Key()] {
				repeats++
			}
		}
		if in.mayBeParallel() && repeats >= 3 && 2*repeats > len(in.Listings) {
			name := strings.TrimSuffix(in.baseName(), path.Ext(in.baseName()))
			name = cmp.Or(strings.TrimPrefix(changelog.Slug(name), "changelog-"), name)
			products = append(products, &bundle{name: name, inputs: []*input{in}, repository: b.repository, sharesFolder: true})
			return true
		}
		for _, release := range in.Listings {
			listed[release.Version.Key()] = true
		}
		return false
	})
	return products
}

// A file's name may say what it is about, as CHANGELOG-API.md does and CHANGELOG-old.md does not.
var (
	ownSubject = regexp.MustCompile(`(?i)^change[-_]?log[-_. ][a-z]+[a-z\d_-]*\.`)
	archived   = regexp.MustCompile(`(?i)[-_. ](?:old|archived?|legacy|full|pre|before|v?\d+|v)\b`)
)

// mayBeParallel reports whether a file may be a product of its own beside the others in its folder.
// Where a project was searched, one such as NEWS.md is a second account of the same product.
func (in *input) mayBeParallel() bool {
	isRetold := in.from.homes != nil && (!ownSubject.MatchString(in.baseName()) || archived.MatchString(in.baseName()))
	return in.from.Product == "" && in.isFile() && !in.FillsGaps && !isRetold
}
