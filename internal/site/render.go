package site

import (
	"bytes"
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"changesite/internal/manifest"
)

// WriteFunc takes one file of the site. It is called from several goroutines,
// and must not keep data.
type WriteFunc func(path string, data []byte) error

// renderer is the state of one run of [Site.Render].
type renderer struct {
	*Site
	theme    *theme
	products []*productPages
	write    WriteFunc

	jobs    []job
	live    map[string]bool // the URLs that this build has content for
	sitemap []string
	record  *manifest.Manifest
	pages   int

	failure atomic.Pointer[error] // the first of a fragment's template
}

// job makes and writes one or a few files.
type job func(*scratch) error

// scratch is a worker's buffers.
type scratch struct {
	raw bytes.Buffer
	out []byte
}

// Render makes every file of the site, and returns the number of pages.
// progress, which may be nil, is told how many of the files are done.
func (s *Site) Render(ctx context.Context, write WriteFunc, progress func(done, total int)) (pages int, err error) {
	group, ctx := errgroup.WithContext(ctx)
	r := &renderer{Site: s, write: write, live: map[string]bool{}}
	if err := r.plan(group); err != nil {
		return 0, cmp.Or(err, group.Wait())
	}
	var next atomic.Int64
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			var buffers scratch
			for i := int(next.Add(1)) - 1; i < len(r.jobs) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if err := r.jobs[i](&buffers); err != nil {
					return err
				}
				r.jobs[i] = nil // frees what only finished jobs use
				if progress != nil {
					progress(i+1, len(r.jobs))
				}
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return 0, err
	}
	return r.pages, r.failed()
}

// plan lists the jobs, and starts the search indexes in group. What is gone
// comes last, as it depends on what is live.
func (r *renderer) plan(group *errgroup.Group) (err error) {
	r.record = r.newRecord()
	r.addFile(manifest.FileName, r.record.Encode) // it is large, so it must not be left for last
	for _, p := range r.Site.products {
		pages := newProductPages(r, p)
		r.products = append(r.products, pages)
		group.Go(pages.writeSearchIndex) // it takes longest, so it starts while the rest is being planned
	}
	if r.theme, err = r.loadedTheme(); err != nil {
		return err
	}
	for _, p := range r.products {
		p.plan()
	}
	if err := r.planExtraPages(); err != nil {
		return err
	}
	r.planNotFound()
	r.planSitemap()
	r.planGone()
	for name, data := range r.theme.assets {
		r.addFile(r.theme.assetFolder+name, func() ([]byte, error) { return data, nil })
	}
	r.addFile(".nojekyll", func() ([]byte, error) { return nil, nil })
	return r.failed()
}

// addFile plans a file that nobody links to by its name.
func (r *renderer) addFile(path string, content func() ([]byte, error)) {
	r.jobs = append(r.jobs, func(*scratch) error {
		data, err := content()
		if err != nil {
			return err
		}
		return r.write(path, data)
	})
}

// addData plans a feed or JSON file whose URL must last.
func (r *renderer) addData(url string, content func() ([]byte, error)) {
	r.live[url] = true
	r.addFile(url, content)
}

func (r *renderer) failed() error {
	if err := r.failure.Load(); err != nil {
		return *err
	}
	return nil
}

// wayToRoot returns "../../" for a page two folders deep.
func wayToRoot(url string) string {
	if depth := strings.Count(url, "/"); depth > 0 {
		return strings.Repeat("../", depth)
	}
	return "./"
}

// relocate appends html to out, with way in the place of each mark for the root.
func (s *Site) relocate(out, html []byte, way string) []byte {
	out, mark := slices.Grow(out, len(html)), []byte(s.root)
	for {
		i := bytes.Index(html, mark[1:]) // slashes are common, and the tilde after this one is rare
		if i < 1 {
			return append(out, html...)
		}
		out, html = append(append(out, html[:i-1]...), way...), html[i+len(mark)-1:]
	}
}
