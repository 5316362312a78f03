package stencil

import (
	"hash/maphash"
	"sync/atomic"
)

// maxEntries bounds a cache's memory and the length of its chains.
const maxEntries = 2000

// cache holds a template's stencils by the key of their shape. It is read a
// million times, so it takes no lock. An addition that races with another may
// be lost, and is then made again.
type cache struct {
	buckets [512]atomic.Pointer[cached]
	size    atomic.Int64
}

type cached struct {
	key     string
	stencil *stencil // nil for a shape that cannot have one
	next    *cached
}

var seed = maphash.MakeSeed()

func (c *cache) get(key []byte, create func() *stencil) *stencil {
	bucket := &c.buckets[maphash.Bytes(seed, key)%uint64(len(c.buckets))]
	for entry := bucket.Load(); entry != nil; entry = entry.next {
		if entry.key == string(key) {
			return entry.stencil
		}
	}
	entry := &cached{key: string(key), stencil: create(), next: bucket.Load()}
	if c.size.Add(1) <= maxEntries {
		bucket.Store(entry)
	}
	return entry.stencil
}
