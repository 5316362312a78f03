package publish

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"sync"

	"changesite/internal/deploy/output"
)

// site collects the files of the next site as a build writes them.
type site struct {
	base  *branch
	names *output.Names

	mu       sync.Mutex
	store    *importer // nil in a dry run
	stats    output.Stats
	replaced []string          // the files of the last site that get new contents
	lists    map[string][]byte // the files that list releases
}

func newSite(base *branch) *site {
	return &site{base: base, names: output.NewNames(len(base.built)), lists: map[string][]byte{}}
}

func (s *site) write(path string, data []byte) error {
	if err := s.names.Add(path, data); err != nil {
		return err
	}
	return s.put(path, data)
}

// put stores a file, unless the branch has it already.
func (s *site) put(path string, data []byte) error {
	same := isBlob(s.base.objects[path], data)
	s.mu.Lock()
	defer s.mu.Unlock()
	if listsReleases(path) {
		s.lists[path] = bytes.Clone(data)
	}
	if same {
		s.stats.Unchanged++
		return nil
	}
	s.stats.Written++
	if s.base.built[path] {
		s.replaced = append(s.replaced, path)
	}
	if err := s.base.requireFree(path); err != nil || s.store == nil {
		return err
	}
	return s.store.add(path, data)
}

// finish adds the record of the site's files, and returns those that only the last site had.
func (s *site) finish() (stale []string, err error) {
	for path := range s.base.built {
		if !s.names.Has(path) && path != output.RecordName {
			stale = append(stale, path)
		}
	}
	s.stats.Removed = len(stale)
	return stale, s.put(output.RecordName, s.names.Record())
}

// isBlob reports whether id is git's name for data. Its length tells the hash function.
func isBlob(id string, data []byte) bool {
	if id == "" {
		return false
	}
	hash := sha256.New()
	if len(id) == 2*sha1.Size {
		hash = sha1.New()
	}
	fmt.Fprintf(hash, "blob %d\x00", len(data))
	hash.Write(data)
	return hex.EncodeToString(hash.Sum(nil)) == id
}
