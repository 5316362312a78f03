package facts

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/diag"
)

// Entry is the facts of one entry of the config or the command line, with whose they are said to be.
type Entry struct {
	Set
	At       diag.Position
	Packages []string // names, or patterns such as @acme/*
	Product  string
}

// Assignment is the facts of each product.
type Assignment struct {
	Of       map[*changelog.Product]Set
	Problems diag.List
	LeftOut  diag.List // notices that name the packages that do not count
}

// Assign gives each product its own facts. Packages have their own version
// numbers, so it never guesses whose a package is: that is an error.
func Assign(entries []Entry, products []*changelog.Product, defaultProduct string) Assignment {
	a := Assignment{Of: map[*changelog.Product]Set{}}
	for _, entry := range entries {
		owners, problems := entry.owners(products, defaultProduct)
		if a.Problems = append(a.Problems, problems...); problems.Err() != nil {
			continue
		}
		for _, product := range products {
			set := a.Of[product]
			set.Add(entry.where(func(p changelog.Package) bool { return owners[p] == product }))
			a.Of[product] = set
		}
		if others := slices.DeleteFunc(entry.packages(), func(p changelog.Package) bool { return owners[p] != nil }); len(others) > 0 {
			names := list(likelyFirst(others, products))
			a.LeftOut = append(a.LeftOut, diag.Noticef(entry.At, "left out the facts about other packages: %s", names).
				WithHint("If one of them has this product's version numbers, list it under `packages`."))
		}
	}
	for product, set := range a.Of {
		keepWithinModules(set.Advisories, product.Package)
	}
	return a
}

// owners returns the product of each package that counts.
func (e Entry) owners(products []*changelog.Product, defaultProduct string) (map[changelog.Package]*changelog.Product, diag.List) {
	if e.Product != "" {
		named := productNamed(products, e.Product)
		if named == nil {
			return nil, diag.List{changelog.UnknownProduct(e.At, e.Product, products)}
		}
		products = []*changelog.Product{named}
	}
	owners, main := map[changelog.Package]*changelog.Product{}, mainOf(products, defaultProduct)
	// Where nothing tells the product's name, a lone package has to be it.
	takesAny := len(e.Packages) == 0 && len(e.namedPackages()) == 1 && len(products) == 1 && isNameless(main)
	for _, p := range e.packages() {
		counts, namesake := takesAny || p.Name == "" || e.lists(p), namesakeOf(p, products)
		if namesake != nil && e.acceptsNamesake(p, namesake) {
			owners[p] = namesake
		} else if counts {
			if problems := e.checkMain(p, main, products); problems != nil {
				return nil, problems
			}
			owners[p] = main
		}
	}
	return owners, e.checkOwners(owners, products)
}

// acceptsNamesake reports whether a package counts for the product that is called as it is.
func (e Entry) acceptsNamesake(p changelog.Package, product *changelog.Product) bool {
	return e.lists(p) || len(e.Packages) == 0 && !isOfOtherRegistry(p, product)
}

// checkMain reports why a package that has no product's name cannot go to the main product, which may be nil.
func (e Entry) checkMain(p changelog.Package, main *changelog.Product, products []*changelog.Product) diag.List {
	switch {
	case main == nil:
		return diag.List{diag.Errorf(e.At, "it is unclear which product these facts are about").
			WithHint("In the config, give the entry a `product`. The products are %s.", namesOf(products))}
	case len(products) > 1 && p.Name != "" && !e.listsByName(p): // it may be a retired or a stranger's package
		return diag.List{diag.Errorf(e.At, "a pattern matches the package %s, but no product has that name", p.Name).
			WithHint("List the packages by name, or give the entry a `product`. The products are %s.", namesOf(products))}
	}
	return nil
}

// mainOf returns the product that facts are about if nothing says otherwise, or nil among peers.
func mainOf(products []*changelog.Product, defaultProduct string) *changelog.Product {
	main := productNamed(products, defaultProduct)
	if main == nil && (len(products) == 1 || products[0].Whole) {
		return products[0]
	}
	return main
}

func (e Entry) lists(p changelog.Package) bool {
	return slices.ContainsFunc(e.Packages, func(pattern string) bool { return matches(pattern, p) })
}

func (e Entry) listsByName(p changelog.Package) bool {
	return slices.ContainsFunc(e.Packages, func(pattern string) bool { return !strings.ContainsAny(pattern, "*?[") && matches(pattern, p) })
}

// packages returns all that the facts are about, in order. That includes the zero package.
func (s Set) packages() (all []changelog.Package) {
	for _, a := range s.Advisories {
		all = append(all, a.Package)
	}
	for _, term := range s.Terms {
		all = append(all, term.Package)
	}
	for _, support := range s.Support {
		all = append(all, support.Package)
	}
	all = collect.Distinct(all)
	slices.SortFunc(all, func(a, b changelog.Package) int {
		return strings.Compare(a.Name+" "+a.Ecosystem, b.Name+" "+b.Ecosystem)
	})
	return all
}

func (s Set) namedPackages() []changelog.Package {
	return slices.DeleteFunc(s.packages(), func(p changelog.Package) bool { return p.Name == "" })
}

func productNamed(products []*changelog.Product, name string) *changelog.Product {
	if i := slices.IndexFunc(products, func(p *changelog.Product) bool { return p.Name == changelog.Slug(name) }); i >= 0 && name != "" {
		return products[i]
	}
	return nil
}

func namesOf(products []*changelog.Product) string {
	return diag.Some(products, func(p *changelog.Product) string { return p.Name })
}

// list names packages for a message. It names more than most messages do, since the user has to choose among them.
func list(packages []changelog.Package) string {
	const most = 20
	var names []string
	for _, p := range packages[:min(len(packages), most)] {
		names = collect.AppendNew(names, p.Name)
	}
	if len(packages) > most {
		return strings.Join(names, ", ") + " and more"
	}
	return strings.Join(names, ", ")
}
