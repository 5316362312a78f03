// Package preview serves a site from memory while it is being edited, and
// reloads the browser after each build.
package preview

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"
)

// Site is the result of one build.
type Site struct {
	// ReadFile makes the file at a slash path, or fails with [fs.ErrNotExist].
	// Several goroutines call it.
	ReadFile func(path string) ([]byte, error)
	BasePath string // "/" or "/sub/", not escaped

	Watch []string // the files and folders that the build read, or tried to
	// Outdated, which may be nil, is asked now and then whether a build would
	// now find other files to read.
	Outdated func() bool
}

// BuildFunc builds a site. It fills [Site.Watch] and [Site.Outdated] even when it fails.
type BuildFunc = func(context.Context) (Site, error)

// Serve builds the site and serves it on listener until ctx ends, building
// again whenever something in [Site.Watch] changes. When a build fails, Serve
// reports the error, shows it in the pages and keeps the last good site. A
// page that cannot be made shows its error too.
func Serve(ctx context.Context, listener net.Listener, build BuildFunc, report func(error)) error {
	watcher, err := newWatcher()
	if err != nil {
		return errors.Join(fmt.Errorf("cannot watch for changes: %w", err), listener.Close())
	}
	defer watcher.close()

	group, ctx := errgroup.WithContext(ctx)
	current := newLive()
	server := &http.Server{
		Handler:           handler{current, report},
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
	}
	group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		keepBuilding(ctx, current, watcher, build, report)
		return server.Close()
	})
	return group.Wait()
}

func keepBuilding(ctx context.Context, current *live, watcher *watcher, build BuildFunc, report func(error)) {
	for {
		started := time.Now()
		site, err := build(ctx)
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			report(err)
		}
		// Watch before publishing, so an edit made on seeing the page is noticed.
		missed, watchErr := watcher.watch(site.Watch, started)
		if watchErr != nil {
			report(watchErr)
		}
		current.publish(site, err)
		if !missed && !watcher.wait(ctx, site.Outdated) {
			return
		}
	}
}
