package forge

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"

	"changesite/internal/diag"
)

// Listing is all the releases of a project, as the pages that they came in. It holds no secret.
type Listing struct{ Pages []Page }

// Page is one answer of the API.
type Page struct {
	ETag     string
	Releases []Release
	More     bool // the server said that another page follows
}

// Releases returns those of all pages. One that a new release pushed onto the next page is given once.
func (l Listing) Releases() []Release {
	var releases []Release
	seen := map[string]bool{}
	for _, page := range l.Pages {
		for _, r := range page.Releases {
			if r.Draft || !seen[r.Tag] {
				releases = append(releases, r)
			}
			seen[r.Tag] = seen[r.Tag] || !r.Draft
		}
	}
	return releases
}

// Limits on a listing.
const (
	maxPages    = 400
	maxPageSize = 64 << 20
)

// List returns the project's whole listing or a [diag.Problem], never a part.
// The pages of last, an earlier listing, are not sent again if they still hold.
func (c *Client) List(ctx context.Context, last Listing) (Listing, error) {
	var listing Listing
	count, total := 0, 0
	for number := 1; number <= maxPages; number++ {
		var cached Page
		if number <= len(last.Pages) {
			cached = last.Pages[number-1]
		}
		page, stated, err := c.page(ctx, number, cached)
		if err != nil {
			return Listing{}, err
		}
		if listing.startsWith(page) {
			return Listing{}, cutOff("the server sends its first page again")
		}
		listing.Pages, count, total = append(listing.Pages, page), count+len(page.Releases), max(total, stated)
		// After a full page, only asking for the next shows whether the server has stopped short.
		if len(page.Releases) > 0 && (page.More || count < total || total == 0 && len(page.Releases) >= c.pageSize()) {
			continue
		}
		if err := listing.checkComplete(total); err != nil {
			return Listing{}, err
		}
		return listing, nil
	}
	return Listing{}, cutOff("it is over the limit of %d pages", maxPages)
}

// startsWith reports whether a page repeats the first of the listing. Drafts cannot be told apart.
func (l Listing) startsWith(page Page) bool {
	return len(l.Pages) > 0 && len(page.Releases) > 0 && page.Releases[0] == l.Pages[0].Releases[0] && !page.Releases[0].Draft
}

// checkComplete returns an error if the server has announced more releases than it sent.
func (l Listing) checkComplete(total int) error {
	got, last := len(l.Releases()), len(l.Pages)-1
	announced := l.Pages[last].More || last > 0 && l.Pages[last-1].More
	switch {
	case got < total:
		return cutOff("the server counts %d releases, and sent %d", total, got)
	case len(l.Pages[last].Releases) == 0 && announced:
		return cutOff("the server announces more than the %d releases that it sent", got)
	}
	return nil
}

func cutOff(format string, args ...any) diag.Problem {
	return diag.Errorf(diag.Position{}, "the list of releases is cut off: %s", fmt.Sprintf(format, args...)).
		WithHint("Try again, as it may have changed meanwhile. With --offline, the last whole list is used.")
}

var nextLink = regexp.MustCompile(`>\s*;\s*rel="?next\b`)

// page also returns how many releases there are in all, or 0 if the server does not say.
func (c *Client) page(ctx context.Context, number int, cached Page) (page Page, total int, err error) {
	response, err := c.get(ctx, number, cached.ETag)
	if err != nil {
		return Page{}, 0, err
	}
	defer response.Body.Close()
	header := response.Header
	total, _ = strconv.Atoi(firstHeader(header, "X-Total", "X-Total-Count"))
	// A link is not followed, as it may lead to another host than the token is for.
	more := nextLink.MatchString(header.Get("Link")) || header.Get("X-Next-Page") != ""
	if response.StatusCode == http.StatusNotModified {
		// The page's text is the same, but what comes after it may not be.
		cached.More = more || len(cached.Releases) < c.pageSize() && cached.More
		return cached, total, nil
	}
	data, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxPageSize))
	if err != nil {
		return Page{}, 0, cutOff("page %d: %v", number, err)
	}
	releases, err := Decode(string(data))
	if err != nil {
		reason := c.token.hide(err.Error())
		return Page{}, 0, diag.Errorf(diag.Position{}, "page %d of the answer is not a list of releases: %s", number, reason).
			WithHint("Check that the server is a %s server, and that its API is not behind a login page.", c.Forge)
	}
	return Page{ETag: header.Get("ETag"), Releases: releases, More: more}, total, nil
}

func firstHeader(header http.Header, names ...string) string {
	for _, name := range names {
		if value := header.Get(name); value != "" {
			return value
		}
	}
	return ""
}
