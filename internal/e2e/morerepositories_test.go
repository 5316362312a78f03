package e2e

import (
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"changesite/internal/testkit"
)

// labelledRepository is the right answer for a repository. A count that is nil is not known.
type labelledRepository struct {
	Latest   string
	Releases map[string]struct {
		Date            string
		Notes, Breaking *int
	}
	Shows, Hides    []string
	ReleasesAtLeast int `json:"releases_at_least"`
	FixesAtLeast    int `json:"fixes_at_least"`
}

// TestMoreRealRepositories compares each listed repository's site, with no config, with its labels.
func TestMoreRealRepositories(t *testing.T) {
	checkouts := os.Getenv("CHANGESITE_REPOSITORIES")
	if checkouts == "" {
		t.Skip("CHANGESITE_REPOSITORIES does not name a folder of checkouts")
	}
	var repositories map[string]labelledRepository
	data, err := os.ReadFile(testkit.Shared(t, "eval/more-repositories.json"))
	if err != nil || json.Unmarshal(data, &repositories) != nil {
		t.Fatalf("cannot read the list of repositories: %v", err)
	}
	binary(t) // it is built from this folder
	for name, want := range repositories {
		t.Run(path.Base(name), func(t *testing.T) {
			t.Chdir(filepath.Join(checkouts, path.Base(name)))
			site := findSite(t)
			want.checkTotals(t, site)
			want.checkReleases(t, site)
			want.checkText(t, site)
		})
	}
}

func (want labelledRepository) checkTotals(t *testing.T, site *foundSite) {
	if got := site.latest(); !isSameVersion(got, want.Latest) {
		t.Errorf("the latest release is %s, want %s", got, want.Latest)
	}
	if got := len(site.atRoot()); got < want.ReleasesAtLeast {
		t.Errorf("there are %d releases, want at least %d", got, want.ReleasesAtLeast)
	}
	fixes := 0
	for _, advisory := range site.Advisories {
		fixes += min(len(advisory.Fixed), 1)
	}
	if fixes < want.FixesAtLeast {
		t.Errorf("%d advisories have a fix, want at least %d", fixes, want.FixesAtLeast)
	}
}

func (want labelledRepository) checkReleases(t *testing.T, site *foundSite) {
	for spelled, release := range want.Releases {
		if got := site.release(spelled).Date; got != release.Date {
			t.Errorf("%s is dated %q, want %s", spelled, got, release.Date)
		}
		notes, breaking := site.notes(spelled), 0
		for _, note := range notes {
			if note.ActionRequired {
				breaking++
			}
		}
		if n := release.Notes; n != nil && 10*max(len(notes)-*n, *n-len(notes)) > *n {
			t.Errorf("%s has %d notes, want %d within a tenth", spelled, len(notes), *n)
		}
		if n := release.Breaking; n != nil && breaking != *n {
			t.Errorf("%s has %d breaking notes, want %d", spelled, breaking, *n)
		}
	}
}

func (want labelledRepository) checkText(t *testing.T, site *foundSite) {
	var pages strings.Builder
	for spelled := range want.Releases {
		pages.WriteString(site.text(spelled))
	}
	for _, text := range want.Shows {
		if !strings.Contains(pages.String(), strings.ToLower(text)) {
			t.Errorf("no page shows %q", text)
		}
	}
	for _, text := range want.Hides {
		if strings.Contains(pages.String(), strings.ToLower(text)) {
			t.Errorf("a page shows %q", text)
		}
	}
}
