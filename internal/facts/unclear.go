package facts

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/diag"
)

const packagesHint = "Name those that have this product's version numbers: `packages: [NAME, NAME]` in the config, " +
	"or --packages NAME,NAME beside --facts."

// checkOwners reports where the choice of packages could count another's facts, or miss the product's own.
func (e Entry) checkOwners(owners map[changelog.Package]*changelog.Product, products []*changelog.Product) diag.List {
	if problem, ok := e.checkEcosystems(owners); !ok {
		return diag.List{problem}
	}
	if len(e.Packages) > 0 {
		return e.checkListed()
	}
	owned := func(p changelog.Package) bool { return owners[p] != nil }
	for _, kind := range []Set{{Advisories: e.Advisories}, {Terms: e.Terms}, {Support: e.Support}} {
		if kind.Len() > 0 && (kind.where(owned).Len() == 0 || hasUnownedRecord(kind.Advisories, owned)) {
			return diag.List{e.unclear(likelyFirst(kind.namedPackages(), products), products).WithHint(packagesHint)}
		}
	}
	return nil
}

func (e Entry) unclear(named []changelog.Package, products []*changelog.Product) diag.Problem {
	if len(named) != 1 {
		return diag.Errorf(e.At, "it is unclear which of these packages are meant: %s", list(named))
	}
	p := named[0]
	if namesake := namesakeOf(p, products); namesake != nil && isOfOtherRegistry(p, namesake) {
		const message = "the facts are about %s/%s, but this product is published on %s"
		return diag.Errorf(e.At, message, p.Ecosystem, p.Name, namesake.Package.Ecosystem)
	}
	return diag.Errorf(e.At, "it is unclear whether the package %s is this product", p.Name)
}

// hasUnownedRecord reports whether a record names no package of a product. It may be the product's
// all the same: Rails' advisories are filed under actionpack, and Kubernetes' under k8s.io/kubelet.
func hasUnownedRecord(advisories []Advisory, owned func(changelog.Package) bool) bool {
	isOwned := map[string]bool{}
	for _, a := range advisories {
		isOwned[a.ID] = isOwned[a.ID] || owned(a.Package)
	}
	return slices.ContainsFunc(advisories, func(a Advisory) bool { return !isOwned[a.ID] })
}

// checkEcosystems refuses a name that stands for several packages, such as redis on npm and on PyPI.
func (e Entry) checkEcosystems(owners map[changelog.Package]*changelog.Product) (problem diag.Problem, ok bool) {
	first := map[string]changelog.Package{}
	for _, p := range e.packages() {
		saysEcosystem := func(pattern string) bool {
			return matches(pattern, p) && strings.HasPrefix(normalised(pattern), normalised(p.Ecosystem)+"/")
		}
		if owners[p] == nil || p.Ecosystem == "" || slices.ContainsFunc(e.Packages, saysEcosystem) {
			continue
		}
		if other, seen := first[normalised(p.Name)]; seen && other.Ecosystem != p.Ecosystem {
			const message = "it is unclear which package is meant: %s/%s or %s/%s"
			return diag.Errorf(e.At, message, other.Ecosystem, other.Name, p.Ecosystem, p.Name).WithHint(packagesHint), false
		}
		first[normalised(p.Name)] = p
	}
	return problem, true
}

// checkListed reports the listed packages that have no facts. A database may have none yet, so only a likely slip is an error.
func (e Entry) checkListed() (problems diag.List) {
	all := e.namedPackages()
	for _, pattern := range e.Packages {
		if len(all) == 0 || slices.ContainsFunc(all, func(p changelog.Package) bool { return matches(pattern, p) }) {
			continue
		}
		const message = "there are no facts about the package %q"
		if i := slices.IndexFunc(all, func(p changelog.Package) bool { return diag.IsSlip(pattern, p.Name) && !e.lists(p) }); i >= 0 {
			problems = append(problems, diag.Errorf(e.At, message, pattern).WithHint("Did you mean %s?", all[i].Name))
		} else {
			problems = append(problems, diag.Warningf(e.At, message, pattern).WithHint("The facts are about %s.", list(all)))
		}
	}
	return problems
}
