package export

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"changesite/internal/links/urls"
)

func TestSitemapIsSplitAtTheLimit(t *testing.T) {
	var got []string
	for _, file := range Sitemap(&urls.Site{}, slices.Repeat([]string{"a/"}, maxSitemapURLs+1)) {
		var out bytes.Buffer
		if err := file.Make(&out); err != nil {
			t.Fatal(err)
		}
		got = append(got, fmt.Sprint(file.Path, " ", strings.Count(out.String(), "<sitemap>"), strings.Count(out.String(), "<url>")))
	}
	if want := []string{"sitemap-1.xml 0 50000", "sitemap-2.xml 0 1", "sitemap.xml 2 0"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
