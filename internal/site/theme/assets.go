package theme

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/links/urls"
	"changesite/internal/site/compact"
)

// builtInStyles come first in the stylesheet of all pages, so that a theme's own files win.
var builtInStyles = []string{
	"assets/css/tokens.css", "assets/css/scheme.css",
	"assets/css/site.css", "assets/css/frame.css", "assets/css/notes.css", "assets/css/pictures.css",
	"assets/css/lists.css", "assets/css/charts.css", "assets/css/home.css", "assets/css/notices.css",
	"assets/css/effects.css", "assets/css/code.css", "assets/css/search.css", "assets/css/print.css",
}

// pageStyles has the stylesheet that a template's pages add, so that the others are spared it. The theme's own files end each too.
var pageStyles = map[string]string{
	"compare": "css/compare.css", "cve": "css/exposure.css", "pr": "css/landings.css", "release": "css/release.css",
	"releases": "css/series-chart.css", "search": "css/search-page.css", "home": "css/masthead.css", "products": "css/masthead.css",
	"topic": "css/topic.css",
}

// StylesOf returns the stylesheet that a template's pages add, or "".
func StylesOf(template string) string { return pageStyles[template] }

func (t *Theme) bundleAssets(accent string) error {
	var builtIn, added []byte
	hash, ofPages := sha256.New(), slices.Collect(maps.Values(pageStyles))
	for _, name := range slices.Concat(builtInStyles, slices.Sorted(maps.Keys(t.files))) {
		file, pending := t.files[name]
		if !pending || !strings.HasPrefix(name, "assets/") {
			continue
		}
		delete(t.files, name)
		data, err := compact.File(name, file.Data)
		if err != nil {
			return diag.Errorf(diag.Position{File: file.Name}, "%v", err).WithHint("Correct the file's syntax.")
		}
		fmt.Fprintf(hash, "%s %d %s", name, len(data), data)
		switch {
		case slices.Contains(builtInStyles, name):
			builtIn = append(builtIn, data...)
		case path.Dir(name) == "assets/css" && path.Ext(name) == ".css" && !slices.Contains(ofPages, strings.TrimPrefix(name, "assets/")):
			added = append(added, data...)
		default:
			t.Assets[strings.TrimPrefix(name, "assets/")] = data
		}
	}
	t.Assets["css/site.css"] = slices.Concat(builtIn, []byte(accentRule(accent)), added)
	for _, name := range ofPages {
		t.Assets[name] = slices.Concat(t.Assets[name], added)
	}
	hash.Write([]byte(accent))
	t.AssetFolder = string(urls.Assets) + "/" + hex.EncodeToString(hash.Sum(nil)[:5]) + "/"
	return nil
}

var staticImport = regexp.MustCompile(`(?:from|import)\s*["'](\.\.?/[^"']+)["']`)

// Imports returns the modules that a script needs before it runs, so that a
// page can ask for all of them at once.
func (t *Theme) Imports(script string) []string {
	found := []string{script}
	for i := 0; i < len(found); i++ {
		for _, match := range staticImport.FindAllSubmatch(t.Assets[found[i]], -1) {
			if name := path.Join(path.Dir(found[i]), string(match[1])); !slices.Contains(found, name) {
				found = append(found, name)
			}
		}
	}
	return found[1:]
}
