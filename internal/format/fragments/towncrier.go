package fragments

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"changesite/internal/changelog"
)

// towncrierConfig is the table tool.towncrier.
type towncrierConfig struct {
	Directory, Package, Filename, Template string
	PackageDir                             string  `toml:"package_dir"`
	IssueFormat                            any     `toml:"issue_format"` // a string, or false
	OrphanPrefix                           *string `toml:"orphan_prefix"`
	Ignore                                 []string
	Section                                []towncrierSection
	Type                                   []towncrierType
	Fragment                               map[string]towncrierType
}

type towncrierSection struct{ Name, Path string }

// towncrierType is a kind, with the word that stands for it in the names of files.
type towncrierType struct{ Directory, Name string }

func (c *towncrierConfig) types() (keys, titles []string) {
	types := c.Type
	for _, key := range slices.Sorted(maps.Keys(c.Fragment)) {
		types = append(types, towncrierType{key, c.Fragment[key].Name})
	}
	if len(types) == 0 {
		types = []towncrierType{
			{"feature", "Features"}, {"bugfix", "Bugfixes"}, {"doc", "Improved Documentation"},
			{"removal", "Deprecations and Removals"}, {"misc", "Misc"},
		}
	}
	for _, t := range types {
		key := cmp.Or(t.Directory, strings.ToLower(t.Name))
		keys, titles = append(keys, key), append(titles, cmp.Or(t.Name, cases.Title(language.Und).String(key)))
	}
	return keys, titles
}

func (c *towncrierConfig) folderOf(section string) string {
	if c.Directory != "" {
		return path.Join(c.Directory, section)
	}
	return path.Join(c.PackageDir, c.Package, section, "newsfragments")
}

func (r *reader) towncrier(configFile string) {
	c := r.towncrierConfig(configFile)
	if c == nil {
		return
	}
	sections := c.Section
	if len(sections) == 0 {
		sections = []towncrierSection{{}}
	}
	keys, _ := c.types()
	var all []fragment
	for i, section := range sections {
		folder := path.Join(r.Dir, c.folderOf(section.Path))
		r.Folders = append(r.Folders, folder)
		for _, f := range r.towncrierFolder(c, folder) {
			if section.Name != "" { // after the types of a section with no name
				f.headings = append([]heading{{len(keys) + i, section.Name}}, f.headings...)
			}
			all = append(all, f)
		}
	}
	r.add(path.Join(r.Dir, c.folderOf(sections[0].Path)), all)
}

// towncrierConfig returns nil if the file does not set towncrier up.
func (r *reader) towncrierConfig(file string) *towncrierConfig {
	text, ok := r.text(file)
	if !ok || !strings.Contains(text, "tool.towncrier") {
		return nil
	}
	var settings struct {
		Tool struct{ Towncrier *towncrierConfig }
	}
	if err := toml.Unmarshal([]byte(text), &settings); err != nil {
		line := 0
		if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = decodeErr.Position()
		}
		r.skip(file, line, "towncrier's settings cannot be read: "+err.Error(), "Correct the file. Until then its fragments are missing.")
		return nil
	}
	return settings.Tool.Towncrier
}

// numberedName matches what is plainly meant as a fragment, such as "12.bugfx.rst".
var numberedName = regexp.MustCompile(`^(?:\d+|\+[^.]*)\.[a-zA-Z]`)

// towncrierFolder reads a section's fragments. Those with one text are one note, as in towncrier.
func (r *reader) towncrierFolder(c *towncrierConfig, folder string) (found []fragment) {
	keys, titles := c.types()
	seen := map[[2]string]int{}
	for _, file := range r.filesIn(folder) {
		name := path.Base(file)
		if c.ignores(name) {
			continue
		}
		issue, kind := splitName(name, keys)
		if kind < 0 {
			if numberedName.MatchString(name) {
				r.skip(file, 0, "its name has no type that towncrier knows",
					"Name it like 12.TYPE.rst, with one of "+strings.Join(keys, ", ")+".")
			}
			continue
		}
		text, ok := r.text(file)
		if !ok {
			continue
		}
		key := [2]string{keys[kind], strings.TrimSpace(text)}
		i, repeats := seen[key]
		if !repeats {
			i, seen[key] = len(found), len(found)
			headings := []heading{{kind, titles[kind]}}
			found = append(found, fragment{file: file, line: 1, text: text, markup: c.markupOf(name), headings: headings})
		}
		found[i].credits = append(found[i].credits, c.creditsOf(issue)...)
	}
	return found
}

func (c *towncrierConfig) ignores(name string) bool {
	return name == path.Base(c.Template) || slices.ContainsFunc(c.Ignore, func(pattern string) bool {
		matches, _ := path.Match(strings.ToLower(pattern), strings.ToLower(name))
		return matches
	})
}

// splitName reads a name such as "12.bugfix.2.rst". kind is an index of keys, or -1.
func splitName(name string, keys []string) (issue string, kind int) {
	parts := strings.Split(name, ".")
	for i := len(parts) - 1; i > 0; i-- {
		if kind := slices.Index(keys, parts[i]); kind >= 0 {
			return strings.Join(parts[:i], "."), kind
		}
	}
	return "", -1
}

// markupOf goes by a fragment's extension, or else by that of the changelog that it will be a part of.
func (c *towncrierConfig) markupOf(name string) markup {
	if extension := path.Ext(name); extension == ".md" || extension != ".rst" && path.Ext(c.Filename) == ".md" {
		return inMyST
	}
	return inRST
}

func (c *towncrierConfig) creditsOf(issue string) []credit {
	orphan := "+"
	if c.OrphanPrefix != nil {
		orphan = *c.OrphanPrefix
	}
	format, _ := c.IssueFormat.(string)
	switch number := changelog.ParseNumber(strings.TrimLeft(issue, "0")); {
	case orphan != "" && strings.HasPrefix(issue, orphan):
		return nil
	case strings.ContainsAny(format, "`/"): // a role or a link
		return []credit{{text: strings.ReplaceAll(format, "{issue}", issue)}}
	case number > 0:
		return []credit{{number: number}}
	}
	return []credit{{text: issue}}
}
