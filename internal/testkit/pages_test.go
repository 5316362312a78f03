package testkit

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestPages(t *testing.T) {
	dir := WriteTree(t, t.TempDir(), Tree{
		"index.html": "home", "404.html": "lost", "pr/1/index.html": "one", "api/a.json": "{}",
	})
	site := Pages(t, dir, "sub")
	host := strings.TrimSuffix(site, "/sub/")
	for _, c := range []struct {
		path, final, body string
		status            int
	}{
		{"/sub", "/sub/", "home", 200},
		{"/sub/pr/1?q=x", "/sub/pr/1/?q=x", "one", 200},
		{"/sub/api/a.json", "/sub/api/a.json", "{}", 200},
		{"/sub/PR/1/", "/sub/PR/1/", "lost", 404},
		{"/sub/api/", "/sub/api/", "lost", 404},
		{"/subway/", "/subway/", "404 page not found\n", 404},
	} {
		response, err := http.Get(host + c.path)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if final := response.Request.URL.RequestURI(); response.StatusCode != c.status || final != c.final || string(body) != c.body {
			t.Errorf("%s: got %d %q at %s, want %+v", c.path, response.StatusCode, body, final, c)
		}
		if c.status == http.StatusOK && !response.Uncompressed {
			t.Errorf("%s was not compressed", c.path)
		}
	}
}
