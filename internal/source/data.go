package source

import (
	"context"
	"path"
	"slices"
	"strings"

	"changesite/internal/diag"
)

// LoadData reads the JSON, YAML and Markdown files that spec names, whatever they are called.
// It is for data that goes with the notes, and reads no tags of a fetched repository.
func LoadData(ctx context.Context, spec Spec, options Options) (Set, diag.List) {
	spec.isData = true
	if isReadThroughGit(spec) {
		return loadRemote(ctx, spec, options)
	}
	return loadLocal(ctx, spec, options)
}

// choose picks the files of a tree that spec asks for.
func (spec Spec) choose(t tree, isProject bool) *choice {
	if !spec.isData {
		return choose(t, spec.Paths, isProject)
	}
	c := &choice{tree: t, picks: map[string]pick{}, isData: true}
	for _, pattern := range spec.Paths {
		c.addPattern(pattern)
	}
	if len(spec.Paths) == 0 {
		c.addPattern(".")
	}
	if len(c.picks) == 0 && c.problems.Err() == nil {
		c.problems = append(c.problems, diag.Errorf(diag.Position{File: t.name(".")}, "found no JSON, YAML or Markdown file here").
			WithHint("Check the path, and any patterns under `paths`."))
	}
	return c
}

// considerData picks e if it may hold data.
func (c *choice) considerData(e entry) {
	switch {
	case !slices.Contains([]string{".json", ".yaml", ".yml", ".md"}, strings.ToLower(path.Ext(e.path))):
	case e.kind == outerLink:
		c.problems = append(c.problems, diag.Warningf(diag.Position{File: c.tree.name(e.path)}, "skipped a symbolic link").
			WithHint("To read what it leads to, name that too."))
	case !c.picks[e.path].named:
		c.picks[e.path] = pick{entry: e}
	}
}
