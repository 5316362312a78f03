package e2e

import (
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"changesite/internal/changelog/version"
	"changesite/internal/testkit"
)

// rawMarkup matches what RST, MyST, AsciiDoc, RDoc or Markdown leaves behind when it is not read.
var rawMarkup = regexp.MustCompile(`(?m):[a-z]+:` + "`" + `|\{[a-z]+\}` + "`|``|[`´]_|" + `^\s*\.\. [\w-]+::|:::|\]\(http|https?://\S+\[\w|\}\[http|\*\*\w|</?(?:tt|code|a)[ >]`)

// TestRealRepositories builds each listed repository from its top, with no config.
func TestRealRepositories(t *testing.T) {
	checkouts := os.Getenv("CHANGESITE_REPOSITORIES")
	if checkouts == "" {
		t.Skip("CHANGESITE_REPOSITORIES does not name a folder of checkouts")
	}
	var repositories map[string]struct{ Versions []string }
	data, err := os.ReadFile(testkit.Shared(t, "eval/repositories.json"))
	if err != nil || json.Unmarshal(data, &repositories) != nil {
		t.Fatalf("cannot read the list of repositories: %v", err)
	}
	program := binary(t)
	for name, want := range repositories {
		t.Run(path.Base(name), func(t *testing.T) {
			site := t.TempDir()
			t.Chdir(filepath.Join(checkouts, path.Base(name)))
			if _, err := runProgram(program, "build", "-o", site); err != nil {
				t.Fatal(err)
			}
			folders, _ := os.ReadDir(filepath.Join(site, "releases"))
			pages := map[string]string{}
			for _, folder := range folders {
				if v, ok := version.Parse(folder.Name()); ok {
					pages[v.Key()] = filepath.Join(site, "releases", folder.Name(), "index.html")
				}
			}
			for _, spelled := range want.Versions {
				v, _ := version.Parse(spelled)
				if fault := faultOfRelease(pages[v.Key()]); fault != "" {
					t.Errorf("%s %s", spelled, fault)
				}
			}
		})
	}
}

func faultOfRelease(file string) string {
	html, err := os.Open(file)
	if err != nil {
		return "is not at the site's root"
	}
	defer html.Close()
	page, err := goquery.NewDocumentFromReader(html)
	if err != nil {
		return err.Error()
	}
	body := page.Find(".release-intro, .release-body")
	body.Find("form, nav, .notice, pre").Remove()
	body.Find("code").SetText("`code´") // two in a row must not read as a double backtick
	switch raw := rawMarkup.FindStringIndex(body.Text()); {
	case page.Find(".release-head time").Length() == 0:
		return "has no date"
	case strings.TrimSpace(body.Text()) == "":
		return "is empty"
	case raw != nil:
		return "shows markup: " + body.Text()[max(raw[0]-40, 0):raw[1]]
	}
	return ""
}
