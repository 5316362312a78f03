package assemble

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/format/heading"
)

// putDefaultFirst moves a monorepo's main package to the front of bundles, which
// are in the order of their sources, depths and sizes. The user's order of
// sources stands, and so does a changelog above all the others that is kept up.
func putDefaultFirst(bundles []*bundle) {
	rivals := bundles
	if end := slices.IndexFunc(bundles, func(b *bundle) bool { return b.source != bundles[0].source }); end >= 0 {
		rivals = bundles[:end]
	}
	if len(rivals) < 2 || slices.ContainsFunc(rivals, func(b *bundle) bool { return b.inputs[0].from.Product != "" }) {
		return
	}
	repo := monorepoOf(rivals)
	top := rivals[0].inputs[0].home() + "/"
	if !slices.ContainsFunc(rivals[1:], func(b *bundle) bool { return !strings.HasPrefix(b.inputs[0].home(), top) }) {
		if !repo.hasOutgrown(rivals[0]) {
			return
		}
		rivals = rivals[1:]
	}
	claims := make([]claim, len(rivals))
	for i, b := range rivals {
		claims[i] = repo.claimOf(b)
	}
	best := slices.MaxFunc(claims, claim.compare).bundle
	copy(bundles[1:], bundles[:slices.Index(bundles, best)])
	bundles[0] = best
}

// claim is the case for a package as the main one.
type claim struct {
	*bundle
	namesake int // 1 if it is called as the repository is
	public   int // 0 if its manifest says that it is not published
	tags     int
}

func (c claim) compare(other claim) int {
	return cmp.Or(c.namesake-other.namesake, c.public-other.public, c.tags-other.tags)
}

// monorepo is what a repository says of its packages.
type monorepo struct {
	names  []string       // its own, as slugs
	tags   map[string]int // by the slug of the name before the version, which is "" for bare ones
	newest versionTag     // of the bare ones
}

var workspaceSuffix = regexp.MustCompile(`-(monorepo|workspace|root|repository|repo)$`)

func monorepoOf(bundles []*bundle) monorepo {
	first := bundles[0].inputs[0]
	address := first.from.Repository
	if address == "" {
		var texts []string
		for _, b := range bundles {
			texts = append(texts, b.texts()...)
		}
		address = inferRepository(texts, "", changelog.Repository{}).URL
	}
	repo := monorepo{names: []string{changelog.Slug(changelog.NewRepository(address, "").Name())}, tags: map[string]int{}}
	if path.Dir(first.onDisk.TreePath) != "." {
		repo.names = append(repo.names, workspaceSuffix.ReplaceAllString(changelog.Slug(readManifest(first.from.Tree, ".").Name), ""))
	}
	for _, family := range first.from.tags {
		if heading.IsGenericName(family.prefix) {
			repo.tags[""], repo.newest = repo.tags[""]+len(family.tags), newer(repo.newest, family.newest)
		} else {
			repo.tags[family.slug] += len(family.tags)
		}
	}
	return repo
}

// hasOutgrown reports whether the packages have gone on for years without the changelog above them.
func (repo monorepo) hasOutgrown(top *bundle) bool {
	const years = 2
	var newest, own versionTag
	for _, family := range top.inputs[0].from.tags {
		newest = newer(newest, family.newest)
		namesRepository := slices.Contains(repo.names, family.slug) && family.newest.isNamedIn(top.inputs[0].Text)
		if heading.IsGenericName(family.prefix) || namesRepository {
			own = newer(own, family.newest)
		}
	}
	return own.name != "" && own.date.AddDate(years, 0, 0).Before(newest.date)
}

func (repo monorepo) claimOf(b *bundle) claim {
	in := b.inputs[0]
	manifest := readManifest(in.from.Tree, path.Dir(in.onDisk.TreePath))
	c := claim{bundle: b}
	for _, name := range []string{b.name, manifest.Name, path.Base(manifest.Name)} {
		if slug := changelog.Slug(name); slug != "" {
			if c.tags = max(c.tags, repo.tags[slug]); slices.Contains(repo.names, slug) {
				c.namesake = 1
			}
		}
	}
	if !manifest.Private {
		c.public = 1
	}
	if repo.newest.isNamedIn(in.Text) {
		c.tags += repo.tags[""]
	}
	return c
}

// packageManifest is what a package manager's file says of a package.
type packageManifest struct {
	Name    string `json:"name"`
	Private bool   `json:"private"`
}

var (
	nameLine    = regexp.MustCompile(`(?m)^name *[=:] *["']?([\w.-]+)`)
	privateLine = regexp.MustCompile(`(?m)^(?:publish *= *false|publish_to: *["']?none)`)
)

// readManifest gives the zero manifest for a folder that has none that can be read.
func readManifest(tree fs.FS, folder string) (manifest packageManifest) {
	if tree == nil {
		return manifest
	}
	if data, err := fs.ReadFile(tree, path.Join(folder, "package.json")); err == nil && json.Unmarshal(data, &manifest) == nil {
		return manifest
	}
	for _, name := range []string{"Cargo.toml", "pyproject.toml", "pubspec.yaml"} {
		data, _ := fs.ReadFile(tree, path.Join(folder, name))
		if found := nameLine.FindSubmatch(data); found != nil {
			return packageManifest{Name: string(found[1]), Private: privateLine.Match(data)}
		}
	}
	return packageManifest{}
}
