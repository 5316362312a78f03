package fragments

import (
	"io/fs"
	"path"
	"slices"
)

// Marks returns the files and folders of a project which may show that it keeps fragments.
func Marks(project fs.FS) (found []string) {
	marks := slices.Clone(unreleasedFolders)
	for _, t := range tools {
		marks = append(marks, t.marks...)
	}
	for _, folder := range sharedFolders {
		marks = append(marks, path.Join(folder, "*.md"))
	}
	for _, mark := range marks {
		matches, _ := fs.Glob(project, mark) // the patterns are valid
		found = append(found, matches...)
	}
	return found
}
