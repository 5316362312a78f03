package forge

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func environment(settings string) Environment {
	return func(name string) string {
		for setting := range strings.FieldsSeq(settings) {
			if value, ok := strings.CutPrefix(setting, name+"="); ok {
				return value
			}
		}
		return ""
	}
}

func TestLocate(t *testing.T) {
	for _, c := range []struct{ source, env, api, token string }{
		{"github:a/b", "GITHUB_TOKEN=t", "https://api.github.com/repos/a/b", "GITHUB_TOKEN"},
		{"github:a/b", "GH_ENTERPRISE_TOKEN=t", "https://api.github.com/repos/a/b", ""},
		{"github:hub.test/a/b.git", "GITHUB_TOKEN=t GH_TOKEN=t", "https://hub.test/api/v3/repos/a/b", ""},
		{"github:https://hub.test/a/b", "GH_TOKEN=t GH_ENTERPRISE_TOKEN=t", "https://hub.test/api/v3/repos/a/b", "GH_ENTERPRISE_TOKEN"},
		{"github:a/b", "GITHUB_SERVER_URL=https://hub.test GITHUB_API_URL=https://api.test GITHUB_TOKEN=t", "https://api.test/repos/a/b", "GITHUB_TOKEN"},
		{"github:github.com/a/b", "GITHUB_SERVER_URL=https://hub.test GITHUB_API_URL=https://api.test GITHUB_TOKEN=t", "https://api.github.com/repos/a/b", ""},
		{"github:a/b", "GH_HOST=hub.test GH_TOKEN=t GITHUB_TOKEN=t", "https://hub.test/api/v3/repos/a/b", ""},
		{"github:a/b", "GH_HOST=hub.test GH_TOKEN=t GH_ENTERPRISE_TOKEN=t", "https://hub.test/api/v3/repos/a/b", "GH_ENTERPRISE_TOKEN"},
		{"github:github.com/a/b", "GH_HOST=hub.test GH_TOKEN=t GH_ENTERPRISE_TOKEN=t", "https://api.github.com/repos/a/b", "GH_TOKEN"},
		{"github:other.test/a/b", "GH_HOST=hub.test GH_ENTERPRISE_TOKEN=t", "https://other.test/api/v3/repos/a/b", ""},
		{"github:a/b", "GH_HOST=github.com GH_ENTERPRISE_TOKEN=t", "https://api.github.com/repos/a/b", ""},
		{"github:a/b", "GH_HOST=x.ghe.com GITHUB_TOKEN=t GH_ENTERPRISE_TOKEN=t", "https://api.x.ghe.com/repos/a/b", "GITHUB_TOKEN"},
		{"github:a/b", "GITHUB_SERVER_URL=https://hub.test GH_TOKEN=t", "https://hub.test/api/v3/repos/a/b", ""},
		{"github:a/b", "GH_HOST=hub.test GITHUB_SERVER_URL=https://github.com GITHUB_TOKEN=t", "https://hub.test/api/v3/repos/a/b", ""},
		{"gitlab:a/b/c", "GITLAB_TOKEN=t", "https://gitlab.com/api/v4/projects/a%2Fb%2Fc", "GITLAB_TOKEN"},
		{"gitlab:https://lab.test/a/b", "GITLAB_TOKEN=t CI_JOB_TOKEN=t", "https://lab.test/api/v4/projects/a%2Fb", ""},
		{"gitlab:http://lab.test/a/b", "GITLAB_HOST=lab.test GITLAB_TOKEN=t", "http://lab.test/api/v4/projects/a%2Fb", ""},
		{"gitlab:https://lab.test/git/a/b", "CI_SERVER_URL=https://lab.test/git CI_JOB_TOKEN=t", "https://lab.test/git/api/v4/projects/a%2Fb", "CI_JOB_TOKEN"},
		{"gitea:https://tea.test/git/a/b", "GITEA_TOKEN=t GITHUB_TOKEN=t", "https://tea.test/git/api/v1/repos/a/b", "GITEA_TOKEN"},
		{"gitea:other.test/a/b", "GITEA_SERVER_URL=https://tea.test GITEA_TOKEN=t", "https://other.test/api/v1/repos/a/b", ""},
		{"forgejo:a/b", "FORGEJO_TOKEN=t", "https://codeberg.org/api/v1/repos/a/b", "FORGEJO_TOKEN"},
	} {
		p, err := Locate(c.source, environment(c.env))
		api, _, _ := strings.Cut(p.PageURL(1), "/releases")
		if token := tokenFor(p, environment(c.env)); err != nil || api != c.api || token.variable != c.token {
			t.Errorf("%s with %s: got %s, token %q, %v", c.source, c.env, api, token.variable, err)
		}
	}
	for _, source := range []string{"github:a", "github:a/b/c", "gitlab:a/../b", "gitea:https://u:secret@tea.test/a/b", "gitea:ssh://tea.test/a/b"} {
		if _, err := Locate(source, environment("")); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s gives the error %v", source, err)
		}
	}
}

