// Package scaffold gives a project what it needs to publish its release notes.
package scaffold

import (
	"bytes"
	_ "embed" // for the two files
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"text/template"

	"changesite/internal/diag"
	"changesite/internal/source"
)

var (
	//go:embed changesite.yaml.tmpl
	configTemplate string
	//go:embed workflow.yml
	workflow []byte
)

// Init writes a commented config, which lists the changelogs found in dir, and
// a workflow for GitHub Pages. It returns the files that it created, and those
// that it kept because they were there already.
func Init(dir string) (created, kept []string, err error) {
	config, err := configFor(dir)
	if err != nil {
		return nil, nil, err
	}
	for _, file := range []struct {
		path string
		data []byte
	}{
		{configPath(dir), config},
		{filepath.Join(dir, ".github", "workflows", "release-notes.yml"), workflow},
	} {
		switch isNew, err := create(file.path, file.data); {
		case err != nil:
			return created, kept, diag.Errorf(diag.Position{File: file.path}, "cannot create it: %v", err).
				WithHint("Check that you may write to this folder.")
		case isNew:
			created = append(created, file.path)
		default:
			kept = append(kept, file.path)
		}
	}
	return created, kept, nil
}

// configPath prefers a config under another name, which a new one would hide.
func configPath(dir string) string {
	for _, name := range []string{"changesite.yaml", "changesite.yml", "content/changesite.yaml"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return filepath.Join(dir, name)
		}
	}
	return filepath.Join(dir, "changesite.yaml")
}

func configFor(dir string) ([]byte, error) {
	var sources []string
	for _, found := range source.Find(dir) {
		relative, err := filepath.Rel(dir, found)
		if err != nil {
			return nil, err
		}
		sources = append(sources, filepath.ToSlash(relative))
	}
	var config bytes.Buffer
	err := template.Must(template.New("config").Parse(configTemplate)).Execute(&config, sources)
	return config.Bytes(), err
}

// create writes a file unless something has its name, be it a dangling link.
func create(path string, data []byte) (isNew bool, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return false, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		// Half a file would be kept by the next run.
		return false, errors.Join(err, os.Remove(path))
	}
	return true, nil
}
