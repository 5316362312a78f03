package gather_test

import (
	"fmt"
	"strings"
	"testing"

	"changesite/internal/assemble"
	"changesite/internal/assemble/gather"
	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/testkit"
)

// announced builds a folder with no arguments, and describes each release that has an announcement.
func announced(t *testing.T, files map[string]string) (string, []*changelog.Product, diag.List) {
	t.Helper()
	dir := t.TempDir()
	testkit.WriteTree(t, dir, files)
	return announcedIn(t, dir)
}

func announcedIn(t *testing.T, dir string) (string, []*changelog.Product, diag.List) {
	t.Helper()
	t.Chdir(dir)
	input, problems, err := gather.Read(t.Context(), gather.Request{Offline: true, Output: "public"})
	if err != nil {
		t.Fatal(err)
	}
	products, more := assemble.Read(input.Sources, input.Config)
	if problems = append(problems, more...); problems.Err() != nil {
		t.Fatal(problems)
	}
	var found []string
	for _, product := range products {
		for _, release := range product.Releases {
			if a := release.Announcement; a != nil {
				found = append(found, fmt.Sprintf("%s: %s, %d notes", release.Version, a.Title, len(release.Notes)))
			}
		}
	}
	return strings.Join(found, "\n"), products, problems
}

const twoReleases = "# Changelog\n\n## 2.0.0 - 2026-02-01\n\n- Boards\n\n## 1.10.0 - 2026-01-01\n\nSee the blog.\n"

func TestPostsAreFoundAndMatched(t *testing.T) {
	got, products, _ := announced(t, map[string]string{
		"package.json":                         `{"name": "lantern"}`,
		"CHANGELOG.md":                         twoReleases,
		"website/blog/authors.yml":             "ada:\n  name: Ada Wick\n  url: https://ada.example\n",
		"website/blog/2026-02-02-boards.mdx":   "---\ntitle: Lantern 2.0 is out\nauthors: [ada, Bo]\n---\nimport A from 'a'\n\nPin **jobs**.\n\n- Try it\n",
		"website/blog/2026-01-01-1.10.0.md":    "# Short wicks\n\nThey last.\n\n## Breaking changes\n\n- No more oil\n",
		"website/blog/2026-01-05-other.md":     "# Candle 2.0 is out\n\nAnother project.\n",
		"website/blog/2026-03-01-next.md":      "# Lantern 3.0 is out\n\nNo source has it.\n",
		"website/blog/2026-01-01-a-draft.md":   "---\ntitle: Lantern 2.0\ndraft: true\n---\nSecret\n",
		"website/docs/zh/blog/v2-0.md":         "# Lantern 2.0\n\nA translation.\n",
		"website/docs/migration/lantern-v2.md": "# What's new in Lantern 2\n\nA guide.\n",
	})
	if want := "2.0.0: Lantern 2.0 is out, 1 notes\n1.10.0: Short wicks, 1 notes"; got != want {
		t.Fatalf("got\n%s\nwant\n%s", got, want)
	}
	releases := products[0].Releases
	a := releases[0].Announcement
	if got := fmt.Sprint(a.Authors, a.Date.Day(), a.Summary); got != "[{Ada Wick https://ada.example} {Bo }] 2Pin jobs. Try it" {
		t.Errorf("the byline is %s", got)
	}
	if len(releases) != 2 || releases[0].PostIsNotes() || !releases[1].PostIsNotes() || !releases[1].Notes[0].ActionRequired {
		t.Errorf("only the post of a release without notes should be read as its notes")
	}
}

