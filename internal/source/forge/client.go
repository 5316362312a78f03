package forge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/diag"
)

// Client calls the API of one project's forge.
type Client struct {
	Project
	token token
	http  *http.Client
	sleep func(context.Context, time.Duration) error
}

// NewClient returns a client with the token that env has for the project's server, if any.
func NewClient(p Project, env Environment) *Client {
	client := &http.Client{Timeout: 2 * time.Minute, CheckRedirect: stayOnServer}
	return &Client{Project: p, token: tokenFor(p, env), sleep: sleep, http: client}
}

// stayOnServer follows a repository that was renamed, but takes the token nowhere else.
func stayOnServer(next *http.Request, earlier []*http.Request) error {
	const maxRedirects = 10
	if first := earlier[0].URL; next.URL.Scheme != first.Scheme || next.URL.Host != first.Host {
		return fmt.Errorf("the server redirects to %s://%s", next.URL.Scheme, next.URL.Host)
	} else if len(earlier) == maxRedirects {
		return errors.New("the server redirects too many times")
	}
	return nil
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// Limits on retrying a request.
const (
	maxTries = 3
	maxWait  = 90 * time.Second
)

// get returns a page with the status 200 or 304. It waits out a short rate limit, and a server's passing fault.
func (c *Client) get(ctx context.Context, page int, etag string) (*http.Response, error) {
	address := c.PageURL(page)
	if c.Forge == changelog.GitLab {
		address += askForRendered
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, c.unreachable(err)
	}
	request.Header.Set("Accept", "application/json")
	request.Header.Set("User-Agent", "changesite")
	if c.token.sign(request); etag != "" {
		request.Header.Set("If-None-Match", etag)
	}
	for try := 1; ; try++ {
		response, err := c.http.Do(request)
		if err != nil {
			return nil, cmp.Or[error](ctx.Err(), c.unreachable(err))
		}
		if response.StatusCode == http.StatusOK || response.StatusCode == http.StatusNotModified && etag != "" {
			return response, nil
		}
		r := c.refusalOf(response)
		wait, limited := r.rateLimit()
		if !limited && r.status >= http.StatusInternalServerError {
			wait = time.Duration(try) * time.Second
		}
		if wait == 0 || wait > maxWait || try == maxTries {
			return nil, c.explain(r, page)
		}
		if err := c.sleep(ctx, wait); err != nil {
			return nil, err
		}
	}
}

func (c *Client) unreachable(err error) diag.Problem {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	return diag.Errorf(diag.Position{}, "cannot list the releases: %s", c.token.hide(err.Error())).
		WithHint("Check the address and the network. With --offline, the last list is used.")
}

// refusal is an answer that holds no page.
type refusal struct {
	status  int
	header  http.Header
	message string
}

func (c *Client) refusalOf(response *http.Response) refusal {
	defer response.Body.Close()
	var body struct{ Message string }
	_ = json.NewDecoder(io.LimitReader(response.Body, 4<<10)).Decode(&body) // without one, the status tells enough
	return refusal{response.StatusCode, response.Header, c.token.hide(body.Message)}
}

// rateLimit returns how long to wait, if the refusal is for too many requests.
func (r refusal) rateLimit() (wait time.Duration, limited bool) {
	if r.status != http.StatusForbidden && r.status != http.StatusTooManyRequests {
		return 0, false
	}
	now, err := http.ParseTime(r.header.Get("Date")) // our clock may differ from the server's
	if err != nil {
		now = time.Now()
	}
	seconds, secondsErr := strconv.ParseInt(r.header.Get("Retry-After"), 10, 32)
	reset, resetErr := strconv.ParseInt(firstHeader(r.header, "X-RateLimit-Reset", "RateLimit-Reset"), 10, 64)
	switch {
	case secondsErr == nil:
		wait = time.Duration(seconds) * time.Second
	case resetErr == nil && firstHeader(r.header, "X-RateLimit-Remaining", "RateLimit-Remaining") == "0":
		wait = time.Unix(reset, 0).Sub(now)
	case r.status == http.StatusTooManyRequests || strings.Contains(strings.ToLower(r.message), "rate limit"):
		wait = time.Minute
	default:
		return 0, false
	}
	return max(wait, time.Second), true
}

func (c *Client) explain(r refusal, page int) diag.Problem {
	answer := strings.TrimSpace(strconv.Itoa(r.status) + " " + http.StatusText(r.status))
	if !strings.Contains(strings.ToLower(answer), strings.ToLower(r.message)) {
		answer += " (" + r.message + ")"
	}
	problem := diag.Errorf(diag.Position{}, "cannot list the releases: the server answered %s", answer)
	switch wait, limited := r.rateLimit(); {
	case limited:
		problem = diag.Errorf(diag.Position{}, "the server's rate limit is reached").
			WithHint("Try again in %s, or use the last list with --offline.", wait.Round(time.Second))
		if c.token.secret == "" {
			problem.Hint += " " + c.token.advice(c.Project)
		}
		return problem
	case page > 1 && r.status == http.StatusUnprocessableEntity:
		return cutOff("for page %d the server answered %s", page, answer).
			WithHint("It does not list this many releases. Make the notes from the repository, with commits:URL.")
	case page > 1:
		return cutOff("for page %d the server answered %s", page, answer)
	case r.status == http.StatusNotFound:
		return problem.WithHint("Check the repository's name, or whether it is private. %s", c.token.advice(c.Project))
	case r.status == http.StatusUnauthorized || r.status == http.StatusForbidden:
		return problem.WithHint("%s", c.token.advice(c.Project))
	}
	return problem.WithHint("Try again later. With --offline, the last list is used.")
}
