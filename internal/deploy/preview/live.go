package preview

import (
	"crypto/rand"
	"sync"
	"sync/atomic"
)

// state is what the server shows between two builds. It never changes.
type state struct {
	// id is random, so that a tab left from an earlier run reloads too. It is
	// "" until the first build ends.
	id       string
	site     Site   // of the last good build
	failure  string // of the last build
	replaced chan struct{}
	reported sync.Once // a page that fails to render is reported once, as a broken theme fails many
}

// live holds the newest state. One goroutine publishes, and any may load.
type live struct {
	atomic.Pointer[state]
}

func newLive() *live {
	l := new(live)
	l.Store(&state{replaced: make(chan struct{})})
	return l
}

func (l *live) publish(site Site, err error) {
	last := l.Load()
	next := &state{id: rand.Text(), site: site, replaced: make(chan struct{})}
	if err != nil {
		next.site, next.failure = last.site, err.Error()
	}
	l.Store(next)
	close(last.replaced)
}
