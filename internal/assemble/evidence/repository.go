// Package evidence weighs what was read against what a repository says of itself: its
// origin, its tags and their dates, and its manifests. It chooses the files to read, the
// product for the site's root, and each product's tags.
package evidence

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/format/tag"
	"changesite/internal/source/packages"
)

// Repository is the evidence of one repository, or of a folder that is in none.
type Repository struct {
	name     string // in its address, or ""
	families []*family
	manifest func(folder string) packages.Package
}

// Tag is a git tag that names a version.
type Tag struct {
	Name    string
	Version version.Version
	Date    time.Time
}

// family is the tags that have the same words before their versions.
type family struct {
	prefix, slug string
	ofProject    bool // it names no package: v1.2.0, release-1.2.0, or the repository's own name
	tags         []Tag
}

// Of returns the evidence of the repository with a web address, files and tags. Any of them may be missing.
func Of(address string, tree fs.FS, tagDates map[string]time.Time) *Repository {
	r := &Repository{
		name:     changelog.NewRepository(address, "").Name(),
		manifest: collect.Memo(func(folder string) packages.Package { return packages.Read(tree, folder) }),
	}
	byPrefix := map[string]*family{}
	for _, name := range slices.Sorted(maps.Keys(tagDates)) {
		prefix, v, ok := tag.Split(name)
		if !ok {
			continue
		}
		if byPrefix[prefix] == nil {
			byPrefix[prefix] = &family{prefix: prefix, slug: changelog.Slug(prefix), ofProject: tag.IsOfProject(prefix, r.name)}
			r.families = append(r.families, byPrefix[prefix])
		}
		byPrefix[prefix].tags = append(byPrefix[prefix].tags, Tag{name, v, tagDates[name]})
	}
	return r
}

// Called returns the same evidence for a repository whose name is known from elsewhere than its origin.
func (r *Repository) Called(name string) *Repository {
	if name == "" || name == r.name {
		return r
	}
	renamed := &Repository{name: name, manifest: r.manifest}
	for _, f := range r.families {
		renamed.families = append(renamed.families, &family{f.prefix, f.slug, f.ofProject || tag.IsOfProject(f.prefix, name), f.tags})
	}
	return renamed
}

// Package returns what the manifests in a folder of the tree say. The folder may be "".
func (r *Repository) Package(folder string) packages.Package {
	if folder == "" {
		return packages.Package{}
	}
	return r.manifest(folder)
}

// Newest returns the tag that was made last, or the zero tag.
func (r *Repository) Newest() Tag { return newest(r.tagsOf(func(*family) bool { return true })) }

func (r *Repository) tagsOf(keep func(*family) bool) (tags []Tag) {
	for _, f := range r.families {
		if keep(f) {
			tags = append(tags, f.tags...)
		}
	}
	return tags
}

// projectTags returns the tags that name no package.
func (r *Repository) projectTags() []Tag {
	return r.tagsOf(func(f *family) bool { return f.ofProject })
}

func newest(tags []Tag) Tag {
	if len(tags) == 0 {
		return Tag{}
	}
	return slices.MaxFunc(tags, func(a, b Tag) int { return cmp.Or(a.Date.Compare(b.Date), cmp.Compare(a.Name, b.Name)) })
}

// finals returns the tags of final releases, the highest first. Moving tags such as v2 are left out.
func finals(tags []Tag) []Tag {
	tags = slices.DeleteFunc(slices.Clone(tags), func(t Tag) bool { return t.Version.IsPrerelease() || t.Version.Depth() < 2 })
	slices.SortStableFunc(tags, func(a, b Tag) int { return version.Compare(b.Version, a.Version) })
	return tags
}

// Versions is a set of versions, by key.
type Versions map[string]version.Version

// Add puts v in the set, unless it is Unreleased.
func (vs Versions) Add(v version.Version) {
	if !v.IsUnreleased() {
		vs[v.Key()] = v
	}
}

func (vs Versions) has(v version.Version) bool {
	_, ok := vs[v.Key()]
	return ok
}

// countTagged returns how many of the versions have one of the tags.
func (vs Versions) countTagged(tags []Tag) int {
	tagged := Versions{}
	for _, t := range tags {
		if vs.has(t.Version) {
			tagged.Add(t.Version)
		}
	}
	return len(tagged)
}

// without returns the versions that others lacks.
func (vs Versions) without(others Versions) Versions {
	rest := maps.Clone(vs)
	maps.DeleteFunc(rest, func(_ string, v version.Version) bool { return others.has(v) })
	return rest
}

// highest returns the highest final version, or the zero version.
func (vs Versions) highest() (highest version.Version) {
	for _, v := range vs {
		if !v.IsPrerelease() && (highest.IsZero() || version.Compare(v, highest) > 0) {
			highest = v
		}
	}
	return highest
}

// genericFolder matches folders that say nothing about which product they hold.
var genericFolder = regexp.MustCompile(`(?i)^(` +
	`change-?logs?|changes|whats[-_]?new|history|news|releases?|(release|rel)[-_]?notes|` +
	`debian|docs?|documentation|en|source|content|src|archived?s?|old|` +
	`(release[-_]?|v)?\d[\dx.]*([-.]\w+)*)$`)

// IsGenericFolder reports whether a folder, such as "docs", names no product. "packages/history" does name one.
func IsGenericFolder(dir string) bool {
	name := path.Base(dir)
	return genericFolder.MatchString(name) && (startsLikeVersion.MatchString(name) || !isShelf(path.Base(path.Dir(dir))))
}

// Home returns the nearest folder at or above dir whose name may be a product's.
func Home(dir string) string {
	for IsGenericFolder(dir) && path.Dir(dir) != dir && path.Dir(dir) != "." {
		dir = path.Dir(dir)
	}
	return dir
}
