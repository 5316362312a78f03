// Package search turns documents into the static JSON index that the modules
// in assets/js/search query in the browser. docs/search.md gives the format.
package search

import "slices"

// Document is one possible result: a change, or a piece of prose.
type Document struct {
	URL      string   // relative to the site's root
	Title    string   // the heading of prose
	Text     string   // plain text, with code spans in backticks
	Wordings []string // other wordings, which are found but not shown

	PRs     []int // the original first
	Authors []string
	CVEs    []string // and GHSAs

	SIGs, Kinds, Areas, Documentation []string // slugs
	Effects, Security                 []string // see [effects] and [security]

	Releases       []string // every release that lists it, newest first
	ActionRequired bool
	Prose          bool // a theme, known issue or advisory rather than a change
}

// Page is a page that comes first when a query is exactly its name.
type Page struct{ Name, URL string }

// Corpus is all that one index covers.
type Corpus struct {
	// Documents come newest first, in an order that does not depend on their
	// wording, so that an edit to one leaves the others' numbers alone.
	Documents []Document
	// Releases come newest first and are named by their versions.
	Releases      []Page
	CVEs, Authors []Page
	// Labels maps "sig", "kind", "area", "documentation" and "release" to the
	// display name of each value. A value with no label is shown as it is.
	Labels   map[string]map[string]string
	SIGLabel string // "SIG" or "Component"
	// Repositories, such as "owner/name", tell a pasted link to one of the
	// product's PRs from a link to another project's. There may be none.
	Repositories []string
}

// File is one file of an index. Name is a slash-separated relative path.
type File struct {
	Name string
	Data []byte
}

// ManifestName is the only file of an index whose name holds no hash.
const ManifestName = "manifest.json"

// format changes whenever scripts from before could misread an index.
const format = 2

// manifest holds all that depends on the corpus as a whole, so that an edit
// to one document changes only the shards that mention it. Each list of
// hashes is one string, because every hash is hashLength long.
type manifest struct {
	Format        int      `json:"format"`
	Repositories  []string `json:"repositories,omitempty"`
	Documents     int      `json:"documents"`
	AverageLength int      `json:"averageLength"`
	Prose         string   `json:"prose"`
	Bounds        []string `json:"bounds"`
	Terms         string   `json:"terms"`
	Spellings     string   `json:"spellings"`
	Handles       string   `json:"handles"`
	TextsPerShard int      `json:"textsPerShard"`
	Texts         string   `json:"texts"`
	Filters       string   `json:"filters"`
}

// Build returns the files of the index. Equal corpora give equal bytes.
func Build(corpus Corpus) []File {
	// Documents are numbered from the oldest, so that a new release adds to
	// the end of the index and leaves the earlier texts as they were.
	documents := make([]*Document, 0, len(corpus.Documents))
	for i := range slices.Backward(corpus.Documents) {
		documents = append(documents, &corpus.Documents[i])
	}

	dictionary := newDictionary(len(documents))
	var prose documentList
	for id := range documents {
		dictionary.addDocument(id, documents[id])
		if documents[id].Prose {
			prose.add(id)
		}
	}
	dictionary.addPages(corpus)
	entries := dictionary.sorted()
	bounds, terms := termShards(entries)

	var files fileSet
	root := manifest{
		Format:        format,
		Repositories:  corpus.Repositories,
		Documents:     len(documents),
		AverageLength: max(1, dictionary.totalLength/max(1, len(documents))),
		Prose:         string(prose.encoded),
		Bounds:        bounds,
		Terms:         addShards(&files, terms...),
		Spellings:     addShards(&files, shardsByLength(entries, spelling)...),
		Handles:       addShards(&files, shardsByLength(entries, handle)...),
		TextsPerShard: textsPerShard,
		Texts:         addShards(&files, textShards(documents, corpus.Labels)...),
		Filters:       addFilters(&files, filters(documents, corpus)),
	}
	return append(files.list, File{Name: ManifestName, Data: marshal(root)})
}
