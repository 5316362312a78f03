package evidence

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/format/heading"
)

// Contender is a product that may go at the site's root. Its notes need not be parsed yet.
type Contender struct {
	Product
	Text string // of its main changelog
}

// IsNamedIn reports whether text has the tag's version.
func (t Tag) IsNamedIn(text string) bool {
	return t.Name != "" && strings.Contains(text, strings.TrimPrefix(t.Version.String(), "v"))
}

// abandonedAfter is how many years the packages' tags must have gone on without the project's.
const abandonedAfter = 2

// IsAbandoned reports whether the changelog at the top has been given up for those of the packages.
func (r *Repository) IsAbandoned(top Contender) bool {
	last := newest(r.tagsOf(func(f *family) bool {
		return heading.IsGenericName(f.prefix) || r.isOwnName(f.slug) && newest(f.tags).IsNamedIn(top.Text)
	}))
	// A published package that is still at its last tag is only stable.
	manifest := r.Package(top.Folder)
	declared, ok := version.Parse(manifest.Version)
	if ok && !manifest.Private && version.Compare(declared, last.Version) == 0 {
		return false
	}
	return last.Name != "" && last.Date.AddDate(abandonedAfter, 0, 0).Before(r.Newest().Date)
}

var workspaceSuffix = regexp.MustCompile(`-(monorepo|workspace|root|repository|repo)$`)

// isOwnName reports whether a name is the repository's, in its address or in the manifest at its top.
func (r *Repository) isOwnName(name string) bool {
	slug, workspace := changelog.Slug(name), workspaceSuffix.ReplaceAllString(changelog.Slug(r.Package(".").Name), "")
	return slug != "" && (slug == changelog.Slug(r.name) || slug == workspace)
}

// isOwnCore is true of widget-core in the repository widget.
func (r *Repository) isOwnCore(name string) bool {
	stem, ok := strings.CutSuffix(changelog.Slug(name), "-core")
	return ok && r.isOwnName(stem)
}

// rootScore is the evidence that a package is a monorepo's main one, from the strongest to the weakest.
type rootScore struct {
	index    int
	sameName int // 2 if it has the repository's name, and 1 if that is followed by "-core"
	public   int // 0 if its manifest says that it is not published
	tags     int
	core     int // 1 if it is called "core"
}

func (s rootScore) compare(other rootScore) int {
	return cmp.Or(s.sameName-other.sameName, s.public-other.public, s.tags-other.tags, s.core-other.core)
}

// Root returns the index of a monorepo's main package. Of equals, that is the first.
func (r *Repository) Root(contenders []Contender) int {
	products := make([]Product, len(contenders))
	for i, c := range contenders {
		products[i] = c.Product
	}
	plain := r.tagsOf(func(f *family) bool { return heading.IsGenericName(f.prefix) })
	lastPlain, scores := newest(plain), make([]rootScore, len(contenders))
	for i, claims := range r.namedFamilies(products) {
		c, score := contenders[i], rootScore{index: i}
		manifest := r.Package(c.Folder)
		if called := []string{c.Name, manifest.Name, path.Base(manifest.Name)}; slices.ContainsFunc(called, r.isOwnName) {
			score.sameName = 2
		} else if !manifest.Private && slices.ContainsFunc(called, r.isOwnCore) {
			score.sameName = 1
		}
		if !manifest.Private {
			score.public = 1
		}
		for _, claim := range claims {
			score.tags += len(claim.tags)
		}
		if lastPlain.IsNamedIn(c.Text) {
			score.tags += len(plain)
		}
		if c.Name == "core" {
			score.core = 1
		}
		scores[i] = score
	}
	return slices.MaxFunc(scores, rootScore.compare).index
}
