package site

import (
	"bytes"
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// WriteFunc takes one file of the site. It is called from several goroutines,
// and must not keep data.
type WriteFunc func(path string, data []byte) error

// Render makes every file of the site, on all cores. progress, which may be
// nil, is told how many are done. It uses the site up, so that what only the
// finished files needed is freed.
func (s *Site) Render(ctx context.Context, write WriteFunc, progress func(done, total int)) error {
	work, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for worker := range runtime.GOMAXPROCS(0) {
		work.Go(func() error {
			if worker == 0 { // the index takes longest, so it starts first
				if err := s.index.write(write); err != nil {
					return err
				}
			}
			var out bytes.Buffer
			for i := int(next.Add(1)) - 1; i < len(s.files) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				out.Reset()
				if err := s.files[i].Make(&out); err != nil {
					return err
				}
				if err := write(s.files[i].Path, out.Bytes()); err != nil {
					return err
				}
				s.files[i].Make = nil
				if progress != nil {
					progress(i+1, len(s.files))
				}
			}
			return ctx.Err()
		})
	}
	return work.Wait()
}
