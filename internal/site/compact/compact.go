// Package compact minifies templates and assets.
package compact

import (
	"path"
	"regexp"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"
	"github.com/tdewolff/minify/v2/js"
	"github.com/tdewolff/minify/v2/svg"
)

var mediaTypes = map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": svgFile}

// svgFile is not SVG's media type, or inline SVG in templates would be minified with its actions.
const svgFile = "image/svg-file"

var minifier = func() *minify.M {
	m := minify.New()
	// Templates are minified once, instead of every page. A fragment cannot know
	// what follows it, so its end tags stay.
	m.Add("text/html", &html.Minifier{KeepDocumentTags: true, KeepEndTags: true, KeepQuotes: true, TemplateDelims: html.GoTemplateDelims})
	m.AddFunc("text/css", css.Minify)
	m.AddFunc(svgFile, svg.Minify)
	m.AddFuncRegexp(regexp.MustCompile(`javascript$|^module$`), js.Minify)
	return m
}()

// File minifies a file as its name's extension says. Other files stay as they are.
func File(name string, data []byte) ([]byte, error) {
	mediaType := mediaTypes[path.Ext(name)]
	if mediaType == "" {
		return data, nil
	}
	small, err := minifier.String(mediaType, string(data)) // Bytes would overwrite data
	return []byte(small), err
}
