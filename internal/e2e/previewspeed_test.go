package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"changesite/internal/testkit"
	"changesite/internal/testkit/chromium"
)

// BenchmarkEditUnderServe times an edit to the corpus, from saving the file
// until an open tab shows it, in turn with a cold build.
func BenchmarkEditUnderServe(b *testing.B) {
	files := testkit.ReadTree(b, corpusDir(b))
	source := testkit.WriteTree(b, b.TempDir(), files)
	tab := chromium.Start(b)
	if err := chromedp.Do(tab, chromedp.Navigate(startPreview(b, source, ".")+"/pr/118307/")); err != nil {
		b.Fatal(err)
	}
	site := filepath.Join(b.TempDir(), "public")
	var edits, builds []float64
	for b.Loop() {
		if err := os.RemoveAll(site); err != nil {
			b.Fatal(err)
		}
		start := time.Now()
		changesite(b, "build", source, "-o", site)
		builds = append(builds, time.Since(start).Seconds())

		word := fmt.Sprintf("Zyzzyva%d.", len(edits))
		start = time.Now()
		testkit.WriteTree(b, source, withWordAdded(files, word))
		awaitText(tab, b, word)
		edits = append(edits, time.Since(start).Seconds())
	}
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	b.ReportMetric(0, "ns/op") // it would be the sum of both
	b.ReportMetric(median(edits), "s/edit")
	b.ReportMetric(median(builds), "s/build")
}

// withWordAdded returns the one file of the corpus that has the note of #118307, with a word added to it.
func withWordAdded(corpus testkit.Tree, word string) testkit.Tree {
	const name, credit = "CHANGELOG-1.27.md", " ([#118307]"
	return testkit.Tree{name: strings.Replace(corpus[name], credit, " "+word+credit, 1)}
}
