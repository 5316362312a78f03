package testkit

import (
	"bytes"
	"compress/gzip"
	"io/fs"
	"mime"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// Pages serves dir on loopback as GitHub Pages would, until the test ends. It
// returns the site's URL, which ends in basePath and a slash.
func Pages(tb testing.TB, dir, basePath string) string {
	tb.Helper()
	server := httptest.NewServer(PagesHandler(dir, basePath))
	tb.Cleanup(server.Close)
	return server.URL + withSlashes(basePath)
}

// PagesHandler serves dir under basePath like GitHub Pages: /folder redirects
// to /folder/, a missing path gets 404.html with status 404, letter case
// counts, folders are not listed, and responses are compressed.
//
// It shares no code with the preview server, so that each checks the other.
func PagesHandler(dir, basePath string) http.Handler {
	return pages{files: os.DirFS(dir), base: withSlashes(basePath)}
}

func withSlashes(basePath string) string {
	return strings.TrimSuffix(path.Clean("/"+basePath), "/") + "/"
}

type pages struct {
	files fs.FS
	base  string
}

func (p pages) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !strings.HasPrefix(r.URL.Path+"/", p.base) {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Access-Control-Allow-Origin", "*")
	name := strings.TrimPrefix(r.URL.Path, strings.TrimSuffix(p.base, "/"))
	if strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	if data, ok := p.read(name); ok {
		send(w, r, http.StatusOK, name, data)
	} else if _, ok := p.read(name + "/index.html"); ok {
		folder := url.URL{Path: r.URL.Path + "/", RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, folder.String(), http.StatusMovedPermanently)
	} else if data, ok := p.read("/404.html"); ok {
		send(w, r, http.StatusNotFound, "404.html", data)
	} else {
		http.NotFound(w, r)
	}
}

func (p pages) read(name string) ([]byte, bool) {
	name = strings.TrimPrefix(name, "/")
	data, err := fs.ReadFile(p.files, name)
	// Linux minds letter case by itself, and listing folders is slow.
	return data, err == nil && (runtime.GOOS == "linux" || p.spelledExactly(name))
}

func (p pages) spelledExactly(name string) bool {
	for ; name != "."; name = path.Dir(name) {
		entries, _ := fs.ReadDir(p.files, path.Dir(name))
		if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == path.Base(name) }) {
			return false
		}
	}
	return true
}

func send(w http.ResponseWriter, r *http.Request, status int, name string, data []byte) {
	contentType := mime.TypeByExtension(path.Ext(name))
	if contentType == "" {
		contentType = "application/octet-stream"
	}
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Vary", "Accept-Encoding")
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		data = Gzip(data)
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	w.WriteHeader(status)
	_, _ = w.Write(data) // the client may have left
}

// A new writer takes longer than compressing a page does.
var gzipWriters = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// Gzip returns data as a web server sends it.
func Gzip(data []byte) []byte {
	zip, _ := gzipWriters.Get().(*gzip.Writer)
	defer gzipWriters.Put(zip)
	var packed bytes.Buffer
	zip.Reset(&packed)
	_, _ = zip.Write(data) // writing to a buffer cannot fail
	_ = zip.Close()
	return packed.Bytes()
}
