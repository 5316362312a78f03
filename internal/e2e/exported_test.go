package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"changesite/internal/changelog/version"
)

// foundSite is what the program makes of the project in the working folder, with no config.
type foundSite struct {
	t          *testing.T
	dir        string // of the built site, once a test has asked for a page
	Releases   []foundRelease
	Changes    []foundChange
	Advisories []struct {
		ID    string
		Fixed []string
	}
}

type foundRelease struct {
	Version, Date, URL, Product string
	Prerelease, Draft           bool
}

type foundChange struct {
	Kinds, SIGs, Authors []string
	ActionRequired       bool `json:"action_required"`
	Effects              []struct{ Name, Effect, Replacement string }
	Notes                []struct {
		Text, URL string
		PRs       []int
		Line      int
	}
}

// foundNote is a note, with what is known of its change.
type foundNote struct {
	foundChange
	Text string
	PRs  []int
	line int
}

func findSite(t *testing.T) *foundSite {
	t.Helper()
	s := &foundSite{t: t}
	if err := json.Unmarshal(changesite(t, "export", "--offline"), s); err != nil {
		t.Fatal(err)
	}
	return s
}

// atRoot returns the releases of the product at the site's root.
func (s *foundSite) atRoot() []foundRelease {
	return slices.DeleteFunc(slices.Clone(s.Releases), func(r foundRelease) bool { return !strings.HasPrefix(r.URL, "releases/") })
}

// release returns a release of the root product, in any spelling.
func (s *foundSite) release(spelled string) foundRelease {
	s.t.Helper()
	for _, r := range s.atRoot() {
		if isSameVersion(r.Version, spelled) {
			return r
		}
	}
	s.t.Fatalf("%s is not at the site's root", spelled)
	return foundRelease{}
}

func isSameVersion(a, b string) bool {
	x, _ := version.Parse(a)
	y, ok := version.Parse(b)
	return ok && x.Key() == y.Key()
}

// latest returns the root product's highest final version that is out.
func (s *foundSite) latest() string {
	for _, r := range s.atRoot() {
		if !r.Draft && !r.Prerelease && r.Version != "Unreleased" {
			return r.Version
		}
	}
	return ""
}

// notes returns those of a release of the root product, in the order of their lines.
func (s *foundSite) notes(spelled string) (notes []foundNote) {
	s.t.Helper()
	page := s.release(spelled).URL
	for _, change := range s.Changes {
		for _, note := range change.Notes {
			if strings.HasPrefix(note.URL, page+"#") {
				notes = append(notes, foundNote{change, note.Text, note.PRs, note.Line})
			}
		}
	}
	slices.SortStableFunc(notes, func(a, b foundNote) int { return a.line - b.line })
	return notes
}

// page returns the page at a path in the site, such as "" or "releases/1.0/".
func (s *foundSite) page(url string) *goquery.Document {
	s.t.Helper()
	if s.dir == "" {
		s.dir = s.t.TempDir()
		changesite(s.t, "build", "--offline", "-o", s.dir)
	}
	html, err := os.Open(filepath.Join(s.dir, url, "index.html"))
	if err != nil {
		s.t.Fatal(err)
	}
	defer html.Close()
	page, err := goquery.NewDocumentFromReader(html)
	if err != nil {
		s.t.Fatal(err)
	}
	page.Find("script, style").Remove()
	return page
}

// text returns the words on a release's page, in lower case and with single spaces.
func (s *foundSite) text(spelled string) string {
	s.t.Helper()
	return strings.ToLower(strings.Join(strings.Fields(s.page(s.release(spelled).URL).Text()), " "))
}
