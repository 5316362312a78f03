package fragments

import "io/fs"

// Marks returns the files and folders of a project which may show that it keeps fragments.
func Marks(project fs.FS) (found []string) {
	for _, t := range tools {
		for _, mark := range t.marks {
			if _, err := fs.Stat(project, mark); err == nil {
				found = append(found, mark)
			}
		}
	}
	return found
}