func TestPostsAreTheNotesOfAProjectWithoutAChangelog(t *testing.T) {
	posts := map[string]string{
		"package.json":                   `{"name": "lantern-monorepo"}`,
		"content/en/news/first/index.md": "+++\ntitle = 'Lantern 1.0 released'\ndate = 2026-01-05T23:00:00-08:00\n+++\n- Lit\n- Hung\n",
		"content/en/news/second.md":      "+++\ntitle = 'Lantern 1.1 released'\ndraft = true\n+++\n- Secret\n",
	}
	for _, plugin := range []string{"", "packages/shade/CHANGELOG.md"} {
		if plugin != "" {
			posts[plugin], posts["packages/shade/package.json"] = "## 0.3.0\n\n- Tint\n", `{"name": "shade"}`
		}
		got, products, _ := announced(t, posts)
		if first := products[0]; got != "1.0: Lantern 1.0 released, 2 notes" || first.Name != "lantern" || first.Releases[0].Date.Day() != 5 {
			t.Errorf("with %q: %s is first, and the posts are %q", plugin, first.Name, got)
		}
	}
}

func TestAPageNamesItsRelease(t *testing.T) {
	got, _, problems := announced(t, map[string]string{
		"changesite.yaml":  "pages: pages\n",
		"CHANGELOG.md":     twoReleases,
		"blog/v1-10.md":    "# Version 1.10\n\nFound.\n",
		"pages/a-wicks.md": "---\ntitle: Wicks\nrelease: 1.10\n---\nStated.\n",
		"pages/b-again.md": "---\ntitle: Again\nrelease: v1.10.0\n---\nTwice.\n",
		"pages/c-later.md": "---\nrelease: 9.0.0\n---\nNot out.\n",
		"pages/d-typo.md":  "---\nrelease: soon\n---\nNo version.\n",
		"pages/e-draft.md": "---\nrelease: 2.0.0\ndraft: true\n---\nSecret.\n",
	})
	if want := "1.10.0: Wicks, 0 notes"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	var warned []string
	for _, warning := range problems.Of(diag.Warning) {
		warned = append(warned, warning.String())
	}
	if got, want := strings.Join(warned, " "), "pages/b-again.md:3 pages/c-later.md:2 pages/d-typo.md:2"; got != want {
		t.Errorf("the warnings are at %s, want %s", got, want)
	}
}

// lanternRepo returns a checkout of acme/lantern that has the files, and a tag for each of some versions.
func lanternRepo(t *testing.T, files testkit.Tree, tags ...string) string {
	t.Helper()
	repo := testkit.NewRepo(t, "lantern", files)
	repo.Git("remote", "add", "origin", "https://github.com/acme/lantern")
	for _, tag := range tags {
		repo.Git("tag", tag)
	}
	return repo.Dir
}

const postOfTwo = "# Lantern 2.0 is out\n\nBoards.\n"

func TestPostsJoinAChangelogThatGitDoesNotTrack(t *testing.T) {
	dir := lanternRepo(t, testkit.Tree{"blog/two.md": postOfTwo})
	testkit.WriteTree(t, dir, testkit.Tree{"CHANGELOG.md": twoReleases})
	if got, products, _ := announcedIn(t, dir); got != "2.0.0: Lantern 2.0 is out, 1 notes" || len(products) != 1 {
		t.Errorf("got %q in %d products", got, len(products))
	}
}

func TestPostsAreFoundBesideTheFilesThatAConfigLists(t *testing.T) {
	for sources, want := range map[string]string{
		"[CHANGELOG.md]": "2.0.0: Lantern 2.0 is out, 1 notes",
		"[packages/shade/CHANGELOG.md, CHANGELOG.md]": "2.0.0: Lantern 2.0 is out, 1 notes",
		"[packages/shade/CHANGELOG.md]":               "", // the post is not about its 2.0.0
	} {
		got, products, problems := announcedIn(t, lanternRepo(t, testkit.Tree{
			"changesite.yaml": "sources: " + sources + "\n", "website/blog/two.md": postOfTwo,
			"CHANGELOG.md": twoReleases, "packages/shade/CHANGELOG.md": "## 2.0.0\n\n- Tint\n- Fringe\n",
		}))
		if got != want || len(products) != strings.Count(sources, "CHANGELOG") || len(problems) > 0 {
			t.Errorf("%s: got %q in %d products, with %v", sources, got, len(products), problems)
		}
	}
}

