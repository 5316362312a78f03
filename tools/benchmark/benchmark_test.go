package main

import (
	"strings"
	"testing"

	"changesite/internal/testkit"
)

func TestMultiply(t *testing.T) {
	const text = "# v1.2.0-rc.1\n\n- Use Go 1.21 &#39; ([#34](https://example.com/a/b/pull/34))\n\n1.1.0\n-----\n"
	const raised = "# v101.2.0-rc.1\n\n- Use Go 1.21 &#39; ([#1000034](https://example.com/a/b/pull/1000034))\n\n101.1.0\n-----\n"
	from, to := testkit.WriteTree(t, t.TempDir(), testkit.Tree{"CHANGELOG-1.2.md": text, "NEWS.md": text}), t.TempDir()
	if err := multiply([]string{from}, to, 2); err != nil {
		t.Fatal(err)
	}
	testkit.RequireTree(t, to, testkit.Tree{
		"CHANGELOG-1.2.md": text, "CHANGELOG-101.2.md": raised, "NEWS.md": text, "NEWS-100.md": raised,
	})
}

func TestHugoProjectHasEveryNoteAndIndexesEachChangeOnce(t *testing.T) {
	dir := t.TempDir()
	err := writeHugoProject(dir, export{
		Releases: []release{{"v1.1.0", "releases/v1.1.0/"}, {"v1.0.1", "releases/v1.0.1/"}},
		Changes: []change{{Text: "Fix it", Kinds: []string{"bug"}, SIGs: []string{"node"}, Notes: []note{
			{Release: "v1.1.0", Text: "Fix it", URL: "releases/v1.1.0/#pr-1", PRs: []int{1}},
			{Release: "v1.0.1", Text: "Fix {{< it", URL: "releases/v1.0.1/#pr-2", PRs: []int{2}},
		}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	files := testkit.ReadTree(t, dir)
	for name, want := range map[string]string{
		"hugo.toml":                  "[taxonomies]",
		"content/releases/v1.1.0.md": "## bug\n\n- [#1](/pr/1/) Fix it",
		"content/releases/v1.0.1.md": "- [#2](/pr/2/) Fix { {< it",
		"content/pr/1.md":            `"sigs":["node"],"params":{"indexed":true}}`,
		"content/pr/2.md":            `{"title":"#2 Fix it"}`,
	} {
		if !strings.Contains(files[name], want) {
			t.Errorf("%s holds %q, want %q in it", name, files[name], want)
		}
	}
}

func TestSequenceAddsTimesAndTakesThePeak(t *testing.T) {
	const mib = 1 << 20
	run := func(seconds float64, peak int64) cost { return cost{Seconds: seconds, PeakBytes: peak * mib} }
	both := inSequence("both",
		&job{costs: []cost{run(1, 10), run(9, 50), run(2, 10), run(3, 10)}},
		&job{costs: []cost{run(1, 20), run(1, 20), run(1, 30), run(1, 20)}})
	if both.seconds() != 3.5 || both.mebibytes() != 25 {
		t.Errorf("got medians of %v s and %v MiB", both.seconds(), both.mebibytes())
	}
}
