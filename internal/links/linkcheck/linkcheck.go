// Package linkcheck finds dead links from documents into a built site.
package linkcheck

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/text/decode"
)

// Check checks the Markdown, RST and HTML files at or under paths against the
// site in siteDir, which is published at baseURL. It returns the number of links
// into the site, an error for each dead one, and a remark on each that reaches
// its note only by a detour. Other links are left alone.
func Check(paths []string, siteDir, baseURL string, live Live) (checked int, problems diag.List) {
	site, err := openSite(siteDir, baseURL)
	if err != nil {
		return 0, diag.List{asProblem(siteDir, err)}
	}
	files, problems := findDocuments(paths)
	if live = live.of(site.history.Manifest); baseURL == "" {
		address, unknown := live.address()
		if base, err := parseBase(address); err == nil {
			site.base = base
		}
		problems = append(problems, unknown...)
	}
	for _, file := range files {
		links, err := readLinks(file)
		if err != nil {
			problems = append(problems, asProblem(file, err))
		}
		for _, link := range links {
			to, ok := site.targetOf(link.url, file)
			if !ok {
				continue
			}
			checked++
			at := diag.Position{File: file, Line: link.line}
			if fault, found, unsure := site.judge(to, live); unsure != "" {
				problem := diag.Errorf(at, "cannot check %s, as the build is missing the link history: %s", link.url, unsure)
				problems = append(problems, problem.WithHint("%s", live.Cure))
			} else if found {
				problems = append(problems, fault.describe(at, link.url, site.spell(fault.nearest, link.url, file)))
			}
		}
	}
	return checked, problems
}

func (f fault) describe(at diag.Position, url, nearest string) diag.Problem {
	if f.severity == diag.Error {
		return diag.Errorf(at, "dead link %s: %s", url, f.cause).WithHint("The nearest valid target is %s", nearest)
	}
	hint := "It is now at "
	if f.severity == diag.Warning {
		hint = "If this is the note, link to "
	}
	return diag.Problem{Position: at, Severity: f.severity, Message: url + ": " + f.cause, Hint: hint + nearest}
}

func findDocuments(paths []string) (files []string, problems diag.List) {
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := documentsAt(path)
		if err != nil {
			problems = append(problems, asProblem(path, err))
		}
		for _, file := range found {
			if !seen[file] {
				seen[file] = true
				files = append(files, file)
			}
		}
	}
	return files, problems
}

// documentsAt returns a named file whatever its type, or a folder's documents.
func documentsAt(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{filepath.Clean(path)}, nil //nolint:nilerr // reading it reports the error
	}
	var files []string
	err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.Type().IsRegular() && (isHTML(name) || isRST(name) || hasExtension(name, ".md", ".markdown", ".mdx")):
			files = append(files, filepath.Join(path, filepath.FromSlash(name)))
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = diag.Errorf(diag.Position{File: path}, "this folder has no RST, Markdown or HTML file").
			WithHint("Name the documents that link to the site.")
	}
	return files, err
}

func readLinks(name string) ([]link, error) {
	data, err := decode.ReadFile(name)
	if err != nil {
		return nil, err
	}
	text, _, err := decode.Text(name, data)
	switch {
	case err != nil:
		return nil, err
	case isHTML(name):
		return append(scanHTML(text).links, shortcodeLinks(text)...), nil
	case isRST(name):
		return rstLinks(text), nil
	}
	return markdownLinks(text), nil
}

func isHTML(name string) bool { return hasExtension(name, ".html", ".htm") }

func isRST(name string) bool { return hasExtension(name, ".rst", ".rest") }

func hasExtension(name string, extensions ...string) bool {
	for _, extension := range extensions {
		if strings.EqualFold(filepath.Ext(name), extension) {
			return true
		}
	}
	return false
}

func asProblem(name string, err error) diag.Problem {
	if problem, ok := errors.AsType[diag.Problem](err); ok {
		return problem
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return diag.Errorf(diag.Position{File: name}, "cannot read it: %v", err).
		WithHint("Check that it exists and that you may read it.")
}
