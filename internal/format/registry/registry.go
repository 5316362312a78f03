// Package registry lists the formats that a file may be in.
package registry

import (
	"slices"

	"changesite/internal/format"
	"changesite/internal/format/asciidoc"
	"changesite/internal/format/debian"
	"changesite/internal/format/gnu"
	"changesite/internal/format/krel"
	"changesite/internal/format/mdx"
	"changesite/internal/format/myst"
	"changesite/internal/format/parser"
	"changesite/internal/format/plain"
	"changesite/internal/format/rdoc"
	"changesite/internal/format/rst"
)

// formats are asked in order. Markdown is last, as it claims every file.
var formats = []format.Format{
	krel.Format,
	myst.Format,
	mdx.Format,
	asciidoc.Format,
	debian.Format,
	gnu.Format,
	rst.Format,
	rdoc.Format,
	plain.Format,
	parser.Format,
}

// For returns the format of the file at a slash path.
func For(path, text string) format.Format {
	return formats[slices.IndexFunc(formats, func(f format.Format) bool { return f.Claims(path, text) })]
}
