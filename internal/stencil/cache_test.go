package stencil

import (
	"strconv"
	"testing"
)

func TestFullCacheKeepsNoMore(t *testing.T) {
	var c cache
	made := 0
	for range 2 {
		for i := range maxEntries + 1 {
			c.get([]byte(strconv.Itoa(i)), func() *stencil {
				made++
				return nil
			})
		}
	}
	if want := maxEntries + 2; made != want {
		t.Errorf("made %d stencils, want %d: each once, and the last twice", made, want)
	}
}
