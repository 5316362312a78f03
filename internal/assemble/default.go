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
// are sorted by source, depth and size. It only chooses within the first source.
// A changelog in a folder above all the others stays first, unless it is abandoned.
func putDefaultFirst(bundles []*bundle) {
	candidates := bundles
	if end := slices.IndexFunc(bundles, func(b *bundle) bool { return b.source != bundles[0].source }); end >= 0 {
		candidates = bundles[:end]
	}
	if len(candidates) < 2 || slices.ContainsFunc(candidates, func(b *bundle) bool { return b.inputs[0].from.Product != "" }) {
		return
	}
	repo := monorepoOf(candidates)
	top := candidates[0].inputs[0].home() + "/"
	if !slices.ContainsFunc(candidates[1:], func(b *bundle) bool { return !strings.HasPrefix(b.inputs[0].home(), top) }) {
		if !repo.isAbandoned(candidates[0]) {
			return
		}
		candidates = candidates[1:]
	}
	scores := make([]mainScore, len(candidates))
	for i, b := range candidates {
		scores[i] = repo.scoreOf(b)
	}
	best := slices.MaxFunc(scores, mainScore.compare).bundle
	copy(bundles[1:], bundles[:slices.Index(bundles, best)])
	bundles[0] = best
}

// mainScore is the evidence that a package is a monorepo's main one.
type mainScore struct {
	*bundle
	sameName int // 1 if it has the repository's name
	public   int // 0 if its manifest says that it is not published
	tags     int
}

func (s mainScore) compare(other mainScore) int {
	return cmp.Or(s.sameName-other.sameName, s.public-other.public, s.tags-other.tags)
}

// monorepo is what a repository says of its packages.
type monorepo struct {
	names  []string       // the repository's own names, as slugs
	tags   map[string]int // tag counts by package slug; "" counts plain tags such as v1.2.0
	newest versionTag     // the newest plain tag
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

// isAbandoned reports whether the top-level changelog's last tag is years older than the packages' last tag.
func (repo monorepo) isAbandoned(top *bundle) bool {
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

func (repo monorepo) scoreOf(b *bundle) mainScore {
	in := b.inputs[0]
	manifest := readManifest(in.from.Tree, path.Dir(in.onDisk.TreePath))
	score := mainScore{bundle: b}
	for _, name := range []string{b.name, manifest.Name, path.Base(manifest.Name)} {
		if slug := changelog.Slug(name); slug != "" {
			if score.tags = max(score.tags, repo.tags[slug]); slices.Contains(repo.names, slug) {
				score.sameName = 1
			}
		}
	}
	if !manifest.Private {
		score.public = 1
	}
	if repo.newest.isNamedIn(in.Text) {
		score.tags += repo.tags[""]
	}
	return score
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

// readManifest returns the zero manifest if the folder has no readable one.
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
