package config

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/text/conflict"
	"changesite/internal/text/decode"
	"changesite/internal/text/picture"
)

// Extras is the contents of the files that a config names beside its sources.
type Extras struct {
	Logo   *File
	Pages  []File // Markdown, decoded
	Images []File // those in the folder of pages, and any others that a page shows
	Theme  []File // Path starts with "templates/" or "assets/"
}

// File is a logo, a page, an image or a file of a theme.
type File struct {
	Name string // for messages
	Path string // with slashes, inside its folder
	Data []byte
	// RepositoryLinks has the whole address for each link of a page that leads to another file of its repository.
	RepositoryLinks map[string]string
}

// ReadExtras reads the logo, the pages and the theme.
func (c *Config) ReadExtras() (Extras, diag.List) {
	var extras Extras
	var problems diag.List
	fail := func(key string, err error) {
		if problem, ok := errors.AsType[diag.Problem](err); ok {
			problems = append(problems, problem)
		} else if err != nil {
			problems = append(problems, diag.Errorf(c.At(key), "cannot read %s: %v", key, err).
				WithHint("The path is relative to the config's folder."))
		}
	}
	if c.Logo != "" {
		data, err := decode.ReadFile(c.Resolve(c.Logo))
		fail("logo", err)
		extras.Logo = &File{Name: c.Resolve(c.Logo), Path: filepath.Base(c.Logo), Data: data}
	}
	var err error
	isPage := func(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }
	extras.Pages, err = readFolder(c.Resolve(c.Pages), &problems, isPage)
	if err == nil {
		extras.Images, err = readFolder(c.Resolve(c.Pages), &problems, picture.HasName)
	}
	fail("pages", err)
	extras.Theme, err = readFolder(c.Resolve(c.Theme), &problems, func(name string) bool {
		return strings.HasPrefix(name, "templates/") || strings.HasPrefix(name, "assets/")
	})
	fail("theme", err)
	return extras, problems
}

// readFolder reads the wanted files below dir, leaving out hidden files and
// editors' backups. It follows no link that leads outside.
func readFolder(dir string, problems *diag.List, wanted func(string) bool) ([]File, error) {
	if dir == "" {
		return nil, nil
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	var files []File
	err = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains("/"+name, "/.") || strings.HasSuffix(name, "~") || !wanted(name) {
			return err
		}
		file := File{Name: filepath.Join(dir, filepath.FromSlash(name)), Path: name}
		if file.Data, err = root.ReadFile(name); err != nil {
			return err
		}
		switch strings.ToLower(path.Ext(name)) {
		case ".md", ".html", ".css", ".js":
			var text string
			var warnings diag.List
			text, warnings, err = decode.Text(file.Name, file.Data)
			*problems = slices.Concat(*problems, warnings, conflict.Find(file.Name, text))
			file.Data = []byte(text)
		}
		files = append(files, file)
		return err
	})
	return files, err
}
