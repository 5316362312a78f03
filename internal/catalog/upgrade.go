package catalog

import (
	"maps"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/version"
)

// Upgrade is what moving from one release to another brings.
//
// assets/js/compare/upgrade.js works out the same in the browser.
type Upgrade struct {
	From, To *changelog.Release

	New        []*Change // in To and not in From
	AlreadyHad []*Change // listed on the way, but From has them
	Missing    []*Change // From has them, and no release in To lists them

	// PrereleaseOnly marks the new changes that no final release in To lists.
	PrereleaseOnly map[*Change]bool
	Dependencies   []changelog.Dependency
	KnownIssues    []KnownIssues
}

// KnownIssues is a release's section of known issues.
type KnownIssues struct {
	Release *changelog.Release
	Section *changelog.Section
}

// Upgrade compares two releases. An error is a [diag.Problem].
func (c *Catalog) Upgrade(fromName, toName string) (*Upgrade, error) {
	from, fromProblem := c.resolve(fromName)
	to, toProblem := c.resolve(toName)
	if err := slices.Concat(fromProblem, toProblem).Err(); err != nil {
		return nil, err
	}
	if version.Compare(from.Version, to.Version) > 0 {
		return nil, diag.Errorf(diag.Position{}, "%s is newer than %s", from.Version, to.Version).
			WithHint("Name the older release first: %s %s.", to.Version, from.Version)
	}
	u := &Upgrade{From: from, To: to, PrereleaseOnly: map[*Change]bool{}}
	inFrom, inTo := map[*changelog.Release]bool{}, map[*changelog.Release]bool{}
	for _, release := range c.Releases {
		inFrom[release], inTo[release] = c.History.Contains(from, release), c.History.Contains(to, release)
		if inTo[release] && !inFrom[release] {
			u.KnownIssues = append(u.KnownIssues, KnownIssuesOf(release)...)
		}
	}
	for _, change := range c.InReadingOrder(c.Changes) {
		var had, has, onTheWay, final bool
		for _, note := range change.Listings {
			r := note.Release
			had, has, onTheWay = had || inFrom[r], has || inTo[r], onTheWay || inTo[r] && !inFrom[r]
			final = final || inTo[r] && !r.Version.IsPrerelease()
		}
		switch {
		case has && !had:
			u.New, u.PrereleaseOnly[change] = append(u.New, change), !final
		case had && onTheWay:
			u.AlreadyHad = append(u.AlreadyHad, change)
		case had && !has:
			u.Missing = append(u.Missing, change)
		}
	}
	u.Dependencies = c.netDependencies(from, to)
	return u, nil
}

// resolve finds a release by its name, with or without "v".
func (c *Catalog) resolve(name string) (*changelog.Release, diag.List) {
	v, isVersion := version.Parse(strings.TrimSpace(name))
	if release := c.Release(v); isVersion && release != nil {
		return release, nil
	}
	var names []string
	for _, release := range c.Releases {
		names = append(names, release.Version.String())
	}
	nearest := diag.Nearest(name, names)
	if isVersion {
		// The newest release before it, in its own series if that has any.
		i := slices.IndexFunc(c.Releases, func(r *changelog.Release) bool { return version.Compare(r.Version, v) < 0 })
		if i < 0 {
			i = len(names) - 1
		} else if i > 0 && !c.Releases[i].Version.SameSeries(v) && c.Releases[i-1].Version.SameSeries(v) {
			i--
		}
		nearest = names[i]
	}
	return nil, diag.List{diag.Errorf(diag.Position{}, "there is no release %q", name).WithHint("The nearest is %s.", nearest)}
}

// KnownIssuesOf returns a release's sections of known issues.
func KnownIssuesOf(release *changelog.Release) []KnownIssues {
	var found []KnownIssues
	for section := range release.Body.All() {
		if section.Role == changelog.RoleKnownIssues && section.Parent.Role != changelog.RoleKnownIssues {
			found = append(found, KnownIssues{release, section})
		}
	}
	return found
}

// netDependencies returns each module whose version differs between two releases.
func (c *Catalog) netDependencies(from, to *changelog.Release) []changelog.Dependency {
	// ends holds a module's version before and after the lists that count for a release.
	type ends struct{ before, after string }
	follow := func(target *changelog.Release) map[string]ends {
		modules := map[string]ends{}
		for _, release := range slices.Backward(c.Releases) {
			older := version.Compare(release.Version, from.Version) < 0 && !release.Version.SameSeries(from.Version)
			if older || len(release.Dependencies) == 0 || !c.countsFor(target, release) {
				continue
			}
			for _, d := range release.Dependencies {
				e, seen := modules[d.Module]
				if !seen {
					e.before = d.From
				}
				modules[d.Module] = ends{e.before, d.To}
			}
		}
		return modules
	}
	old, now := follow(from), follow(to)
	either := maps.Clone(old)
	maps.Copy(either, now)
	var net []changelog.Dependency
	for _, module := range slices.Sorted(maps.Keys(either)) {
		d := changelog.Dependency{Module: module, From: now[module].before, To: old[module].before}
		if e, ok := old[module]; ok {
			d.From = e.after
		}
		if e, ok := now[module]; ok {
			d.To = e.after
		}
		if d.From != d.To {
			net = append(net, d)
		}
	}
	return net
}
