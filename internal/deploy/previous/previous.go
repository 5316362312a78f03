// Package previous reads the link history that earlier builds left in a folder,
// at a URL or on a branch. It tells a first build from a history that was lost.
package previous

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"changesite/internal/deploy/output"
	"changesite/internal/diag"
	"changesite/internal/links/manifest"
	"changesite/internal/source/git"
)

// History is the link history of one copy of a site. The zero value stands for no copy.
type History struct {
	*manifest.Manifest
	Location string // for messages, so it holds no credentials
	lost     bool   // a build wrote a manifest there, and it is gone
}

func (h History) exists() bool { return h.Manifest != nil && h.Format != 0 }

// Parse returns the history of a site, from the contents of its manifest and of
// its list of built files. Each is nil if the site lacks it.
func Parse(location string, data, builtFiles []byte) (History, error) {
	m, err := manifest.Parse(location, data)
	h := History{Manifest: m, Location: location}
	if data == nil {
		record, _ := output.ParseRecord(location, builtFiles) // a server may answer with anything, which lists no file
		h.lost = record.Has(manifest.FileName)
	}
	return h, err
}

// Named reads the history at the folder or URL that the user named, if any.
func Named(ctx context.Context, location string, offline bool) (History, error) {
	if location == "" {
		return History{}, nil
	}
	if git.IsURL(location) {
		return atURL(ctx, location, offline)
	}
	if _, err := os.Stat(location); errors.Is(err, fs.ErrNotExist) {
		return History{}, diag.Errorf(diag.Position{File: location}, "there is no such folder to read the link history from").
			WithHint("Correct --previous. For a first build, leave it out or create the folder.")
	}
	return InFolder(location)
}

// InFolder reads the history in a folder, which need not exist.
func InFolder(dir string) (History, error) {
	data, err := readIfPresent(filepath.Join(dir, manifest.FileName))
	var builtFiles []byte
	if data == nil && err == nil {
		builtFiles, err = readIfPresent(filepath.Join(dir, output.RecordName))
	}
	if err != nil {
		return History{}, diag.Errorf(diag.Position{File: dir}, "cannot read the link history: %v", err).
			WithHint("Check that this is a site's folder, and that you may read it.")
	}
	return Parse(dir, data, builtFiles)
}

// AddressIn returns the address that the site in a folder was built for, or "".
func AddressIn(dir string) (string, error) {
	h, err := InFolder(dir)
	if err != nil {
		return "", err
	} else if h.lost {
		return "", h.loss()
	}
	return h.BaseURL, nil
}

func readIfPresent(file string) ([]byte, error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// Join merges the history that the user named with the others. Where they differ,
// the earlier wins, and only the last is left unchanged. A lost history is an
// error, unless the named one takes its place.
func Join(named History, others ...History) (*manifest.Manifest, diag.List) {
	joined := &manifest.Manifest{}
	for _, h := range append([]History{named}, others...) {
		if h.lost && !named.exists() {
			return nil, diag.List{h.loss()}
		}
		if h.Manifest != nil {
			joined.Join(h.Manifest)
		}
	}
	if named.Location != "" && !named.exists() {
		return joined, diag.List{diag.Noticef(diag.Position{File: named.Location}, "has no link history, so this counts as a first build").
			WithHint("If a site was published before, check --previous.")}
	}
	return joined, nil
}

func (h History) loss() diag.Problem {
	at := diag.Position{File: h.Location}
	return diag.Errorf(at, "the link history is lost: a build wrote %s here, and it is gone", manifest.FileName).
		WithHint("Restore that file, or give --previous a copy of the site that has it. " +
			"To start a new history, which may break old links, delete the whole site.")
}
