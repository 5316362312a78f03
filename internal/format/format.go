// Package format separates where notes come from and how they are
// written. A [Document] goes into a [Reader], and [Contents] come out.
//
// Each format is a package below this one, with a line in package registry.
// What they share is beside them, in the packages credit, heading and phrase.
package format

import (
	"path"
	"slices"
	"strings"
)

// Reader reads one document. Documents are read in parallel.
type Reader func(Document, *Context) Contents

// Format is a way to write notes in a file.
type Format struct {
	// Claims reports whether the file at a slash path is in this format.
	Claims func(path, text string) bool
	Read   Reader
	// Standing and Extent are those of its documents.
	Standing Standing
	Extent   Extent
}

// HasExtension returns a test of whether a path ends in one of the extensions, in any letter case.
func HasExtension(extensions ...string) func(path, text string) bool {
	return func(name, _ string) bool { return slices.Contains(extensions, strings.ToLower(path.Ext(name))) }
}
