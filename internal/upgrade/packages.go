package upgrade

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/upgrade/scan"
)

// packages is how users' code imports a product.
type packages struct {
	names []string // in lower case, with a dash between words
	paths []string // of Go modules, in lower case
	// confirmed says that the notes write code under one of these. The product is then a
	// library, and a name from any other package is not the product's.
	confirmed bool
}

// minRootTerms is how many terms must share a first part, for it to be taken as the product's package.
const minRootTerms = 3

// Projects add their language to their name, and their package leaves it out: python-dateutil, PyYAML, Vue.js.
var (
	languagePrefixes = []string{"python-", "py-", "py", "node-", "go-", "rust-"}
	languageSuffixes = []string{"-python", "-py", ".py", ".js", "-js", "js", "-go", "-rs", "-rust"}
)

func packagesOf(c *catalog.Catalog, terms map[changelog.Term]bool) packages {
	var p packages
	names := []string{c.Name, c.Title, c.Repository.Name()}
	if c.Title != "" && strings.EqualFold(c.Title, c.Repository.Name()) {
		names = names[1:] // the product is the whole repository, and Name may only be that of the folder that holds a copy
	}
	for _, name := range names {
		p.names = append(p.names, spellingsOf(dashed(name))...)
	}
	if _, address, ok := strings.Cut(strings.ToLower(c.Repository.URL), "://"); ok {
		p.paths = append(p.paths, address)
	}
	for term := range terms {
		parts := scan.Parts(term.Name)
		p.confirmed = p.confirmed || len(parts) > 1 && !strings.Contains(term.Name, "/") && p.isNamed(parts[0])
	}
	modules, roots := rootsOf(c)
	if module := collect.Commonest(modules); modules[module] >= minRootTerms {
		p.paths, p.confirmed = append(p.paths, module), true
	}
	if root := collect.Commonest(roots); roots[root] >= minRootTerms && !p.confirmed {
		p.names, p.confirmed = append(p.names, root), true
	}
	p.names = collect.Distinct(p.names)
	return p
}

func dashed(name string) string {
	return strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(strings.TrimLeft(name, "_")))
}

func spellingsOf(name string) []string {
	if name == "" {
		return nil
	}
	const shortest = 3
	names := []string{name}
	for _, prefix := range languagePrefixes {
		// "py" may be a part of the name itself, so pytest is not imported as test.
		if rest, ok := strings.CutPrefix(name, prefix); ok && len(rest) >= shortest && !strings.HasPrefix(rest, "test") {
			names = append(names, strings.TrimPrefix(rest, "-"))
		}
	}
	for _, suffix := range languageSuffixes {
		if rest, ok := strings.CutSuffix(name, suffix); ok && len(rest) >= shortest {
			names = append(names, strings.TrimRight(rest, "-."))
		}
	}
	return names
}

// termsOf returns the set of the names in code that a product's notes affect, mention or offer as replacements.
func termsOf(c *catalog.Catalog) map[changelog.Term]bool {
	terms := map[changelog.Term]bool{}
	add := func(e *changelog.Effect) {
		if e.Type == changelog.Name {
			terms[e.Term], terms[changelog.Term{Name: e.Replacement}] = true, true
		}
	}
	for _, change := range c.Changes {
		for i := range change.Effects {
			add(&change.Effects[i])
		}
	}
	for _, e := range c.Events {
		add(&e.Effect)
	}
	return terms
}

// rootsOf counts the terms that the notes affect in each Go module, and under each first part of a long
// name. These tell a package that is not named after its project, such as Pillow's PIL.
func rootsOf(c *catalog.Catalog) (modules, roots map[string]int) {
	modules, roots = map[string]int{}, map[string]int{}
	seen := map[changelog.Term]bool{}
	for _, e := range c.Events {
		if e.Type != changelog.Name || seen[e.Term] {
			continue
		}
		seen[e.Term] = true
		if path := packageOf(e.Term); path != "" {
			modules[moduleOf(path)]++
		} else if parts := scan.Parts(e.Name); len(parts) > 2 {
			roots[dashed(parts[0])]++
		}
	}
	return modules, roots
}

// packageOf returns the path of the Go package that a term is in, or "".
func packageOf(term changelog.Term) string {
	path := term.Within
	if slash := strings.LastIndexByte(term.Name, '/'); slash >= 0 && scan.Parts(term.Name) != nil {
		path = term.Name[:slash+strings.IndexByte(term.Name[slash:], '.')]
	}
	if host, _, ok := strings.Cut(path, "/"); !ok || !strings.Contains(host, ".") {
		return ""
	}
	slash := strings.LastIndexByte(path, '/')
	folder, _, _ := strings.Cut(path[slash:], ".") // Within may be a type of the package
	return scan.PackagePath(path[:slash] + folder)
}

// moduleOf guesses a Go package's module: its host and one folder, or two on a forge.
func moduleOf(path string) string {
	parts, n := strings.Split(strings.ToLower(path), "/"), 2
	if strings.HasPrefix(parts[0], "git") {
		n++
	}
	return strings.Join(parts[:min(n, len(parts))], "/")
}

func (p packages) isNamed(name string) bool { return slices.Contains(p.names, dashed(name)) }

// vanityHost matches a host of Go modules other than a forge, where the first folder is an owner.
const vanityHost = `(?:[^g./]|g[^i/]|gi[^t/])[^/]*\.\w+/`

// pattern matches the product's import paths: tide, tide/chart, @tide/chart, tide:chart and example.org/team/tide.
func (p packages) pattern() string {
	choices := map[string]bool{}
	for _, name := range p.names {
		name = strings.ReplaceAll(regexp.QuoteMeta(name), "-", "[-_]?")
		choices[`[@_]?`+name], choices[vanityHost+name] = true, true
		if len(p.paths) == 0 { // it may be anyone's repository of that name
			choices[`git[^/]*/[^/]+/`+name] = true
		}
	}
	for _, path := range p.paths {
		choices[regexp.QuoteMeta(path)] = true
	}
	return `^(?:` + strings.Join(slices.Sorted(maps.Keys(choices)), "|") + `)(?:$|[/:]|\.v\d)`
}
