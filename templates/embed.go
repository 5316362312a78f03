// Package templates holds the built-in html/template files.
package templates

import "embed"

// FS has layout.html, parts.html, and a file for each kind of page.
//
//go:embed *.html
var FS embed.FS
