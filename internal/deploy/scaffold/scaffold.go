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
)

var (
	//go:embed changesite.yaml.tmpl
	configTemplate string
	//go:embed workflow.yml
	blankWorkflow string
)

// Result is what [Init] did.
type Result struct {
	Created []string
	Kept    []string // they were there already
	// Blank is the workflow's file, if it cannot run until the action is filled in.
	Blank string
}

// Init writes in dir a commented config, which names the project's changelogs,
// and a workflow for GitHub Pages. The only file that it replaces is its own
// blank workflow.
func Init(dir string, changelogs []string, action Action) (Result, error) {
	var result Result
	config, err := configFor(changelogs)
	if err != nil {
		return result, err
	}
	workflowPath := filepath.Join(dir, ".github", "workflows", "release-notes.yml")
	if action != "" && isBlank(workflowPath) {
		_ = os.Remove(workflowPath) // if it stays, it is reported as kept and blank
	}
	for _, file := range []struct {
		path string
		data []byte
	}{
		{configPath(dir), config},
		{workflowPath, []byte(action.workflow())},
	} {
		switch isNew, err := create(file.path, file.data); {
		case err != nil:
			return result, diag.Errorf(diag.Position{File: file.path}, "cannot create it: %v", err).
				WithHint("Check that you may write to this folder.")
		case isNew:
			result.Created = append(result.Created, file.path)
		default:
			result.Kept = append(result.Kept, file.path)
		}
	}
	if isBlank(workflowPath) {
		result.Blank = workflowPath
	}
	return result, nil
}

func isBlank(workflowPath string) bool {
	text, _ := os.ReadFile(workflowPath)
	return string(text) == blankWorkflow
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

func configFor(changelogs []string) ([]byte, error) {
	var sources []string
	for _, path := range changelogs {
		sources = append(sources, filepath.ToSlash(path))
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