const secret = "s3cr3t-t0ken"

// fake is a forge with the releases v1.0.1 to v1.0.count, of which the newest is a draft.
type fake struct {
	kind  string
	count int
	// fault may answer a request in the forge's place.
	fault    func(w http.ResponseWriter, r *http.Request, page int) (answered bool)
	statuses []int
	waits    []time.Duration
}

func (f *fake) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	page, _ := strconv.Atoi(r.FormValue("page"))
	if f.fault != nil && f.fault(w, r, page) {
		return
	}
	api := map[string]struct{ path, header, value, size, body, date, draft, total string }{
		"github": {"/api/v3/repos/a/b/releases", "Authorization", "Bearer ", "per_page", "body", "published_at", "draft", ""},
		"gitlab": {"/api/v4/projects/a%2Fb/releases", "Private-Token", "", "per_page", "description", "released_at", "upcoming_release", "X-Total"},
		"gitea":  {"/api/v1/repos/a/b/releases", "Authorization", "token ", "limit", "body", "published_at", "draft", "X-Total-Count"},
	}[f.kind]
	if r.URL.EscapedPath() != api.path || r.Header.Get(api.header) != api.value+secret {
		http.Error(w, `{"message": "Not Found"}`, http.StatusNotFound)
		return
	}
	size, _ := strconv.Atoi(r.FormValue(api.size))
	if f.kind == "gitea" {
		size = min(size, 30) // as its owner may set it
	}
	releases := []map[string]any{}
	for n := f.count - (page-1)*size; n > max(f.count-page*size, 0); n-- {
		releases = append(releases, map[string]any{
			"tag_name": fmt.Sprint("v1.0.", n), "name": nil, api.body: "- Spin.", api.date: "2024-03-01T10:00:00Z", api.draft: n == f.count,
		})
	}
	if api.total != "" {
		w.Header().Set(api.total, strconv.Itoa(f.count))
	}
	if page*size < f.count {
		w.Header().Set("Link", `<https://elsewhere.invalid/?page=2>; rel="next"`)
	}
	etag, status := fmt.Sprintf(`W/"%d-%d"`, f.count, page), http.StatusOK
	if w.Header().Set("ETag", etag); r.Header.Get("If-None-Match") == etag {
		status = http.StatusNotModified
	}
	f.statuses = append(f.statuses, status)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(releases)
}

func (f *fake) client(t *testing.T) *Client {
	t.Helper()
	server := httptest.NewServer(f)
	t.Cleanup(server.Close)
	env := environment(strings.NewReplacer("=U", "="+server.URL, "=T", "="+secret).
		Replace("GH_HOST=U GH_ENTERPRISE_TOKEN=T GITLAB_HOST=U GITLAB_TOKEN=T GITEA_SERVER_URL=U GITEA_TOKEN=T"))
	p, err := Locate(f.kind+":a/b", env)
	if err != nil {
		t.Fatal(err)
	}
	c := NewClient(p, env)
	c.sleep = func(_ context.Context, d time.Duration) error {
		f.waits = append(f.waits, d)
		return nil
	}
	return c
}

