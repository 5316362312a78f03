package site

import (
	"encoding/json"
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"changesite/internal/export"
	"changesite/internal/links/manifest"
	"changesite/internal/testkit"
	"changesite/internal/testkit/fixture"
)

func (site files) shards() []string {
	var shards []string
	for name, text := range site {
		if strings.HasPrefix(name, "api/embed/") && name != "api/embed/index.json" {
			shards = append(shards, text)
		}
	}
	return shards
}

func (site files) embedEntries(t *testing.T) map[string]embedEntry {
	t.Helper()
	entries := map[string]embedEntry{}
	for _, shard := range site.shards() {
		if err := json.Unmarshal([]byte(shard), &entries); err != nil {
			t.Fatal(err)
		}
	}
	return entries
}

func TestLatestIsNeverADraft(t *testing.T) {
	site := build(t, "# Unreleased\n- F\n# 3.0.0 - Unreleased\n- E\n# 2.1.0-rc.1\n- D\n# 2.0.2 - Unreleased\n- C\n# 2.0.1 [YANKED]\n- B\n# 2.0.0\n- A\n")
	for page, want := range map[string]string{
		"releases/latest/": "0;url=../../releases/2.0.0/", "series/2.0/latest/": "0;url=../../../releases/2.0.0/",
		"series/2.1/latest/": "0;url=../../../releases/2.1.0-rc.1/", "series/3.0/latest/": "",
	} {
		if got := parse(t, site[page+"index.html"]).Find("[http-equiv=refresh]").AttrOr("content", ""); got != want {
			t.Errorf("%s has %q, want %q", page, got, want)
		}
	}
	if got := site.embedEntries(t)["releases-latest"].Release.Title; got != "2.0.0" {
		t.Errorf("the embed has %s", got)
	}
	for text, want := range map[string]string{"# 3.0.0 - Unreleased\n- B\n# 2.0.0\n- A\n": "release: 2.0.0", "# 1.0.0-rc.1\n- A\n": "pre-release: 1.0.0-rc.1", "# Unreleased\n- A\n": "release: none"} {
		if badge := build(t, text)["badge/latest.svg"]; !strings.Contains(badge, "<title>"+want+"</title>") {
			t.Errorf("want %s in %s", want, badge)
		}
	}
}

func TestAReleasesEmbedWarnsOfKnownSecurityIssues(t *testing.T) {
	entries := build(t, "# 1.0.1\n- Fixed CVE-2099-0001.\n# 1.0.0\n- First\n").embedEntries(t)
	for key, want := range map[string]string{"releases-1.0.0": "1 known security issue", "releases-latest": "1 security fix"} {
		if got := strings.Join(entries[key].Labels, ", "); got != want {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
}

func TestABadgesTextStaysText(t *testing.T) {
	const value = `"/><script>&`
	var svg struct {
		Label string   `xml:"aria-label,attr"`
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(export.Badge{Label: "a", Value: value}.SVG(), &svg); err != nil || svg.Label != "a: "+value || !slices.Equal(svg.Texts, []string{"a", value}) {
		t.Errorf("got %+v, %v", svg, err)
	}
}

func TestSinceSaysNoMoreThanTheNotesDo(t *testing.T) {
	entries := build(t, "# Unreleased\n- A plan (#9)\n"+
		"# 3.0.0-rc.1 - 2025-06-01\n- A trial (#8)\n"+
		"# 2.1.0 - 2025-05-01\n- Removed the `--fast` flag. (#6)\n- Added the `--old` flag to one more command. (#7)\n- Revert #3 (#10)\n"+
		"# 2.0.0 - 2025-03-01\n- Stop a leak of handles (#2)\n- Use one big lock (#3)\n- Deprecated the `--fast` flag. (#4)\n- `--old` is quicker. (#5)\n"+
		"# 1.0.1 - 2025-04-01\n- Stop a leak of handles (#2)\n"+
		"# 1.0.0 - 2025-01-01\n- Added the `--fast` flag. (#1)\n- `--old` takes a path. (#11)\n").embedEntries(t)
	for key, want := range map[string]string{
		"pr-1": "since 1.0.0", "pr-2": "since 2.0.0, also in 1.0.1", "pr-3": "since 2.0.0, reverted in 2.1.0",
		"pr-8": "only in pre-release 3.0.0-rc.1", "pr-9": "not released yet",
		"term-fast": "since 1.0.0, removed in 2.1.0", "term-old": "first mentioned in 1.0.0, added in 2.1.0",
	} {
		if got := entries[key].Since; got != want {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
}

func TestEmbedsFollowANoteButNeverAGuess(t *testing.T) {
	previous, err := manifest.Parse("site", []byte(build(t, "# Unreleased\n- Moves on (#1)\n- Goes away (#2)\n- Add a dark mode to every page.\n# v1.0.0\n- Stays (#3)\n")[manifest.FileName]))
	if err != nil {
		t.Fatal(err)
	}
	now := fixture.Product(t, "# 1.1.0\n- Moves on (#1)\n- Added a dark mode to every page.\n# 1.0.0\n- Stays (#3)\n")
	var moves []string
	for _, entry := range render(t, inputOf(t, now, options{Previous: *previous})).embedEntries(t) {
		for release, note := range entry.Notes {
			if note.Moved != "" {
				moves = append(moves, release+" "+note.Moved)
			}
		}
	}
	if slices.Sort(moves); !slices.Equal(moves, []string{"Unreleased ../../releases/1.1.0/#pr-1", "v1.0.0 ../../releases/1.0.0/#pr-3"}) {
		t.Errorf("got %q", moves)
	}
}

func gzipped(text string) int { return len(testkit.Gzip([]byte(text))) }

func TestAnyThreeEmbedsOfKubernetesAreLight(t *testing.T) {
	site := render(t, inputOf(t, fixture.Corpus(t), options{}))
	var sizes []int
	for _, shard := range site.shards() {
		sizes = append(sizes, gzipped(shard))
	}
	slices.Sort(sizes)
	n, script := len(sizes), gzipped(site["embed.js"])
	worst := script + gzipped(site["api/embed/index.json"]) + sizes[n-1] + sizes[n-2] + sizes[n-3]
	t.Logf("the script is %d bytes; of %d shards, the median is %d; the three largest make %d in all", script, n, sizes[n/2], worst)
	if worst > 20_000 {
		t.Errorf("three embeds may load %d bytes", worst)
	}
}
