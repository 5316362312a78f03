package preview

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/coder/websocket"

	"changesite/internal/testkit"
)

// serve previews a site whose pages are the .html files under dir/pages, and
// which fails to build while dir/config says "bad".
func serve(t *testing.T, dir string) (address string) {
	t.Helper()
	config, pages := filepath.Join(dir, "config"), filepath.Join(dir, "pages")
	build := func(context.Context) (Site, error) {
		files := fstest.MapFS{}
		site := Site{BasePath: "/sub/", Watch: []string{config, pages}, ReadFile: func(name string) ([]byte, error) {
			if files[name] == nil {
				return nil, fs.ErrNotExist
			}
			return files.ReadFile(name)
		}}
		if text, _ := os.ReadFile(config); string(text) == "bad" {
			return site, errors.New("config:1: <bad> key")
		}
		return site, filepath.WalkDir(pages, func(path string, _ os.DirEntry, err error) error {
			if name, _ := filepath.Rel(pages, path); filepath.Ext(name) != "" {
				data, _ := os.ReadFile(path)
				files[filepath.ToSlash(name)] = &fstest.MapFile{Data: data}
			}
			return err
		})
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan error)
	go func() { done <- Serve(t.Context(), listener, build, func(error) {}) }()
	t.Cleanup(func() {
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return "http://" + listener.Addr().String()
}

func get(t *testing.T, address string) (status int, finalPath, body string) {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, response.Request.URL.RequestURI(), string(data)
}

// await acts as a tab: it loads page after each announced build, until the page
// shows want.
func await(t *testing.T, address, page, want string) (body string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, address+socketPath, nil) //nolint:bodyclose // the socket owns the body
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close(websocket.StatusNormalClosure, "")
	for !strings.Contains(body, want) {
		if _, _, err := socket.Read(ctx); err != nil {
			t.Fatalf("%s shows %q and not %q: %v", page, body, want, err)
		}
		_, _, body = get(t, address+page)
	}
	return body
}

func TestServesLikePages(t *testing.T) {
	address := serve(t, testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"pages/index.html": "home", "pages/404.html": "lost", "pages/pr/1/index.html": "<body>one</body>", "pages/a.json": "{}",
	}))
	for _, c := range []struct {
		path, final, start string
		status             int
	}{
		{"/", "/sub/", "home<script", 200},
		{"/sub", "/sub/", "home<script", 200},
		{"/sub/pr/1?q=x", "/sub/pr/1/?q=x", "<body>one<script", 200},
		{"/sub/PR/1/", "/sub/PR/1/", "lost<script", 404},
		{"/pr/1/", "/pr/1/", "lost<script", 404},
		{scriptPath, scriptPath, string(reloadScript), 200},
	} {
		status, final, body := get(t, address+c.path)
		if status != c.status || final != c.final || !strings.HasPrefix(body, c.start) {
			t.Errorf("got %d %q at %s, want %+v", status, body, final, c)
		}
	}
	if _, _, body := get(t, address+"/sub/a.json"); body != "{}" {
		t.Errorf("a.json was changed to %q", body)
	}
}

func TestRebuildsOnChange(t *testing.T) {
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{"pages/index.html": "first"})
	address := serve(t, dir)
	await(t, address, "/sub/", "first")

	for _, text := range []string{"renamed once", "renamed twice"} {
		testkit.WriteTree(t, dir, testkit.Tree{"saving": text})
		if err := os.Rename(filepath.Join(dir, "saving"), filepath.Join(dir, "pages", "index.html")); err != nil {
			t.Fatal(err)
		}
		await(t, address, "/sub/", text)
	}
	for _, text := range []string{"new folder", "edit in the new folder"} {
		testkit.WriteTree(t, dir, testkit.Tree{"pages/a/b/index.html": text})
		await(t, address, "/sub/a/b/", text)
	}

	testkit.WriteTree(t, dir, testkit.Tree{"next/a/b/index.html": "swapped in"})
	for _, move := range [][2]string{{"pages", "last"}, {"next", "pages"}} {
		if err := os.Rename(filepath.Join(dir, move[0]), filepath.Join(dir, move[1])); err != nil {
			t.Fatal(err)
		}
	}
	await(t, address, "/sub/a/b/", "swapped in")
	testkit.WriteTree(t, dir, testkit.Tree{"pages/a/b/index.html": "edit after the swap"})
	await(t, address, "/sub/a/b/", "edit after the swap")

	if err := os.RemoveAll(filepath.Join(dir, "pages")); err != nil {
		t.Fatal(err)
	}
	await(t, address, "/sub/", "changesite-failure")
	for _, text := range []string{"folder is back", "and is watched"} {
		testkit.WriteTree(t, dir, testkit.Tree{"pages/index.html": text})
		await(t, address, "/sub/", text)
	}
}

func TestShowsFailureAsText(t *testing.T) {
	const failure = "config:1: &lt;bad&gt; key"
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{"pages/index.html": "good site", "config": "bad"})
	address := serve(t, dir)
	await(t, address, "/", failure)

	testkit.WriteTree(t, dir, testkit.Tree{"config": "mended"})
	if body := await(t, address, "/", "good site"); strings.Contains(body, failure) {
		t.Errorf("the failure outlives its cause: %s", body)
	}
	testkit.WriteTree(t, dir, testkit.Tree{"config": "bad"})
	if body := await(t, address, "/", failure); !strings.Contains(body, "good site") {
		t.Errorf("the last good site is gone: %s", body)
	}
}

func TestIgnoresFilesThatNoBuildReads(t *testing.T) {
	dir := t.TempDir()
	w := watcher{targets: []string{filepath.Join(dir, "notes"), filepath.Join(dir, ".changesite.yaml")}}
	for name, want := range map[string]bool{
		"notes/a/b.md": true, ".changesite.yaml": true,
		"notes/.b.md.swp": false, "notes/b.md~": false, "notes/serve.log": false, "notes-old/b.md": false,
	} {
		if got := w.isTarget(filepath.Join(dir, name)); got != want {
			t.Errorf("isTarget(%s) = %v", name, got)
		}
	}
}

func TestDoesNotWatchBuiltSites(t *testing.T) {
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"docs/a.md": "", ".git/HEAD": "", "public/.changesite-files": "", "public/pr/1/index.html": "",
	})
	w := watcher{targets: []string{dir}}
	if got, want := w.folders(), []string{filepath.Dir(dir), dir, filepath.Join(dir, "docs")}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