func TestAPostMayCallTheFirstOfASeriesByARounderNumber(t *testing.T) {
	for day, want := range map[string]string{"2026-01-03": "1.0.1: Lantern 1.0 is out, 1 notes", "2026-03-01": ""} {
		got, _, _ := announced(t, map[string]string{
			"CHANGELOG.md":            "## 1.0.2 - 2026-03-01\n\n- Trim\n\n## 1.0.1 - 2026-01-01\n\n- Lit\n",
			"blog/" + day + "-one.md": "# Lantern 1.0 is out\n\nAt last.\n",
		})
		if got != want {
			t.Errorf("on %s: got %q, want %q", day, got, want)
		}
	}
}

func TestAnUntaggedPostIsAReleaseOnlyWhereThereIsNoChangelog(t *testing.T) {
	files := testkit.Tree{"blog/three.md": "# Lantern 3.0 is out\n\n- Lit\n", "blog/four.md": "# Lantern 4.0 Beta\n\n- Hung\n"}
	if got, _, _ := announcedIn(t, lanternRepo(t, files, "v2.0.0")); got != "3.0: Lantern 3.0 is out, 1 notes" {
		t.Errorf("without a changelog: got %q", got)
	}
	files["CHANGELOG.md"] = twoReleases
	if got, _, _ := announcedIn(t, lanternRepo(t, files, "v2.0.0")); got != "" {
		t.Errorf("with a changelog: got %q", got)
	}
}

func TestAPostsTitleAndSummary(t *testing.T) {
	const head = "# Lantern 2.0\n\n"
	for _, c := range []struct{ post, want string }{
		{head + "We tell of boards[^a].\n\n[^a]: Foot.\n", "We tell of boards."},
		{head + "<center>\n<img src=\"https://a.example/b.png\">\n</center>\n\n> Lantern is a lamp.\n\n## News\n\nBoards.\n", "Boards."},
		{head + "The full changelog is [here](https://a.example).\n\n## Pins\n\nPin jobs.\n", "Pin jobs."},
		{head + "> Only boards.\n", "Only boards."},
		{"![](https://a.example/b.png)\n\n" + head + "_2 May 2026_\n\nBoards.\n", "Boards."},
		{"---\ntitle: version-200\n---\n" + head + "Boards.\n", "Boards."},
	} {
		got, products, _ := announced(t, map[string]string{"CHANGELOG.md": twoReleases, "blog/two.md": c.post})
		if got != "2.0.0: Lantern 2.0, 1 notes" {
			t.Errorf("%q gives %q", c.post, got)
		} else if summary := products[0].Releases[0].Announcement.Summary; summary != c.want {
			t.Errorf("%q: the summary is %q, want %q", c.post, summary, c.want)
		}
	}
}

func TestPostsAreFoundInAGitSourceWithPaths(t *testing.T) {
	repo := testkit.NewRepo(t, "lantern", testkit.Tree{"CHANGELOG.md": twoReleases, "blog/two.md": postOfTwo})
	t.Setenv("CHANGESITE_CACHE", t.TempDir())
	config := "sources: [{git: '" + repo.URL() + "', paths: [CHANGELOG.md]}]"
	t.Chdir(testkit.WriteTree(t, t.TempDir(), testkit.Tree{"changesite.yaml": config}))
	input, problems, err := gather.Read(t.Context(), gather.Request{})
	if err != nil || problems.Err() != nil {
		t.Fatal(err, problems)
	}
	if products, _ := assemble.Read(input.Sources, input.Config); len(products) != 1 || products[0].Releases[0].Announcement == nil {
		t.Errorf("got %d products, want one whose latest release is announced", len(products))
	}
}
