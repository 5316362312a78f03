package fragments

import (
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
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

	var all []fragment
	for _, file := range r.filesIn(folder) {
		if id, isMarkdown := strings.CutSuffix(path.Base(file), ".md"); isMarkdown && !slices.Contains(pre.Changesets, id) {
			all = append(all, r.changeset(file, root.Name)...)
		}
	}
	r.add(folder, all)
}

func (r *reader) changeset(file, rootPackage string) (found []fragment) {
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

// loadJSON fills value from a file, if there is one.
func (r *reader) loadJSON(file string, value any) {
	if data, err := fs.ReadFile(r.Tree, file); err == nil {
		if err := json.Unmarshal(data, value); err != nil {
			r.skip(file, 0, "its JSON cannot be read: "+err.Error(),
				"Correct the file. It says which package and release the changesets are for.")
		}
	}
}
