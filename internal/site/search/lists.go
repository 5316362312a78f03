package search

const (
	// maxHashes is how many shards a manifest names itself. Past that, its
	// size costs a query more than the two further requests for lists do.
	maxHashes     = 1800
	hashesPerList = 48
)

// termList is a run of the term shards' bounds and hashes.
type termList struct {
	Bounds []string `json:"bounds"`
	Terms  string   `json:"terms"`
}

// moveHashesTo stores the manifest's long lists in pieces, and names the pieces instead.
func (m *manifest) moveHashesTo(files *fileSet) {
	var bounds []string
	var lists []termList
	for i, hashes := range pieces(m.Terms) {
		own := m.Bounds[i*hashesPerList:][:len(hashes)/hashLength]
		bounds, lists = append(bounds, own[0]), append(lists, termList{own, hashes})
	}
	m.HashesPerList, m.Bounds = hashesPerList, bounds
	m.Terms, m.Texts = addShards(files, lists...), addShards(files, pieces(m.Texts)...)
}

func pieces(hashes string) []string {
	var all []string
	for start := 0; start < len(hashes); start += hashesPerList * hashLength {
		all = append(all, hashes[start:min(start+hashesPerList*hashLength, len(hashes))])
	}
	return all
}
