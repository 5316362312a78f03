package stencil

import (
	"maps"
	"sync/atomic"
)

// maxEntries bounds the copying that a cache does.
const maxEntries = 2000

// cache is a small map that is read a million times. Reading takes no lock, as
// every addition makes a new copy. One that races with another may be lost.
type cache[K comparable, V any] struct {
	current atomic.Pointer[map[K]V]
}

func (c *cache[K, V]) entries() map[K]V {
	if m := c.current.Load(); m != nil {
		return *m
	}
	return nil
}

func (c *cache[K, V]) add(key K, value V) {
	if old := c.entries(); len(old) < maxEntries {
		grown := make(map[K]V, len(old)+1)
		maps.Copy(grown, old)
		grown[key] = value
		c.current.Store(&grown)
	}
}
