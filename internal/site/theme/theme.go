// Package theme loads the built-in templates and assets, with the user's in their place.
package theme

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"changesite/assets"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/links/urls"
	"changesite/templates"
)

// Theme is a site's templates and assets. It is safe for concurrent use.
type Theme struct {
	Fragments *Set            // what pages share
	Pages     map[string]*Set // by name, such as "pr"

	Assets      map[string][]byte // by path inside AssetFolder
	AssetFolder string            // its name holds a hash, so new pages never meet old scripts
	Logo        string            // its path inside AssetFolder, or ""

	Problems diag.List // warnings about files that have no effect

	files     map[string]config.File // by path, such as "templates/pr.html"
	overrides map[string]*override   // by the name that each is parsed as
	shared    map[string]bool        // the names of the built-in templates in Fragments
}

// Load returns the theme for a config and the files that it names.
func Load(cfg *config.Config, extras config.Extras) (*Theme, error) {
	t := &Theme{files: map[string]config.File{}, Pages: map[string]*Set{}, Assets: map[string][]byte{}}
	t.overrides, t.shared = map[string]*override{}, map[string]bool{}
	for folder, embedded := range map[string]fs.FS{"templates/": templates.FS, "assets/": assets.FS} {
		err := fs.WalkDir(embedded, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(embedded, name)
			t.files[folder+name] = config.File{Name: folder + name, Data: data}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	for _, file := range extras.Theme {
		if _, builtIn := t.files[file.Path]; !builtIn && strings.HasPrefix(file.Path, "templates/") {
			return nil, diag.Errorf(diag.Position{File: file.Name}, "there is no such template to override").
				WithHint("Did you mean %s?", diag.Nearest(file.Path, slices.Sorted(maps.Keys(t.files))))
		}
		t.files[file.Path] = file
	}
	if logo := extras.Logo; logo != nil {
		t.Logo = urls.Segment("logo" + strings.ToLower(path.Ext(logo.Path)))
		t.files["assets/"+t.Logo] = *logo
		if !logo.IsImage() {
			t.Problems = append(t.Problems, diag.Warningf(cfg.At("logo"), "the logo %s is not an image that browsers can show", logo.Name).
				WithHint("Name an SVG, PNG, JPEG, GIF, WebP, AVIF or ICO file."))
		}
	}
	if err := t.parseTemplates(); err != nil {
		return nil, err
	}
	return t, t.bundleAssets(cfg.Accent)
}
