package previous

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"changesite/internal/deploy/output"
	"changesite/internal/diag"
	"changesite/internal/links/manifest"
	"changesite/internal/source/git"
)

const (
	downloadTimeout = 2 * time.Minute
	maxDownload     = 256 << 20
)

// atURL reads the history of a live site. Only a 404 means that it has none.
func atURL(ctx context.Context, location string, offline bool) (History, error) {
	const name = manifest.FileName
	at := diag.Position{File: git.WithoutCredentials(location)}
	site, err := url.Parse(location)
	if err != nil || site.Scheme != "http" && site.Scheme != "https" {
		return History{}, diag.Errorf(at, "this is not the address of a site").
			WithHint("Give --previous a folder, or a URL that starts with https://.")
	}
	if offline {
		return History{}, diag.Errorf(at, "the previous site cannot be read with --offline").
			WithHint("Leave out --offline, or give --previous a folder that holds a copy of %s.", name)
	}
	data, err := download(ctx, site.JoinPath(name).String())
	if isWebPage(data) {
		return History{}, diag.Errorf(at, "the previous site answers with a web page, perhaps a login page, instead of %s", name).
			WithHint("If the site is private, give --previous a folder that holds a copy of that file, or use `changesite publish`.")
	}
	if err != nil {
		if failure, ok := errors.AsType[*url.Error](err); ok {
			err = failure.Err // the rest repeats the URL, with its user name
		}
		return History{}, diag.Errorf(at, "cannot read %s from the previous site: %v", name, err).
			WithHint("Try again when the site answers. Building without it would break links to pages that have moved.")
	}
	var builtFiles []byte
	if data == nil {
		builtFiles, _ = download(ctx, site.JoinPath(output.RecordName).String()) // many servers refuse dotfiles
	}
	return Parse(at.File, data, builtFiles)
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
