package preview

import (
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"
)

type handler struct {
	current *live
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
	switch r.URL.Path {
	case scriptPath:
		now.send(w, http.StatusOK, scriptPath, reloadScript)
	case stylePath:
		now.send(w, http.StatusOK, stylePath, failureStyle)
	case socketPath:
		h.announceBuilds(w, r)
	default:
		now.serveSite(w, r)
	}
}

// serveSite answers as GitHub Pages does, except that / leads to the site.
func (s *state) serveSite(w http.ResponseWriter, r *http.Request) {
	if s.site.Files == nil {
		s.send(w, http.StatusInternalServerError, "index.html", blankPage("The build failed"))
		return
	}
	name, inside := strings.CutPrefix(r.URL.Path, s.site.BasePath)
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	data, isFile := s.site.Files[name]
	_, isFolder := s.site.Files[name+"/index.html"]
	switch {
	case inside && isFile:
		s.send(w, http.StatusOK, name, data)
	case inside && isFolder, r.URL.Path+"/" == s.site.BasePath:
		redirect(w, r, r.URL.Path+"/", http.StatusMovedPermanently)
	case !inside && r.URL.Path == "/":
		redirect(w, r, s.site.BasePath, http.StatusFound)
	default:
		if data = s.site.Files["404.html"]; data == nil {
			data = blankPage("Not found")
		}
		s.send(w, http.StatusNotFound, "404.html", data)
	}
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
