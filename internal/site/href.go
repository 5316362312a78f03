package site

import (
	"bytes"
	"crypto/rand"
	"strings"

	"changesite/internal/text/markdown"
)

// rootMark is a placeholder for the relative path from a page to the site's root. Fragments are rendered once with
// it, and each page puts in its own "../../". It is random so that no changelog can hold it, and it never reaches
// the output.
var rootMark = "/~" + rand.Text()[:10] + "/"

// href returns a link to a URL of the site that works from any page.
func href(url string) string { return rootMark + url }

// ownersLink takes an address without a host as a path from the site's root.
func ownersLink(address string) string {
	if markdown.Scheme(address) != "" || strings.HasPrefix(address, "//") {
		return address
	}
	return href(strings.TrimPrefix(address, "/"))
}

// relocate appends html to out, with way in the place of each mark for the root.
func relocate(out *bytes.Buffer, html []byte, way string) {
	out.Grow(len(html))
	moved, done := out.AvailableBuffer(), 0
	for from := 1; from < len(html); from++ {
		tilde := bytes.IndexByte(html[from:], '~') // the rarest of the mark's characters
		if tilde < 0 {
			break
		}
		from += tilde
		if start, end := from-1, from-1+len(rootMark); end <= len(html) && string(html[start:end]) == rootMark {
			moved, done, from = append(append(moved, html[done:start]...), way...), end, end
		}
	}
	out.Write(append(moved, html[done:]...))
}
