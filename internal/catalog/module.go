package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// Module is a dependency. Paths that differ only in case share one Module, as
// they would share a folder on macOS and Windows.
type Module struct {
	Path  string
	Steps []Step // newest first
}

// Step is a line about a module in one release's dependency list.
type Step struct {
	*changelog.Dependency
	Release *changelog.Release
}

func (c *Catalog) indexModules() {
	byPath := map[string]*Module{}
	for _, release := range c.Releases {
		seen := map[[3]string]bool{} // a release may have its list twice
		for _, d := range release.Dependencies {
			key, line := strings.ToLower(d.Module), [3]string{d.Module, d.From, d.To}
			if byPath[key] == nil {
				byPath[key] = &Module{Path: d.Module}
			}
			if !seen[line] {
				seen[line], byPath[key].Steps = true, append(byPath[key].Steps, Step{d, release})
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(byPath)) {
		c.Modules = append(c.Modules, byPath[key])
	}
	c.listSince = make([]*changelog.Release, len(c.Releases))
	for _, release := range c.Releases {
		if len(c.Modules) > 0 && hasDependencyList(release) {
			c.listSince[release.Index] = c.findListSince(release)
		}
	}
}

// LacksDependencyList reports whether a final release does not say which modules it
// changed, although others of the product do.
func (c *Catalog) LacksDependencyList(release *changelog.Release) bool {
	return len(c.Modules) > 0 && !release.Version.IsPrerelease() && !hasDependencyList(release)
}

// hasDependencyList reports whether a release says which modules it changed, even if none.
func hasDependencyList(release *changelog.Release) bool {
	if len(release.Dependencies) > 0 {
		return true
	}
	for section := range release.Body.All() {
		if section.Role == changelog.RoleDependencies && slices.ContainsFunc(section.Blocks, func(b changelog.Block) bool {
			return b.Prose != nil && strings.HasPrefix(b.Prose.Body.Plain, "Nothing has changed")
		}) {
			return true
		}
	}
	return false
}

// findListSince returns the release that a dependency list starts from, or nil if
// the site lacks it.
func (c *Catalog) findListSince(release *changelog.Release) *changelog.Release {
	if !release.Since.IsZero() {
		if since := c.Release(release.Since); since == nil || since.Index > release.Index {
			return since
		}
	}
	for _, other := range c.Releases[release.Index+1:] {
		if c.History.Contains(release, other) && (release.Version.IsPrerelease() || !other.Version.IsPrerelease()) {
			return other
		}
	}
	return nil
}

// SummedUpBy returns the releases whose dependency lists take the place of this
// one's. A final release's list sums up its pre-releases, unless it starts from one.
func (c *Catalog) SummedUpBy(release *changelog.Release) []*changelog.Release {
	if final := c.FinalOf(release); final != nil && len(final.Dependencies) > 0 && !final.Since.IsPrerelease() {
		return []*changelog.Release{final}
	}
	return nil
}

// CountsFor reports whether other's dependency list applies to release.
func (c *Catalog) CountsFor(release, other *changelog.Release) bool {
	contains := func(r *changelog.Release) bool { return c.History.Contains(release, r) }
	return contains(other) && !slices.ContainsFunc(c.SummedUpBy(other), contains)
}

// Span is a run of final releases of which the dependency lists say the same.
type Span struct {
	First, Last *changelog.Release
	Version     string // "" if the module is not among the dependencies
	// Source is the release whose list says so. If it is nil, the version is not stated.
	Source *changelog.Release
}

// Spans returns the module's version through the final releases, newest first,
// back to the first that names it.
func (c *Catalog) Spans(module *Module) []Span {
	var spans []Span
	for i, step := range c.follow(module) {
		release, now := c.Releases[i], Span{}
		if release.Version.IsPrerelease() {
			continue
		}
		if step != nil {
			now.Version, now.Source = step.To, step.Release
		}
		if n := len(spans); n > 0 && spans[n-1].Source == now.Source {
			spans[n-1].First = release
		} else {
			now.First, now.Last = release, release
			spans = append(spans, now)
		}
	}
	return spans
}

// follow returns, by a release's Index, the step that gives its version of the module, or nil.
// A version carries over from one dependency list to the next, so it is unknown after a release
// that has no list. It is also unknown where a later list starts from another version.
func (c *Catalog) follow(module *Module) []*Step {
	trail := newTrail(module, c.listSince)
	refuted := make([]bool, len(trail.steps))
	for i := range slices.Backward(trail.steps) {
		j, ok := trail.since(i)
		switch release := c.Releases[i]; {
		case !ok:
		case !trail.isOwn(i):
			trail.steps[i] = trail.steps[j]
		case trail.steps[j] != nil && !release.Version.IsPrerelease() && !startsFrom(module.Steps, release, trail.steps[j].To):
			// Some list in between left a change out.
			for ; !trail.isOwn(j) && !refuted[j]; j, _ = trail.since(j) {
				refuted[j] = true
			}
		}
	}
	trail.forget(refuted)
	return trail.steps
}

// trail is a module's version through the releases. Both lists go by a release's Index.
type trail struct {
	steps     []*Step
	listSince []*changelog.Release
}

// newTrail starts with the releases whose own lists name the module.
func newTrail(module *Module, listSince []*changelog.Release) trail {
	steps := make([]*Step, module.Steps[len(module.Steps)-1].Release.Index+1)
	for i, step := range module.Steps {
		// A release may drop one spelling of the path and add another. Of two lists, the second is the later.
		if own := &steps[step.Release.Index]; *own == nil || (*own).To == "" || (*own).Module == step.Module {
			*own = &module.Steps[i]
		}
	}
	return trail{steps, listSince}
}

// since returns the release that the list of release i starts from, if that is on the trail.
func (t trail) since(i int) (int, bool) {
	if release := t.listSince[i]; release != nil && release.Index < len(t.steps) {
		return release.Index, true
	}
	return 0, false
}

func (t trail) isOwn(i int) bool { return t.steps[i] != nil && t.steps[i].Release.Index == i }

// forget clears the versions that are refuted, and those that were carried over from them.
func (t trail) forget(refuted []bool) {
	for i := range slices.Backward(t.steps) {
		if j, ok := t.since(i); ok && !t.isOwn(i) && (refuted[i] || t.steps[j] == nil) {
			t.steps[i] = nil
		}
	}
}

// startsFrom reports whether one of a release's steps starts from a version. Lists
// shorten a commit's hash to different lengths.
func startsFrom(steps []Step, release *changelog.Release, version string) bool {
	i, _ := slices.BinarySearchFunc(steps, release.Index, func(step Step, index int) int { return cmp.Compare(step.Release.Index, index) })
	for ; i < len(steps) && steps[i].Release == release; i++ {
		from := steps[i].From
		if from == version || isHash(from) && strings.Contains(version, from) || isHash(version) && strings.Contains(from, version) {
			return true
		}
	}
	return false
}

func isHash(text string) bool { return len(text) >= 7 && strings.Trim(text, "0123456789abcdef") == "" }
