package previous

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"changesite/internal/deploy/output"
	"changesite/internal/links/manifest"
	"changesite/internal/testkit"
)

const builtFiles = "changesite files, format 1\n" + manifest.FileName + "\n"

// withID returns a manifest that a test can know by its feed id.
func withID(id string) string { return `{"format": 1, "feed_id": "` + id + `"}` }

// outcome returns the feed id of the joined histories, or else the message of an error.
func outcome(named History, err error, others ...History) (id, message string) {
	if err != nil {
		return "", err.Error()
	}
	joined, problems := Join(named, others...)
	if err := problems.Err(); err != nil {
		return "", err.Error()
	}
	return joined.FeedID, ""
}

func TestNamed(t *testing.T) {
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		manifest.FileName: withID("history"), "404.html": "lost", "empty/": "", "odd/" + manifest.FileName + "/": "",
		"private/" + manifest.FileName: "\n<!doctype html><title>Sign in</title>", "lost/" + output.RecordName: builtFiles,
	})
	site := testkit.Pages(t, dir, "/sub/")
	failing := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/cut") {
			w.Header().Set("Content-Length", "100")
			return
		}
		w.WriteHeader(http.StatusForbidden)
	}))
	defer failing.Close()

	for _, c := range []struct {
		location      string
		offline       bool
		want, wantErr string
	}{
		{location: dir, offline: true, want: "history"},
		{location: filepath.Join(dir, "empty")},
		{location: filepath.Join(dir, "none"), wantErr: "no such folder"},
		{location: filepath.Join(dir, "lost"), wantErr: "history is lost"},
		{location: filepath.Join(dir, "odd"), wantErr: "cannot read"},
		{location: site, want: "history"},
		{location: strings.TrimSuffix(site, "/"), want: "history"},
		{location: site + "none/"},
		{location: site + "lost/", wantErr: "history is lost"},
		{location: site + "private/", wantErr: "a web page, perhaps a login page"},
		{location: site, offline: true, wantErr: "--offline"},
		{location: strings.Replace(failing.URL, "//", "//user:secret@", 1), wantErr: "403 Forbidden"},
		{location: failing.URL + "/cut", wantErr: "unexpected EOF"},
		{location: "file:///site", wantErr: "not the address of a site"},
	} {
		id, message := outcome(Named(t.Context(), c.location, c.offline))
		if id != c.want || (message != "") != (c.wantErr != "") || !strings.Contains(message, c.wantErr) || strings.Contains(message, "secret") {
			t.Errorf("%+v: got %q and the error %q", c, id, message)
		}
	}
}

func TestOnlyANamedHistoryReplacesALostOne(t *testing.T) {
	lost, _ := Parse("public", nil, []byte(builtFiles))
	empty, _ := Parse("empty", nil, nil)
	kept, err := Parse("copy", []byte(withID("kept")), nil)
	if id, message := outcome(kept, err, lost); id != "kept" {
		t.Errorf("got %q and the error %q", id, message)
	}
	for _, named := range []History{{}, empty} {
		if _, message := outcome(named, nil, kept, lost); !strings.Contains(message, "public: the link history is lost") {
			t.Errorf("with %q named, got the error %q", named.Location, message)
		}
	}
}

func TestPublished(t *testing.T) {
	repo := testkit.NewRepo(t, "widget", testkit.Tree{"a.md": "Text."})
	repo.Git("update-ref", "refs/remotes/origin/main", "HEAD")
	for branch, text := range map[string]string{
		"origin/gh-pages": withID("ours"), "origin/a-copy": withID("ours"), "origin/site": withID("other"),
		"origin/damaged": "{", "fork/gh-pages": withID("theirs"),
	} {
		repo.Commit(testkit.Tree{manifest.FileName: text})
		repo.Git("update-ref", "refs/remotes/"+branch, "HEAD")
	}
	for id, want := range map[string]string{"ours": "origin/gh-pages", "other": "origin/site", "theirs": ""} {
		got := Published(t.Context(), repo.Dir, true, func(m *manifest.Manifest) bool { return m.FeedID == id })
		if got.Location != want {
			t.Errorf("found %q on %q, want %q", id, got.Location, want)
		}
	}
}
