package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"changesite/internal/diag"
	"changesite/internal/source/git"
)

const (
	downloadTimeout = 2 * time.Minute
	maxDownload     = 256 << 20
)

// Previous reads the file name from a built site: a folder, or an http or https
// URL. It returns nil and no error if the site has no such file. Every other
// failure is an error, because to carry on would lose what the file records.
func Previous(ctx context.Context, location, name string, offline bool) ([]byte, error) {
	if !IsRemote(location) {
		file := filepath.Join(location, name)
		data, err := os.ReadFile(file)
		if err == nil || errors.Is(err, fs.ErrNotExist) {
			return data, nil
		}
		return nil, asProblem(file, err)
	}

	at := diag.Position{File: git.WithoutCredentials(location)}
	site, err := url.Parse(location)
	if err != nil || site.Scheme != "http" && site.Scheme != "https" {
		return nil, diag.Errorf(at, "this is not the address of a site").
			WithHint("Give --previous a folder, or a URL that starts with https://.")
	}
	if offline {
		return nil, diag.Errorf(at, "the previous site cannot be read with --offline").
			WithHint("Leave out --offline, or give --previous a folder that holds a copy of %s.", name)
	}
	data, err := download(ctx, site.JoinPath(name).String())
	if isWebPage(data) {
		return nil, diag.Errorf(at, "the previous site answers with a web page, such as one to log in, in place of %s", name).
			WithHint("If the site is private, give --previous a folder that holds a copy of that file, or use `changesite publish`.")
	}
	if err != nil {
		if failure, ok := errors.AsType[*url.Error](err); ok {
			err = failure.Err // the rest repeats the URL, with its user name
		}
		return nil, diag.Errorf(at, "cannot read %s from the previous site: %v", name, err).
			WithHint("Try again when the site answers. Building without it would break links to pages that have moved.")
	}
	return data, nil
}

// isWebPage goes by the content, as a host may send any file as text/html.
func isWebPage(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(data, "\ufeff \t\r\n"), []byte("<"))
}

// download returns nil and no error for a 404.
func download(ctx context.Context, address string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Cache-Control", "no-cache")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()

	switch response.StatusCode {
	case http.StatusOK:
		return io.ReadAll(http.MaxBytesReader(nil, response.Body, maxDownload))
	case http.StatusNotFound:
		return nil, nil
	}
	return nil, fmt.Errorf("the server answered %s", response.Status)
}
