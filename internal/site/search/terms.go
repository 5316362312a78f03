package search

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A term shard's size in bytes is between these, unless one term is larger.
const (
	minShardSize = 1200
	maxShardSize = 3200
)

// termShard is one range of the sorted dictionary.
type termShard struct {
	Terms    []string              `json:"terms"`
	Postings []string              `json:"postings"` // of each term
	Words    string                `json:"words"`    // for completing a prefix
	Pages    map[string][]pageLink `json:"pages,omitempty"`
}

// termShards cuts sorted entries into at least one shard. A key belongs to
// the last shard whose bound is not after it.
func termShards(entries []*entry) (bounds []string, shards []termShard) {
	bounds = []string{""}
	for {
		n := cut(entries)
		shards = append(shards, newTermShard(entries[:n]))
		if n == len(entries) {
			return bounds, shards
		}
		bounds = append(bounds, bound(entries[n-1].key, entries[n].key))
		entries = entries[n:]
	}
}

// cut returns how many entries go in the next shard. Of the cuts that give a
// fair size it takes the one with the shortest bound. That depends on the
// keys rather than on exact sizes, so an edit rarely moves a cut, and later
// cuts soon fall where they did before. It also keeps a stem with its words.
func cut(entries []*entry) int {
	best, shortest := 0, 0
	size := 0
	for i, e := range entries {
		if size >= minShardSize {
			if n := commonPrefix(entries[i-1].key, e.key); best == 0 || n < shortest {
				best, shortest = i, n
			}
		}
		size += e.size()
		if size > maxShardSize && i > 0 {
			if best == 0 {
				return i
			}
			return best
		}
	}
	return len(entries)
}

// bound returns the shortest start of next that sorts after previous.
func bound(previous, next string) string {
	n := commonPrefix(previous, next) + 1
	for n < len(next) && !utf8.RuneStart(next[n]) {
		n++
	}
	return next[:n]
}

// size estimates the bytes that e adds to a shard.
func (e *entry) size() int {
	size := len(e.key) + len(e.postings.encoded)
	for _, page := range e.pages {
		size += len(page.URL) / 2 // it repeats the key, so it compresses well
	}
	return size
}

func newTermShard(entries []*entry) termShard {
	shard := termShard{Terms: []string{}, Pages: map[string][]pageLink{}}
	var words []string
	for _, e := range entries {
		if len(e.postings.encoded) > 0 {
			shard.Terms = append(shard.Terms, e.key)
			shard.Postings = append(shard.Postings, string(e.postings.encoded))
		}
		if e.stem != nil {
			words = append(words, e.key)
		}
		if e.pages != nil {
			shard.Pages[e.key] = e.pages
		}
	}
	shard.Words = strings.Join(words, " ")
	return shard
}

// spelling returns the key of e if it is a word made only of letters.
func spelling(e *entry) (string, bool) {
	return e.key, e.stem != nil && !strings.ContainsFunc(e.key, func(r rune) bool { return !unicode.IsLetter(r) })
}

// handle returns the handle of e if it is an author.
func handle(e *entry) (string, bool) { return strings.CutSuffix(e.key, authorMark) }

// shardsByLength lists the words that pick finds, with shard n holding those
// of n letters. A word with one typo is in one of three shards, wherever in
// the word the typo is.
func shardsByLength(entries []*entry, pick func(*entry) (string, bool)) []string {
	var byLength [][]string
	for _, e := range entries {
		word, ok := pick(e)
		if !ok || len(word) > maxKeyLength {
			continue
		}
		n := utf8.RuneCountInString(word)
		for len(byLength) <= n {
			byLength = append(byLength, nil)
		}
		byLength[n] = append(byLength[n], word)
	}
	shards := make([]string, len(byLength))
	for n, words := range byLength {
		shards[n] = strings.Join(words, " ")
	}
	return shards
}
