package search

import (
	"cmp"
	"slices"
	"strings"
)

const (
	// textsPerShard is a trade-off: larger shards bring more unwanted texts with each
	// result, and smaller ones put more hashes in the manifest, which every reader downloads.
	textsPerShard = 12
	// maxTextLength is how many bytes of a text a snippet can be taken from.
	maxTextLength = 2000
	// maxReleases is how many releases a result names.
	maxReleases = 3
)

// text is what a result shows of a document.
type text struct {
	URL          string      `json:"url"`
	Product      string      `json:"product,omitempty"` // its title
	Title        string      `json:"title,omitempty"`
	Text         string      `json:"text"`
	PRs          []int       `json:"prs,omitempty"`
	Kinds        [][2]string `json:"kinds,omitempty"` // slug and label
	Marks        []string    `json:"marks,omitempty"`
	Releases     []string    `json:"releases,omitempty"`
	MoreReleases int         `json:"more,omitempty"`
	Action       bool        `json:"action,omitempty"`
}

func textShards(documents []sourced) [][]text {
	texts := make([]text, len(documents))
	for id, d := range documents {
		labels := d.corpus.Labels
		named := min(len(d.Releases), maxReleases)
		t := text{
			URL:          d.URL,
			Product:      d.corpus.Title,
			Title:        d.Title,
			Text:         shorten(d.Text),
			MoreReleases: len(d.Releases) - named,
			Marks:        d.Marks,
			Action:       d.ActionRequired,
		}
		for _, name := range d.Releases[:named] {
			t.Releases = append(t.Releases, cmp.Or(labels["release"][name], name))
		}
		if !d.Prose {
			t.PRs = d.PRs
		}
		for _, slug := range d.Kinds {
			t.Kinds = append(t.Kinds, [2]string{slug, cmp.Or(labels["kind"][slug], slug)})
		}
		texts[id] = t
	}
	return slices.Collect(slices.Chunk(texts, textsPerShard))
}

func shorten(s string) string {
	if len(s) <= maxTextLength {
		return s
	}
	return strings.ToValidUTF8(s[:maxTextLength], "") + "…"
}
