package fragments

import (
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"changesite/internal/diag"
)

var (
	frontMatter = regexp.MustCompile(`(?s)\A\s*---[ \t]*\n(.*?)(?m:^---[ \t]*$)`)
	steps       = []string{"major", "minor", "patch", "none"}
	stepTitles  = []string{"Major Changes", "Minor Changes", "Patch Changes", "Other Changes"}
)

// changesets gives each file's note to the packages that its front matter names.
func (r *reader) changesets(folder string) {
	r.Folders = append(r.Folders, folder)
	// While pre-releases are made, the files that they shipped stay.
	var pre struct{ Changesets []string }
	r.loadJSON(path.Join(folder, "pre.json"), &pre)
	var root struct{ Name string }
	r.loadJSON(path.Join(r.Dir, "package.json"), &root)

	packages := sync.OnceValue(r.packageNames)
	var all []fragment
	for _, file := range r.filesIn(folder) {
		if id, isMarkdown := strings.CutSuffix(path.Base(file), ".md"); isMarkdown && !slices.Contains(pre.Changesets, id) {
			all = append(all, r.changeset(file, root.Name, packages)...)
		}
	}
	r.add(folder, all)
}

func (r *reader) changeset(file, rootPackage string, packages func() []string) (found []fragment) {
	text, ok := r.text(file)
	if !ok {
		return nil
	}
	matter := frontMatter.FindStringSubmatchIndex(text)
	if matter == nil {
		r.skip(file, 1, "it has no front matter", "Start it with a line such as `\"my-package\": patch`, between two lines of `---`.")
		return nil
	}
	var stepOf map[string]string
	if !r.decodeYAML(file, text[:matter[3]], &stepOf) {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(stepOf)) {
		at := diag.Position{File: r.Name(file), Line: 1 + strings.Count(text[:max(0, strings.Index(text, name))], "\n")}
		if !slices.Contains(steps, stepOf[name]) {
			r.Problems = append(r.Problems, diag.Warningf(at, "%q is not a bump that Changesets knows", stepOf[name]).
				WithHint("Write major, minor, patch or none."))
		}
		if name != rootPackage && !r.Fetched && len(packages()) > 0 && !isAmong(name, packages()) {
			r.Problems = append(r.Problems, diag.Warningf(at, "the project has no package %q", name).
				WithHint("Write the name from its package.json, such as %q.", diag.Nearest(name, packages())))
		}
	}
	f := fragment{file: file, line: 1 + strings.Count(text[:matter[1]], "\n"), text: text[matter[1]:], markup: inMarkdown}
	if strings.TrimSpace(f.text) == "" {
		return nil
	}
	if len(stepOf) == 0 {
		stepOf = map[string]string{rootPackage: "none"}
	}
	for _, name := range slices.Sorted(maps.Keys(stepOf)) {
		f.headings = []heading{headingFor(slices.Index(steps, stepOf[name]), stepTitles, stepOf[name])}
		if f.pkg = name; name == rootPackage {
			f.pkg = ""
		}
		found = append(found, f)
	}
	return found
}

// packageNames returns the names in the project's package.json files. For a changelog without one, it has the folder's name.
func (r *reader) packageNames() (names []string) {
	_ = fs.WalkDir(r.Tree, r.Dir, func(folder string, e fs.DirEntry, err error) error {
		if err != nil || !e.IsDir() {
			return nil //nolint:nilerr // a folder that cannot be read has no package that we could name
		}
		if folder != r.Dir && (e.Name() == "node_modules" || strings.HasPrefix(e.Name(), ".")) {
			return fs.SkipDir
		}
		var manifest struct{ Name string }
		if data, err := fs.ReadFile(r.Tree, path.Join(folder, "package.json")); err == nil && json.Unmarshal(data, &manifest) == nil {
			names = append(names, manifest.Name)
		} else if r.exists(path.Join(folder, "CHANGELOG.md")) {
			names = append(names, e.Name())
		}
		return nil
	})
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || name == "." })
}

func isAmong(name string, packages []string) bool {
	return slices.Contains(packages, name) || slices.Contains(packages, path.Base(name))
}

// loadJSON fills value from a file, if there is one.
func (r *reader) loadJSON(file string, value any) {
	if data, err := fs.ReadFile(r.Tree, file); err == nil {
		if err := json.Unmarshal(data, value); err != nil {
			r.skip(file, 0, "its JSON cannot be read: "+err.Error(),
				"Correct the file. It says which package and release the changesets are for.")
		}
	}
}
