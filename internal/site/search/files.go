package search

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"strconv"
	"strings"
)

// hashLength is small because every reader downloads every hash, and hashes
// do not compress.
const hashLength = 5

// fileSet collects shards under names made from their content.
type fileSet struct {
	list   []File
	byHash map[string][]byte
}

// addShards stores each shard as JSON and returns their hashes, run together.
func addShards[T any](files *fileSet, shards ...T) string {
	var hashes strings.Builder
	for _, shard := range shards {
		hashes.WriteString(files.add(marshal(shard)))
	}
	return hashes.String()
}

// add stores data once and returns its hash. Hashes this short can collide in
// a large index; the later file then takes the hash of its hash.
func (s *fileSet) add(data []byte) string {
	if s.byHash == nil {
		s.byHash = map[string][]byte{}
	}
	for sum := sha256.Sum256(data); ; sum = sha256.Sum256(sum[:]) {
		digits := strconv.FormatUint(binary.BigEndian.Uint64(sum[:])|1<<63, 36)
		hash := digits[len(digits)-hashLength:]
		earlier, taken := s.byHash[hash]
		if !taken {
			s.byHash[hash] = data
			s.list = append(s.list, File{Name: "shards/" + hash + ".json", Data: data})
			return hash
		}
		if bytes.Equal(earlier, data) {
			return hash
		}
	}
}

func marshal(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // "<" and ">" are digits of encoded numbers
	if err := encoder.Encode(value); err != nil {
		panic(err) // an index holds only strings and numbers
	}
	return out.Bytes()
}
