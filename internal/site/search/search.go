package search

import (
	"slices"
	"time"
)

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

	Releases       []string  // every release that lists it, newest first
	Marks          []string  // such as "Reverted in v1.2.4"
	Date           time.Time // orders it among other products' documents
	ActionRequired bool
	Prose          bool // a theme, an advisory or a page rather than a change
	Featured       bool // prose that the owner wrote for the site: a page or an announcement
}

// Page is a page that comes first when a query is exactly its name.
type Page struct{ Name, URL string }

// Subject is such a page that is about something else than a release, an advisory or an author.
type Subject struct {
	Names             []string
	URL, Title, About string
}

// Corpus is what an index covers of one product, or of a site's own pages.
type Corpus struct {
	// Product and Title are the product's slug and name, if the site has several.
	Product, Title string
	// Documents come newest first, in an order that does not depend on their
	// wording, so that an edit to one leaves the others' numbers alone.
	Documents []Document
	// Releases come newest first and are named by their versions.
	Releases      []Page
	CVEs, Authors []Page
	Subjects      []Subject
	Latest        string            // the name of the latest release, if any is out
	SIGForms      map[string]string // the slug that each other form of a SIG's name goes by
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
const format = 4

// manifest holds all that depends on the corpus as a whole, so that an edit
// to one document changes only the shards that mention it. Each list of
// hashes is one string, because every hash is hashLength long.
type manifest struct {
	Format       int                 `json:"format"`
	Repositories map[string][]string `json:"repositories"` // the products of each; "" has those with none
	// Documents and AverageLength are the statistics for BM25. Documents are numbered from the oldest.
	Documents     int    `json:"documents"`
	AverageLength int    `json:"averageLength"`
	Prose         string `json:"prose"`                   // the documents that are not changes
	Featured      string `json:"featured"`                // those that are pages or announcements
	HashesPerList int    `json:"hashesPerList,omitempty"` // set if Bounds, Terms and Texts lead to lists
	// A key is in the last [termShard] of Terms whose bound is not after it.
	Bounds []string `json:"bounds"`
	Terms  string   `json:"terms"`
	// Shard n of these has the words or handles of n letters. They are read only to correct a typo.
	Spellings     string `json:"spellings"`
	Handles       string `json:"handles"`
	TextsPerShard int    `json:"textsPerShard"`
	Texts         string `json:"texts"`    // each document's [text], in order
	Filters       string `json:"filters"`  // one shard with each [filter], read after the results unless one is on
	Synonyms      string `json:"synonyms"` // one shard of [synonyms]
}

// Build returns the files of one index of all corpora. Equal corpora give equal bytes.
func Build(corpora ...Corpus) []File {
	documents := oldestFirst(corpora)
	dictionary := newDictionary(len(documents))
	var prose, featured documentList
	for id, d := range documents {
		dictionary.addDocument(id, d.Document)
		dictionary.addProduct(id, d.corpus.Product)
		if d.Prose {
			prose.add(id)
		}
		if d.Featured {
			featured.add(id)
		}
	}
	for _, corpus := range corpora {
		dictionary.addPages(corpus)
	}
	entries := dictionary.sorted()
	bounds, terms := termShards(entries)

	var files fileSet
	root := manifest{
		Format:        format,
		Repositories:  productsByRepository(corpora),
		Documents:     len(documents),
		AverageLength: max(1, dictionary.totalLength/max(1, len(documents))),
		Prose:         string(prose.encoded),
		Featured:      string(featured.encoded),
		Bounds:        bounds,
		Terms:         addShards(&files, terms...),
		Spellings:     addShards(&files, shardsByLength(entries, spelling)...),
		Handles:       addShards(&files, shardsByLength(entries, handle)...),
		TextsPerShard: textsPerShard,
		Texts:         addShards(&files, textShards(documents)...),
		Filters:       addFilters(&files, filters(documents, corpora)),
		Synonyms:      addShards(&files, synonymsOf(corpora)),
	}
	if len(root.Terms)+len(root.Texts) > maxHashes*hashLength {
		root.moveHashesTo(&files)
	}
	return append(files.list, File{Name: ManifestName, Data: marshal(root)})
}

// sourced is a document with the corpus that it is from.
type sourced struct {
	*Document
	corpus *Corpus
}

// oldestFirst puts the documents in the order of their numbers, so that a new
// release adds to the end of the index and leaves the earlier texts as they were.
func oldestFirst(corpora []Corpus) []sourced {
	var documents []sourced
	for c := range slices.Backward(corpora) {
		for i := range slices.Backward(corpora[c].Documents) {
			documents = append(documents, sourced{&corpora[c].Documents[i], &corpora[c]})
		}
	}
	// Versions order the releases of one product, but only dates order those of several.
	if slices.ContainsFunc(corpora, func(c Corpus) bool { return c.Product != "" }) {
		slices.SortStableFunc(documents, func(a, b sourced) int { return a.Date.Compare(b.Date) })
	}
	return documents
}

func productsByRepository(corpora []Corpus) map[string][]string {
	products := map[string][]string{}
	for _, corpus := range corpora {
		for _, repository := range corpus.Repositories {
			products[repository] = append(products[repository], corpus.Product)
		}
		if len(corpus.Repositories) == 0 && corpus.Product != "" {
			products[""] = append(products[""], corpus.Product)
		}
	}
	return products
}
