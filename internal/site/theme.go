package site

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"
	"github.com/tdewolff/minify/v2/js"
	"github.com/tdewolff/minify/v2/svg"

	"changesite/assets"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/stencil"
	"changesite/templates"
)

// theme is the built-in templates and assets, with the user's in their place.
type theme struct {
	files map[string]config.File // by path, such as "templates/pr.html"

	parts map[string]*stencil.Template // the fragments that pages share, by name
	pages map[string]*stencil.Template // by name, such as "pr"

	assets      map[string][]byte // by path inside assetFolder
	assetFolder string            // its name holds a hash, so new pages never meet old scripts
}

// sharedTemplates are part of every page's template set.
var sharedTemplates = []string{"layout", "parts"}

var mediaTypes = map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": svgFile}

// svgFile is not SVG's media type, or inline SVG in templates would be minified with its actions.
const svgFile = "image/svg-file"

var minifier = func() *minify.M {
	m := minify.New()
	// Templates are minified once instead of pages 17,000 times. A fragment
	// cannot know what follows it, so its end tags stay.
	m.Add("text/html", &html.Minifier{KeepDocumentTags: true, KeepEndTags: true, KeepQuotes: true, TemplateDelims: html.GoTemplateDelims})
	m.AddFunc("text/css", css.Minify)
	m.AddFunc(svgFile, svg.Minify)
	m.AddFuncRegexp(regexp.MustCompile(`javascript$|^module$`), js.Minify)
	return m
}()

func loadTheme(cfg *config.Config, extras config.Extras) (*theme, error) {
	t := &theme{files: map[string]config.File{}, parts: map[string]*stencil.Template{}, pages: map[string]*stencil.Template{}, assets: map[string][]byte{}}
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
		t.files["assets/"+logoName(logo)] = *logo
	}
	overridden := slices.ContainsFunc(extras.Theme, func(file config.File) bool { return strings.HasPrefix(file.Path, "templates/") })
	if err := t.parseTemplates(overridden); err != nil {
		return nil, err
	}
	return t, t.bundleAssets(cfg.Accent)
}

func logoName(logo *config.File) string {
	return segment("logo" + strings.ToLower(path.Ext(logo.Path)))
}

// parseTemplates makes a set for each page. Only the built-in templates are
// known to suit stencils.
func (t *theme) parseTemplates(overridden bool) error {
	shared := template.New("")
	for _, name := range sharedTemplates {
		if err := t.parseInto(shared, name); err != nil {
			return err
		}
	}
	for _, file := range slices.Sorted(maps.Keys(t.files)) {
		name, isTemplate := strings.CutPrefix(strings.TrimSuffix(file, ".html"), "templates/")
		if !isTemplate || slices.Contains(sharedTemplates, name) {
			continue
		}
		page, err := shared.Clone()
		if err != nil {
			return err
		}
		if err := t.parseInto(page, name); err != nil {
			return err
		}
		t.pages[name] = stencil.New(page, "layout", overridden)
	}
	for _, part := range shared.Templates() {
		t.parts[part.Name()] = stencil.New(shared, part.Name(), overridden)
	}
	return nil
}

// parseInto adds a template file to a set. An override is parsed on top of the
// built-in file, so it need only define what it changes.
func (t *theme) parseInto(set *template.Template, name string) error {
	file := t.files["templates/"+name+".html"]
	builtIn, err := fs.ReadFile(templates.FS, name+".html")
	if err != nil {
		return err
	}
	sources := [][]byte{builtIn}
	if file.Path != "" {
		// Minifying joins lines, so mistakes are looked for in the file as written.
		if _, err := template.New(name).Parse(string(file.Data)); err != nil {
			return t.templateProblem(err)
		}
		sources = append(sources, file.Data)
	}
	for _, source := range sources {
		small, err := minifier.String("text/html", string(source))
		if err == nil {
			_, err = set.New(name + ".html").Parse(small)
		}
		if err != nil {
			return diag.Errorf(diag.Position{File: file.Name}, "%v", err).WithHint(templateHint)
		}
	}
	return nil
}

const templateHint = "Compare it with the built-in template of the same name; docs/theming.md lists what each one is given."

var templateError = regexp.MustCompile(`(?s)^(?:html/)?template: ?([\w-]+)(\.html)?:(\d+):(?:\d+:)? ?(.*)$`)

// templateProblem puts the user's file in the place of a template's name.
func (t *theme) templateProblem(err error) error {
	parts := templateError.FindStringSubmatch(err.Error())
	if parts == nil {
		return diag.Errorf(diag.Position{}, "%v", err).WithHint(templateHint)
	}
	file := t.files["templates/"+parts[1]+".html"]
	at := diag.Position{File: file.Name}
	if minified := parts[2] != ""; !minified {
		at.Line, _ = strconv.Atoi(parts[3])
	} else if _, action, ok := strings.Cut(parts[4], " at <"); ok {
		action, _, _ = strings.Cut(action, ">")
		if before, _, found := bytes.Cut(file.Data, []byte(action)); found {
			at.Line = bytes.Count(before, []byte("\n")) + 1
		}
	}
	return diag.Errorf(at, "%s", parts[4]).WithHint(templateHint)
}

// builtInStyles come first in the one stylesheet, so that a theme's own files win.
var builtInStyles = []string{
	"assets/css/site.css", "assets/css/frame.css", "assets/css/notes.css", "assets/css/lists.css", "assets/css/charts.css",
	"assets/css/release.css", "assets/css/compare.css", "assets/css/code.css", "assets/css/search.css", "assets/css/print.css",
}

func (t *theme) bundleAssets(accent string) error {
	var builtIn, added []byte
	hash := sha256.New()
	for _, name := range slices.Concat(builtInStyles, slices.Sorted(maps.Keys(t.files))) {
		file, pending := t.files[name]
		if !pending || !strings.HasPrefix(name, "assets/") {
			continue
		}
		delete(t.files, name)
		data := file.Data
		if mediaType := mediaTypes[path.Ext(name)]; mediaType != "" {
			small, err := minifier.String(mediaType, string(data))
			if err != nil {
				return diag.Errorf(diag.Position{File: file.Name}, "%v", err).WithHint("Correct the file's syntax.")
			}
			data = []byte(small)
		}
		fmt.Fprintf(hash, "%s %d %s", name, len(data), data)
		switch {
		case slices.Contains(builtInStyles, name):
			builtIn = append(builtIn, data...)
		case path.Dir(name) == "assets/css" && path.Ext(name) == ".css":
			added = append(added, data...)
		default:
			t.assets[strings.TrimPrefix(name, "assets/")] = data
		}
	}
	if accent != "" {
		builtIn = append(builtIn, ":root{--brand:"+accent+"}"...)
	}
	t.assets["css/site.css"] = append(builtIn, added...)
	hash.Write([]byte(accent))
	t.assetFolder = "assets/" + hex.EncodeToString(hash.Sum(nil)[:5]) + "/"
	return nil
}

var staticImport = regexp.MustCompile(`(?:from|import)\s*["'](\.\.?/[^"']+)["']`)

// imports returns the modules that a script needs before it runs, so that a
// page can ask for all of them at once.
func (t *theme) imports(script string) []string {
	found := []string{script}
	for i := 0; i < len(found); i++ {
		for _, match := range staticImport.FindAllSubmatch(t.assets[found[i]], -1) {
			if name := path.Join(path.Dir(found[i]), string(match[1])); !slices.Contains(found, name) {
				found = append(found, name)
			}
		}
	}
	return found[1:]
}
