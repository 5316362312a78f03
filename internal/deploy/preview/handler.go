package preview

import (
	"bytes"
	"errors"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"changesite/internal/text/picture"
)

type handler struct {
	current *live
	report  func(error)
}

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	now := h.current.Load()
	if now.id == "" { // hold the request until the first build ends
		select {
		case <-now.replaced:
			now = h.current.Load()
		case <-r.Context().Done():
			return
		}
	}
	w.Header().Set("Cache-Control", "no-store")
	allowLocalOrigin(w, r)
	switch r.URL.Path {
	case scriptPath:
		now.send(w, http.StatusOK, scriptPath, reloadScript)
	case stylePath:
		now.send(w, http.StatusOK, stylePath, failureStyle)
	case socketPath:
		h.announceBuilds(w, r)
	default:
		if err := now.serveSite(w, r); err != nil {
			now.reported.Do(func() { h.report(err) })
			failed := state{id: now.id, failure: err.Error()}
			failed.send(w, http.StatusInternalServerError, "index.html", blankPage("This page cannot be made"))
		}
	}
}

// serveSite answers as GitHub Pages does, except that / leads to the site. It
// writes nothing if it fails.
func (s *state) serveSite(w http.ResponseWriter, r *http.Request) error {
	if s.site.ReadFile == nil {
		s.send(w, http.StatusInternalServerError, "index.html", blankPage("The build failed"))
		return nil
	}
	name, inside := strings.CutPrefix(r.URL.Path, s.site.BasePath)
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	switch {
	case r.URL.Path+"/" == s.site.BasePath, inside && s.has(name+"/index.html"):
		redirect(w, r, r.URL.Path+"/", http.StatusMovedPermanently)
		return nil
	case inside && picture.IsVideo(name): // a player seeks by asking for ranges
		if data, err := s.site.ReadFile(name); err == nil {
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
			return nil
		}
	case inside:
		if err := s.sendFile(w, http.StatusOK, name); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	case r.URL.Path == "/":
		redirect(w, r, s.site.BasePath, http.StatusFound)
		return nil
	}
	return s.sendFile(w, http.StatusNotFound, "404.html")
}

func (s *state) has(name string) bool {
	_, err := s.site.ReadFile(name)
	return !errors.Is(err, fs.ErrNotExist)
}

func (s *state) sendFile(w http.ResponseWriter, status int, name string) error {
	data, err := s.site.ReadFile(name)
	if err == nil {
		s.send(w, status, name, data)
	}
	return err
}

func redirect(w http.ResponseWriter, r *http.Request, to string, status int) {
	target := url.URL{Path: to, RawQuery: r.URL.RawQuery}
	http.Redirect(w, r, target.String(), status)
}

func (s *state) send(w http.ResponseWriter, status int, name string, data []byte) {
	extension := path.Ext(name)
	if contentType := mime.TypeByExtension(extension); contentType != "" {
		w.Header().Set("Content-Type", contentType)
	}
	if extension == ".html" {
		data = s.decorate(data)
	}
	w.WriteHeader(status)
	_, _ = w.Write(data) // the browser may have left
}

func blankPage(title string) []byte {
	return []byte(`<!doctype html><html lang="en"><meta charset="utf-8"><title>` + title + `</title><h1>` + title + `</h1>`)
}
