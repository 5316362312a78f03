package build_test

import (
	"strings"
	"sync"
	"testing"

	"changesite/internal/build"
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
	const guide = "https://github.com/acme/lantern/blob/HEAD/docs/move.md"
	for path, inOrder := range map[string][]string{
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
	} {
		rest := files[path]
		for _, want := range inOrder {
			var found bool
			if _, rest, found = strings.Cut(rest, want); !found {
				t.Errorf("%s lacks %q at its place:\n%s", path, want, files[path])
				break
			}
		}
	}
	for path, text := range files {
		if strings.Contains(text, "A secret") || path == "guide/index.html" && strings.Contains(text, "embed.js") {
			t.Errorf("%s has what should be hidden", path)
		}
	}
}
