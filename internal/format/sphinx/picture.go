package sphinx

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"changesite/internal/format/translate"
	"changesite/internal/text/picture"
)

// Image returns the Markdown for the image that a directive shows.
func (d Directive) Image() string {
	p := translate.Picture{Address: d.Argument, Alt: d.Options["alt"], Width: d.Options["width"], Height: d.Options["height"]}
	if target := d.Options["target"]; strings.Contains(target, "/") || !strings.HasSuffix(target, "_") {
		p.Link = target // any other names a place in the docs
	}
	for class := range strings.FieldsSeq(d.Options["class"] + " " + d.Options["figclass"]) {
		if class == "only-light" || class == "only-dark" { // as the usual themes have it
			p.Address += "#" + class
		}
	}
	return p.Markdown()
}

// figure returns an image or a video, above its caption.
func (p *Project) figure(d Directive, m Markup) []translate.Line {
	content := translate.SkipBlank(d.Content)
	if d.Argument == "" && len(content) > 0 { // a long address may have the next line
		d = NewDirective(d.Line, d.Name, content[0].Bare(), content[1:])
	}
	d.Argument = p.pictureAddress(d.Argument)
	return translate.Stack([]translate.Line{d.With(d.Image())}, m.Blocks(d.Content))
}

// pictureAddress settles what only Sphinx knows: "/" is the folder of conf.py, and "name.*" is the file that suits the web.
func (p *Project) pictureAddress(name string) string {
	if strings.Contains(name, "//") || p.Doc.Tree == nil {
		return name
	}
	if stem, isPattern := strings.CutSuffix(name, ".*"); isPattern {
		entries, _ := fs.ReadDir(p.Doc.Tree, path.Dir(p.path(name))) // a missing picture gets its warning later
		for _, entry := range slices.Backward(entries) {             // an SVG before a PNG
			if extension := path.Ext(entry.Name()); entry.Name() == path.Base(stem)+extension && picture.HasName(entry.Name()) {
				name = stem + extension
				break
			}
		}
	}
	if strings.HasPrefix(name, "/") {
		return "/" + p.path(name)
	}
	return name
}
