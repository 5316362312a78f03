package browser

import (
	"reflect"
	"slices"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/site/search"
)

func TestEachSectionOfAPageIsADocument(t *testing.T) {
	got := PageDocuments("guide/", "Guide", `<h1 id="guide">Guide</h1><p>Read <em>all</em>, &lt;now&gt;.</p>
		<h2 id="flags">The <code>run</code> flags</h2><ul><li>Drop <code>--old</code></li><li>Restart</li></ul><pre><code>run --new</code></pre>`)
	want := []search.Document{
		{URL: "guide/", Title: "Guide", Text: "Read all, <now>.", Prose: true, Featured: true},
		{URL: "guide/#flags", Title: "Guide › The run flags", Text: "Drop `--old` Restart run --new", Prose: true, Featured: true},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAnImportantAdvisoryIsFoundAsHigh(t *testing.T) {
	var doc search.Document
	if addAdvisory(&doc, &changelog.Advisory{Severity: "Important"}, changelog.Fixes); !slices.Contains(doc.Security, "high") {
		t.Errorf("got %q", doc.Security)
	}
}
