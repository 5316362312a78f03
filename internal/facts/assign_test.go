package facts

import (
	"fmt"
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/diag"
)

// records makes an advisory of each text, such as "npm:lamp + npm:wick", which names its packages.
func records(texts ...string) (set Set) {
	for i, text := range texts {
		for name := range strings.SplitSeq(text, " + ") {
			ecosystem, name, _ := strings.Cut(name, ":")
			set.Advisories = append(set.Advisories, Advisory{Fact: Fact{Package: changelog.Package{Ecosystem: ecosystem, Name: name}}, ID: fmt.Sprint(i)})
		}
	}
	return set
}

// table makes a term for each component.
func table(components ...string) (set Set) {
	for _, name := range components {
		set.Terms = append(set.Terms, Term{Fact: Fact{Package: changelog.Package{Name: name}}})
	}
	return set
}

func called(names ...string) (products []*changelog.Product) {
	for _, name := range names {
		products = append(products, &changelog.Product{Name: changelog.Slug(name), Title: name})
	}
	return products
}

func TestAssign(t *testing.T) {
	nameless := []*changelog.Product{{Name: "changelog"}}
	inRepository := []*changelog.Product{{Name: "changelog", Repository: changelog.NewRepository("https://github.com/acme/node-lamp", "")}}
	published := called("Lamp")
	published[0].Package.Name = "lamp-lib"
	onNPM := called("Lamp")
	onNPM[0].Package = changelog.Package{Ecosystem: "npm", Name: "lamp"}
	suite := called("Lamp", "Lamp-oil")
	suite[0].Whole = true
	tests := []struct {
		name     string
		products []*changelog.Product
		entry    Entry
		want     string // each product's packages, and then any error or warning
	}{
		{"the product's name", called("Lamp"), Entry{Set: records("PyPI:lamp")}, "lamp: lamp"},
		{"a module path", called("Lamp"), Entry{Set: records("Go:github.com/acme/lamp/v2")}, "lamp: github.com/acme/lamp/v2"},
		{"Maven coordinates", called("Lamp"), Entry{Set: records("Maven:org.acme:lamp")}, "lamp: org.acme:lamp"},
		{"the repository's name", inRepository, Entry{Set: records("npm:lamp")}, "changelog: lamp"},
		{"the manifest's name", published, Entry{Set: records("PyPI:Lamp_Lib")}, "lamp: Lamp_Lib"},
		{"a script's suffix", called("Lamp"), Entry{Set: table("lampjs", "wick")}, "lamp: lampjs"},
		{"a numeronym", called("Lantern"), Entry{Set: table("l5n", "wick")}, "lantern: l5n"},
		{"a format without packages", called("Lamp"), Entry{Set: table("")}, "lamp: "},
		{"a lone package for a lone file", nameless, Entry{Set: records("npm:wick")}, "changelog: wick"},
		{"a record that also names another", called("Lamp"), Entry{Set: records("npm:lamp + npm:wick")}, "lamp: lamp"},
		{"listed", called("Lamp"), Entry{Set: records("npm:lamp", "npm:wick", "npm:oil"), Packages: []string{"wick"}}, "lamp: wick"},
		{
			"a pattern", called("Lamp"), Entry{Set: records("npm:@lamp/a", "npm:@lamp/b", "npm:oil"), Packages: []string{"@lamp/*"}},
			"lamp: @lamp/a, @lamp/b",
		},
		{"an ecosystem", called("Lamp"), Entry{Set: records("npm:lamp", "PyPI:Lamp"), Packages: []string{"pypi/lamp"}}, "lamp: Lamp"},
		{"each to its product", called("Lamp", "Wick"), Entry{Set: records("npm:wick", "npm:lamp")}, "lamp: lamp; wick: wick"},
		{"a named product", called("Lamp", "Wick"), Entry{Set: table(""), Product: "Wick"}, "wick: "},

		{"only another package", called("Lamp"), Entry{Set: records("npm:lamp-shade")}, "it is unclear whether the package lamp-shade is this product"},
		{
			"a record that may be the product's", called("Lamp"), Entry{Set: records("npm:lamp", "npm:wick")},
			"it is unclear which of these packages are meant: lamp, wick",
		},
		{
			"the likely ones first", called("Lamp"), Entry{Set: records("npm:arc", "npm:gas-lamp", "npm:lamp")},
			"it is unclear which of these packages are meant: lamp, gas-lamp, arc",
		},
		{"a namesake on another registry", onNPM, Entry{Set: records("PyPI:lamp")}, "the facts are about PyPI/lamp, but this product is published on npm"},
		{"the same, confirmed", onNPM, Entry{Set: records("PyPI:lamp"), Packages: []string{"lamp"}}, "lamp: lamp"},
		{
			"a pattern that is wider than the products", suite, Entry{Set: records("npm:lamp", "npm:lamp-post"), Packages: []string{"lamp*"}},
			"a pattern matches the package lamp-post, but no product has that name",
		},
		{"the same, by name", suite, Entry{Set: records("npm:lamp-post"), Packages: []string{"lamp-post"}}, "lamp: lamp-post"},
		{"no name to go by", nameless, Entry{Set: table("oil", "wick")}, "it is unclear which of these packages are meant: oil, wick"},
		{
			"one name in two ecosystems", called("Lamp"), Entry{Set: records("npm:lamp", "PyPI:lamp"), Packages: []string{"lamp"}},
			"it is unclear which package is meant: PyPI/lamp or npm/lamp",
		},
		{"no product to go by", called("Lamp", "Wick"), Entry{Set: table("")}, "it is unclear which product these facts are about"},
		{"an unknown product", called("Lamp"), Entry{Set: table(""), Product: "oil"}, `there is no product "oil"`},
		{
			"a slip", called("Lamp"), Entry{Set: records("npm:lamp", "npm:shade"), Packages: []string{"lamp", "shaed"}},
			`there are no facts about the package "shaed"`,
		},
		{
			"a package with no record yet", called("Lamp"), Entry{Set: records("npm:lamp"), Packages: []string{"lamp", "wick"}},
			`lamp: lamp; there are no facts about the package "wick"`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			assigned := Assign([]Entry{test.entry}, test.products, "")
			var got []string
			for _, product := range test.products {
				if set := assigned.Of[product]; set.Len() > 0 {
					got = append(got, product.Name+": "+list(set.packages()))
				}
			}
			for _, problem := range assigned.Problems {
				got = append(got, problem.Message)
			}
			if got := strings.Join(got, "; "); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestPackagesThatAreLeftOutAreNamed(t *testing.T) {
	left := Assign([]Entry{{Set: table("lamp", "oil", "wick")}}, called("Lamp"), "").LeftOut.Of(diag.Notice)
	if len(left) != 1 || !strings.HasSuffix(left[0].Message, ": oil, wick") {
		t.Errorf("got %v", left)
	}
}
