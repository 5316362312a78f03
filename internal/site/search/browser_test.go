package search

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	"changesite/internal/testkit"
	"changesite/internal/testkit/chromium"
)

// openIndex returns a blank page of a server that has the scripts under /js/
// and the index of corpora under /search/.
func openIndex(t *testing.T, corpora ...Corpus) context.Context {
	t.Helper()
	index := fstest.MapFS{}
	for _, file := range Build(corpora...) {
		index["search/"+file.Name] = &fstest.MapFile{Data: file.Data}
	}
	scripts := http.Dir(filepath.Join(testkit.Root(t), "assets", "js"))
	mux := http.NewServeMux()
	mux.Handle("/js/", http.StripPrefix("/js/", http.FileServer(scripts)))
	mux.Handle("/search/", http.FileServerFS(index))
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<!doctype html><title>Blank</title>")
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)

	tab := chromium.Start(t)
	if err := chromedp.Do(tab, chromedp.Navigate(server.URL)); err != nil {
		t.Fatal(err)
	}
	return tab
}

// call runs an async JavaScript function of one argument in tab.
func call[T any](tab context.Context, t *testing.T, function string, argument any) T {
	t.Helper()
	encoded, err := json.Marshal(argument)
	if err != nil {
		t.Fatal(err)
	}
	script := fmt.Sprintf("(%s)(%s)", function, encoded)
	result, err := chromedp.Run(tab, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		t.Fatal(err)
	}
	return result
}
