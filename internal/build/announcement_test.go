package build_test

import (
	"strings"
	"sync"
	"testing"

	"changesite/internal/build"
	"changesite/internal/diag"
	"changesite/internal/testkit"
)

const onePixel = "GIF89a\x01\x00\x01\x00\x00\x00\x00;"

func TestAnAnnouncementAndAnIntroductionReachEveryOutput(t *testing.T) {
	t.Chdir(testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"changesite.yaml": "pages: pages\nbase_url: https://example.org/notes/\nrepository: https://github.com/acme/lantern\n",
		"CHANGELOG.md": "## 2.0.1 - 2026-03-01\n\n- Mend a pin (#9)\n\n## 2.0.0 - 2026-02-01\n\nBack up, and follow [the guide](docs/move.md).\n\n" +
			"### Features\n\n- Boards hold jobs (#7)\n\n## 1.0.0 - 2026-01-01\n\n- Lit\n",
		"pages/boards.md": "---\ntitle: Boards <are> here\nrelease: v2.0\nauthor: Ada\nimage: b.gif\n---\n" +
			"Pin your jobs, as [below](#features) and in the [guide](guide.md).\n\n## Features\n\n:::tip\nDrag them.\n:::\n",
		"pages/b.gif":    onePixel,
		"pages/draft.md": "---\ndraft: true\n---\nA secret.\n",
		"pages/guide.md": "# Guide\n\n<script src=\"https://example.org/notes/embed.js\" async></script>\n" +
			"<changesite-entry><a href=\"https://example.org/notes/releases/2.0.0/#pr-7\">it</a></changesite-entry>\n\n" +
			"Pins <changesite-since><a href=\"/pr/9/\">x</a></changesite-since> and `<changesite-new>`.\n",
	}))
	files := builtFiles(t)
	const guide = "https://github.com/acme/lantern/blob/HEAD/docs/move.md"
	checkInOrder(t, files, map[string][]string{
		"releases/2.0.0/index.html": {
			"Boards <are> here (", "https://example.org/notes/assets/images/", "<h1>", "Ada", "b.gif", `"#features-1"`, "../../guide/",
			"alert-tip", "Back up", "Boards hold jobs",
		},
		"boards/index.html":       {"location.replace", "releases/2.0.0/"},
		"index.html":              {"Boards <are> here", "Pin your jobs", "Mend a pin", "Back up"},
		"feed.xml":                {"<title>Boards <are> here", "<summary>Pin your jobs", guide, "Boards hold jobs"},
		"api/releases/2.0.0.json": {`"intro":"Back up, and follow [the guide](` + guide, `"announcement":{"title":"Boards`, "notes/guide/"},
		"compare/data/2.0.json":   {`"intros"`, "Back up", guide},
		"guide/index.html":        {"embedded", "Boards hold jobs", "since 2.0.0", "since 2.0.1", "<code><changesite-new>"},
	})
	for path, text := range files {
		if strings.Contains(text, "A secret") || path == "guide/index.html" && strings.Contains(text, "embed.js") {
			t.Errorf("%s has what should be hidden", path)
		}
	}
}

// builtFiles builds the working folder, and fails at any warning.
func builtFiles(t *testing.T) map[string]string {
	t.Helper()
	var lock sync.Mutex
	files := map[string]string{}
	b := build.Build{Options: build.Options{Offline: true, Strict: true}}
	if err := b.Make(t.Context(), func(path string, data []byte) error {
		lock.Lock()
		defer lock.Unlock()
		files[path] = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&#34;", `"`).Replace(string(data))
		return nil
	}); err != nil {
		t.Fatal(err, b.Problems)
	}
	return files
}

func checkInOrder(t *testing.T, files map[string]string, wanted map[string][]string) {
	t.Helper()
	for path, inOrder := range wanted {
		rest := files[path]
		for _, want := range inOrder {
			var found bool
			if _, rest, found = strings.Cut(rest, want); !found {
				t.Errorf("%s lacks %q at its place:\n%s", path, want, files[path])
				break
			}
		}
	}
}

func TestPagesReachTheRestOfTheirRepository(t *testing.T) {
	const text = "![A dial](../docs/dial.gif)\n\nSee [the steps](../docs/move.md#first).\n"
	t.Chdir(testkit.NewRepo(t, "lantern", testkit.Tree{
		"changesite.yaml": "pages: pages\nrepository: https://github.com/acme/lantern\nsources: [CHANGELOG.md, shade/CHANGELOG.md]\n",
		"CHANGELOG.md":    "## 2.0.0\n\n- Dials\n", "shade/CHANGELOG.md": "## 0.3.0\n\n- Tint\n",
		"docs/dial.gif": onePixel, "docs/move.md": "# Move\n",
		"pages/dials.md": "---\nrelease: 2.0.0\n---\n" + text,
		"pages/guide.md": text + "\n<changesite-new><a href=\"/shade/releases/latest/\">New</a></changesite-new>\n",
	}).Dir)
	const steps = "https://github.com/acme/lantern/blob/main/docs/move.md#first"
	checkInOrder(t, builtFiles(t), map[string][]string{
		"releases/2.0.0/index.html": {"<main", "assets/images/", "dial.gif", steps},
		"api/releases/2.0.0.json":   {"/raw/main/docs/dial.gif", steps},
		"guide/index.html":          {"<main", "assets/images/", "dial.gif", steps, "<small>shade</small> 0.3.0"},
	})
}

func TestDetailsFoldProseAndNeverNotes(t *testing.T) {
	t.Chdir(testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"CHANGELOG.md": "## 2.0.0\n\n- Dials\n\n<details>\n  <summary>Timings</summary>\n\n```\n3 ms\n```\n</details>\nAfter.\n\n" +
			"## 1.0.0\n\n<details><summary>All of it</summary>\n\n- Lit\n\n</details>\n\nThanks.\n",
		"blog/two.md": "# Lantern 2.0\n\nDials.\n\n::: details Why\n- They turn\n:::\n",
	}))
	files := builtFiles(t)
	checkInOrder(t, files, map[string][]string{
		"releases/2.0.0/index.html": {
			"<details><summary>Why</summary>", "They turn", "</details>", "<details><summary>Timings</summary>", "3 ms", "</details><p>After.",
		},
	})
	if page := files["releases/1.0.0/index.html"]; strings.Contains(page, "details>") || !strings.Contains(page, "Lit") {
		t.Errorf("a fold around notes should leave no tag:\n%s", page)
	}
}

func TestAPageCannotShowAPrivateFile(t *testing.T) {
	t.Chdir(testkit.NewRepo(t, "lantern", testkit.Tree{
		"changesite.yaml": "pages: pages\n", "CHANGELOG.md": "## 2.0.0\n\n- Dials\n", ".gitignore": "own\n",
		".secret.gif": onePixel, "pages/guide.md": "![](../.secret.gif) ![](../own/secret.gif)\n",
	}).Dir)
	testkit.WriteTree(t, ".", testkit.Tree{"own/secret.gif": onePixel})
	b := build.Build{Options: build.Options{Offline: true}}
	if err := b.Make(t.Context(), func(path string, _ []byte) error {
		if strings.Contains(path, "secret") {
			t.Errorf("%s is published", path)
		}
		return nil
	}); err != nil || len(b.Problems.Of(diag.Warning)) != 2 {
		t.Errorf("got %v and %v, want two warnings", err, b.Problems)
	}
}
