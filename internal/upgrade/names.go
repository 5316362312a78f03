package upgrade

import (
	"slices"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
)

// Names is the ways to name a product's releases. It gives releases by their Index.
type Names struct {
	// Spellings has the keys of releases' versions, where they differ from those of their names.
	// The names' own keys are not sent, as whoever has the releases can work them out.
	Spellings map[string]int `json:"spellings"`
	// Aliases has names such as "latest" and "1.27.x".
	Aliases map[string]int `json:"aliases"`
	// Unlisted has the keys of the fixed versions that advisories name and the changelogs lack.
	Unlisted []string `json:"unlisted,omitempty"`
	// Stages ranks the words that mark a pre-release. Another suffix is a vendor's.
	Stages map[string]int `json:"stages"`
	// Nearest has the release to suggest for each stretch of unknown versions,
	// from the highest down. The last is for all below it too.
	Nearest []Stretch `json:"nearest"`
	Latest  int       `json:"latest"` // to suggest for what is no version

	releases []*changelog.Release
	own      map[string]int // by the key of each release's name
	tagged   []string       // the keys of the git tags that have no notes
}

// Stretch is a range of versions: from From up to where the next stretch starts.
type Stretch struct {
	From    []int `json:"from"` // see typed.place
	Release int   `json:"release"`
}

// Found is the release that a name stands for.
type Found struct {
	*changelog.Release
	// Typed is the name, if it was no spelling of the release's own version.
	// An answer must then say which release was taken.
	Typed string
}

// NamesOf lists the names of a product's releases.
func NamesOf(c *catalog.Catalog) *Names {
	n := &Names{
		Spellings: map[string]int{}, Aliases: map[string]int{}, Stages: version.Stages(),
		Latest: catalog.Latest(c.Releases).Index,
	}
	n.setReleases(c.Releases)
	byMajor := map[int][]*changelog.Release{}
	for _, release := range c.Releases {
		key := split(release.Version.Key()).key()
		if _, isTaken := n.own[key]; !isTaken { // two versions may split alike, but a release's own name is sure
			n.Spellings[key] = release.Index
		}
		byMajor[release.Version.Major()] = append(byMajor[release.Version.Major()], release)
	}
	for _, target := range c.Targets {
		if !target.Listed {
			n.Unlisted = append(n.Unlisted, split(target.Version.String()).key())
		}
	}
	for _, v := range tagsWithoutNotes(c) {
		n.tagged = append(n.tagged, split(v.String()).key())
	}
	n.addAlias("latest", catalog.Latest(c.Releases))
	for major, releases := range byMajor {
		n.addAlias(strconv.Itoa(major)+".x", catalog.Latest(releases))
	}
	for _, series := range c.Series {
		n.addSeries(series)
	}
	return n
}

func (n *Names) setReleases(releases []*changelog.Release) {
	n.releases, n.own = releases, make(map[string]int, len(releases))
	for _, release := range releases {
		n.own[split(release.Version.String()).key()] = release.Index
	}
}

func (n *Names) addAlias(name string, release *changelog.Release) {
	if release.IsPublished() {
		n.Aliases[split(name).key()] = release.Index
	}
}

func (n *Names) addSeries(series *catalog.Series) {
	oldest := series.Releases[len(series.Releases)-1]
	if oldest.Version.IsUnreleased() && len(n.releases) > 1 {
		return
	}
	n.addAlias(series.Name+".x", series.Latest())
	for _, release := range series.Releases {
		if place := split(release.Version.String()).place(n.Stages); release != oldest {
			n.Nearest = append(n.Nearest, Stretch{place, release.Index})
		}
	}
	// A version before its series' oldest release is still nearest to that.
	numbers := split(series.Name).numbers
	n.Nearest = append(n.Nearest, Stretch{numbers, oldest.Index})
}

// Find returns the release that a user means: by its version in any spelling,
// by an alias, or by a vendor's version of it, such as "v1.25.3+k3s1".
func (n *Names) Find(name string) (Found, diag.List) {
	name = strings.TrimSpace(name)
	if i := slices.IndexFunc(n.releases, func(r *changelog.Release) bool { return r.Version.String() == name }); i >= 0 {
		return Found{Release: n.releases[i]}, nil
	}
	t := split(name)
	if i, ok := n.Aliases[t.key()]; ok {
		return Found{n.releases[i], name}, nil
	}
	for cut, key := range t.keys(n.Stages) {
		i, ok := n.own[key]
		if !ok {
			i, ok = n.Spellings[key]
		}
		if ok {
			found := Found{Release: n.releases[i]}
			if cut > 0 || len(t.numbers) < len(split(found.Version.String()).numbers) {
				found.Typed = name
			}
			return found, nil
		}
	}
	message, hint := "there is no release %q", "The nearest is %s."
	isAmong := func(keys []string) bool {
		return slices.ContainsFunc(t.keys(n.Stages), func(key string) bool { return slices.Contains(keys, key) })
	}
	if isAmong(n.Unlisted) {
		message += " in the changelogs, although an advisory names it"
	} else if isAmong(n.tagged) {
		message += " in the changelogs, although git has its tag"
		hint += " To make the tag's notes from its commits, add `commits:.` to the sources."
	}
	return Found{}, diag.List{diag.Errorf(diag.Position{}, message, name).WithHint(hint, n.nearest(t).Version)}
}

func (n *Names) nearest(t typed) *changelog.Release {
	if len(t.numbers) == 0 {
		return n.releases[n.Latest]
	}
	place := t.place(n.Stages)
	i := slices.IndexFunc(n.Nearest, func(s Stretch) bool { return slices.Compare(s.From, place) <= 0 })
	if i < 0 {
		i = len(n.Nearest) - 1
	}
	return n.releases[n.Nearest[i].Release]
}
