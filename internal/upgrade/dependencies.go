package upgrade

import (
	"maps"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/infer/advisory"
)

func (d *Diff) addDependencies(c *catalog.Catalog, sides sides) {
	complete := true // the lists on the way to To
	for i, release := range c.Releases {
		if (sides[i] == OnlyFrom || sides[i] == OnlyTo) && c.LacksDependencyList(release) {
			d.NoDependencyList, complete = append(d.NoDependencyList, release), complete && sides[i] == OnlyFrom
		}
	}
	d.Dependencies = netDependencies(c, d.start(), d.To.Release, complete)
}

// netDependencies returns each module whose version differs between two releases. An update that only from's
// branch lists is taken to be undone by the upgrade only if every release in between has a dependency list.
func netDependencies(c *catalog.Catalog, from advisory.Target, to *changelog.Release, complete bool) []changelog.Dependency {
	// ends holds a module's version before and after the lists that count for a release.
	type ends struct{ before, after string }
	follow := func(target *changelog.Release) map[string]ends {
		modules := map[string]ends{}
		for _, release := range slices.Backward(c.Releases) {
			older := version.Compare(release.Version, from.Version) < 0 && !release.Version.SameSeries(from.Version)
			if target == nil || older || len(release.Dependencies) == 0 || !c.CountsFor(target, release) {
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
	old, now := follow(from.Release), follow(to)
	either := maps.Clone(now)
	if complete {
		maps.Copy(either, old)
	}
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