func TestListPagesAndRevalidates(t *testing.T) {
	for _, kind := range []string{"github", "gitlab", "gitea"} {
		for _, count := range []int{2, 200, 230} {
			f := &fake{kind: kind, count: count}
			client := f.client(t)
			first, err := client.List(t.Context(), Listing{})
			got := first.Releases()
			if err != nil || len(got) != count {
				t.Fatalf("%s gave %d of %d releases: %v", kind, len(got), count, err)
			}
			if oldest := got[count-1]; !got[0].Draft || got[0].Body != "" || oldest.Tag != "v1.0.1" || oldest.Body != "- Spin." || oldest.Date.Day() != 1 {
				t.Errorf("%s gave %+v to %+v", kind, got[0], oldest)
			}
			f.statuses = nil
			second, err := client.List(t.Context(), first)
			if err != nil || !slices.Equal(second.Releases(), got) || slices.Contains(f.statuses, http.StatusOK) {
				t.Errorf("%s: asking again took %v: %v", kind, f.statuses, err)
			}
		}
	}
}

// answer is a fault that strikes one page, as often as times.
func answer(onPage, times, status int, body string, header ...string) func(http.ResponseWriter, *http.Request, int) bool {
	return func(w http.ResponseWriter, _ *http.Request, page int) bool {
		if page != onPage || times == 0 {
			return false
		}
		times--
		for pair := range slices.Chunk(header, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
		return true
	}
}

func TestListWaits(t *testing.T) {
	for want, f := range map[time.Duration]*fake{
		7 * time.Second:  {fault: answer(2, 1, 429, "", "Retry-After", "7")},
		30 * time.Second: {fault: answer(2, 1, 403, "", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", "30", "Date", "Thu, 01 Jan 1970 00:00:00 GMT")},
		time.Minute:      {fault: answer(1, 1, 403, `{"message": "You have exceeded a secondary rate limit."}`)},
		time.Second:      {fault: answer(2, 1, 502, "")},
	} {
		f.kind, f.count = "github", 150
		listing, err := f.client(t).List(t.Context(), Listing{})
		if err != nil || len(listing.Releases()) != 150 || !slices.Equal(f.waits, []time.Duration{want}) {
			t.Errorf("waited %v, want %v: %v", f.waits, want, err)
		}
	}
}

func TestListIsWholeOrFails(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another server was called") }))
	defer other.Close()
	const always = -1
	for want, f := range map[string]*fake{
		"Try again in 1h0m0s":               {kind: "github", fault: answer(2, always, 403, "", "Retry-After", "3600")},
		"Try again in 1m0s":                 {kind: "gitlab", fault: answer(1, always, 429, "")},
		"page 2 the server answered 500":    {kind: "github", fault: answer(2, always, 500, "")},
		"does not list this many":           {kind: "github", fault: answer(3, always, 422, `{"message": "Only the first 200 results are available."}`)},
		"announces more":                    {kind: "github", fault: answer(2, always, 200, "[]")},
		"counts 200 releases, and sent 101": {kind: "gitlab", fault: answer(2, always, 200, `[{"tag_name": "v0.1"}]`)},
		"page 2: unexpected EOF":            {kind: "gitea", fault: answer(2, always, 200, `[{"tag_name"`, "Content-Length", "999")},
		"not behind a login page":           {kind: "gitea", fault: answer(1, always, 200, "<html>")},
		"is not a release":                  {kind: "gitea", fault: answer(1, always, 200, `{"message": "no"}`)},
		"token in GITEA_TOKEN":              {kind: "gitea", fault: answer(1, always, 401, `{"message": "bad token `+secret+`"}`)},
		"redirects to":                      {kind: "gitlab", fault: answer(1, always, 302, "", "Location", other.URL)},
		"its first page again": {kind: "github", fault: func(w http.ResponseWriter, r *http.Request, page int) bool {
			return answer(page, always, 200, `[{"tag_name": "v1"}]`, "X-Next-Page", "2")(w, r, page)
		}},
	} {
		f.count = 200
		listing, err := f.client(t).List(t.Context(), Listing{})
		if err == nil || listing.Pages != nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), secret) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}

func TestDecode(t *testing.T) {
	const a, b = `{"tag_name": "v1", "body": null, "published_at": null}`, `{"tag_name": "v2"}`
	for _, text := range []string{"[" + a + "," + b + "]", "[" + a + "]\n[" + b + "]", "[[" + a + "],[" + b + "]]", a + b} {
		if got, err := Decode(text); err != nil || !IsListing(text) || !slices.Equal(got, []Release{{Tag: "v1"}, {Tag: "v2"}}) {
			t.Errorf("%s gives %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "[" + a, "[" + a + `]{"message": "rate limit"}`, "null"} {
		if _, err := Decode(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}
