// Package assets holds the built-in styles, scripts and icon.
package assets

import "embed"

// FS has the files as they are written; a build minifies them.
//
//go:embed css js icon.svg
var FS embed.FS
