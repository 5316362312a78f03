package assemble

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"changesite/internal/changelog"
)

func TestFormsOfOneWordAreOneComponent(t *testing.T) {
	for _, test := range []struct {
		scopes, want string // of each note; of the product
		aliases      map[string]string
	}{
		{scopes: "Scraping Scrape Scrape", want: "scrape"},
		{scopes: "configuration config configs configuration", want: "configuration"},
		{scopes: "asset assets assets deps dependency deps API APIs", want: "api assets deps"},
		{scopes: "log logging scroll scrolling scrolling", want: "log scrolling"},
		{scopes: "log logs logs logging", want: "logging logs"},
		{scopes: "template templates templating templating", want: "templating"},
		{scopes: "Themes Theming Themes", want: "themes"},
		{scopes: "http https CORS cor", want: "cor cors http https"},
		{scopes: "window windows type typing set settings", want: "set settings type typing window windows"},
		{scopes: "useQuery useQueries data/pod data/pods", want: "data-pod data-pods usequeries usequery"},
		{scopes: "step steps step,steps", want: "step steps"},
		{scopes: "`key` `key` `key` `keys` `keys` `keys`", want: "key keys"},
		{scopes: "log logging", want: "log logging", aliases: map[string]string{"logging": "logging"}},
	} {
		release := &changelog.Release{Body: &changelog.Section{}}
		for scope := range strings.FieldsSeq(test.scopes) {
			text := "**" + scope + ":** A change"
			if strings.HasPrefix(scope, "`") {
				text = scope + ": A change"
			}
			release.Notes = append(release.Notes, &changelog.Note{Text: text, Section: release.Body})
		}
		product := &changelog.Product{Releases: []*changelog.Release{release}}
		assignSIGs(product, test.aliases)
		if got := strings.Join(slices.Sorted(maps.Keys(product.SIGNames)), " "); got != test.want {
			t.Errorf("%s became %q, want %q", test.scopes, got, test.want)
		}
		for _, note := range release.Notes {
			if len(note.SIGs) == 0 || product.SIGNames[note.SIGs[0]] == "" {
				t.Errorf("%q has the components %q", note.Text, note.SIGs)
			}
		}
	}
}

func TestSpellingsOfOneNameAreOneComponent(t *testing.T) {
	for _, test := range []struct{ starts, want, forms string }{ // want has each note's components
		{"`tide-bridge`|`tide bridge`|`tidebridge`|`tide-bridge`", "tide-bridge|tide-bridge|tide-bridge|tide-bridge", "tidebridge"},
		{"`tide bridge`|`tide bridge`|`pier, tide bridge`|`pier`|`pier`", "tide-bridge|tide-bridge|pier tide-bridge|pier|pier", ""},
		{"Remote-write|Remote write|Remote write", "remote-write|remote-write|remote-write", ""},
		{"Templates|Templates|Templating", "templates|templates|templates", "templating"},
		{"For all users|For all users|For all users|`go vet`", "|||", ""},
	} {
		release := &changelog.Release{Body: &changelog.Section{}}
		for start := range strings.SplitSeq(test.starts, "|") {
			release.Notes = append(release.Notes, &changelog.Note{Text: start + ": A change", Section: release.Body})
		}
		product := &changelog.Product{Releases: []*changelog.Release{release}}
		assignSIGs(product, nil)
		var got []string
		for _, note := range release.Notes {
			got = append(got, strings.Join(note.SIGs, " "))
		}
		forms := strings.Join(slices.Sorted(maps.Keys(product.SIGForms)), " ")
		if strings.Join(got, "|") != test.want || forms != test.forms {
			t.Errorf("%s became %q with the forms %q, want %q with %q", test.starts, got, forms, test.want, test.forms)
		}
	}
}
