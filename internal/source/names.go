package source

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/source/packages"
)

const textExtensions = `\.(?:mdx?|markdown|txt|rst|adoc|asciidoc|rdoc)`

var (
	// Any suffix may follow "changelog", as in CHANGELOG-API.md. The other
	// words are too common for that, and take only a version: NEWS-2.1.
	changelogName = regexp.MustCompile(`(?i)^(?:change[-_]?log(?:[-_. ][^.]*)?|` +
		`(?:changes|(?:(?:version|release)[-_ ]?)?history|news|releases|release[-_ ]?notes|whats[-_]?new)(?:[-_.]v?\d+)?)` +
		`(?:\.(?:\d+|x))*(?:` + textExtensions + `)?$`)
	// changelogName alone cannot tell a suffix from the extension of a file that is no text. So a name with any
	// extension must also match textExtension.
	otherExtension = regexp.MustCompile(`(?i)\.[a-z][a-z0-9]*$`)
	textExtension  = regexp.MustCompile(`(?i)(?:` + textExtensions + `|\.x)$`)
	// In a folder of notes, a file is often named after its release or series.
	versionedName = regexp.MustCompile(`(?i)^(?:version[-_]\d+\.[\dx]+|(?:(?:release|notes|version|changes)[-_]?)?v?\d+(?:\.\d+)+` +
		`(?:\.x|[-.]?(?:a|b|rc|alpha|beta)[.\d]*)?` + textExtensions + `)$`)

	changelogFolder = regexp.MustCompile(`(?i)^change[-_]?logs?$`)
	releasesFolder  = regexp.MustCompile(`(?i)^(?:releases|(?:release[-_ ]?|rel)notes)$`)
	// These hold fragments or articles as often as they hold releases.
	changesFolder = regexp.MustCompile(`(?i)^(?:changes|whats[-_]?new)$`)
	docsFolder    = regexp.MustCompile(`(?i)^(?:docs?|documentation)$`)
	// An archive may be called almost anything: OLD_CHANGES.md, NEWS.old, History-pre-2.rdoc, 2019-news.md.
	looseName = regexp.MustCompile(`(?i)^(?:(?:[a-z][^.]*|\d{4})[-_ ])?(?:change[-_]?logs?|changes|history|news|release[-_ ]?notes)` +
		`(?:(?:[-_. ].*)?` + textExtensions + `|[-_.](?:old|archive|pre)[-\d.]*)$`)
	breaksName = regexp.MustCompile(`(?i)^breaking[-_ ]?changes` + textExtensions + `$`)

	boilerplateName = regexp.MustCompile(`(?i)^(?:(?:readme|licen[cs]e|copying|contributing|code[-_]of[-_]conduct)` +
		`(?:[-_.].*)?|(?:security|support|authors|contributors|maintainers|governance|notice|owners|releasing|` +
		`(?:.*[-_.])?(?:template|tpl))\.\w+)$`)
	krelStart = regexp.MustCompile(`^\s*(\{\s*"\d+"\s*:|\[)\s*\{`)
)

func isChangelogName(name string) bool {
	return changelogName.MatchString(name) && !isBoilerplate(name) &&
		(textExtension.MatchString(name) || !otherExtension.MatchString(name))
}

// mayNameNotes is true of more names than [isChangelogName].
func mayNameNotes(name string) bool {
	return hasWordForNotes(name) && (looseName.MatchString(name) || breaksName.MatchString(name)) && !isBoilerplate(name)
}

// ListsBreaks reports whether a file that nobody named is a project's list of breaking changes, at its top.
func (f File) ListsBreaks() bool { return !f.Named && breaksName.MatchString(f.Path) }

// hasWordForNotes is a cheap test that spares most of a project's files the patterns.
func hasWordForNotes(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"change", "history", "new", "rel"}, func(word string) bool { return strings.Contains(name, word) })
}

// isForeign is true of the folders for other people's code, for samples, for copies and for what a build makes.
func isForeign(folder string) bool {
	switch strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(folder)) {
	case "thirdparty", "3rdparty", "external", "extern", "deps", "vendored", "vendor", "bowercomponents", "pods", "subprojects",
		"test", "tests", "spec", "e2e", "fixture", "fixtures", "testdata", "example", "examples", "samples", "playground",
		"template", "templates", "versioneddocs", "i18n", "locale", "locales", "translations",
		"target", "build", "dist", "venv", "sitepackages", "tmp":
		return true
	}
	return false
}

func isBoilerplate(name string) bool { return boilerplateName.MatchString(name) }

func isMarkdown(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".md" || extension == ".mdx" || extension == ".markdown"
}

func isJSON(name string) bool { return strings.EqualFold(path.Ext(name), ".json") }

// isKrel reports whether text looks like the output of krel, the Kubernetes
// release tool: an object of notes, keyed by PR number.
func isKrel(text string) bool {
	return krelStart.MatchString(text) && strings.Contains(text, `"pr_number"`)
}

// isProjectMarker is true of the files that stand at the top of a project.
func isProjectMarker(name string) bool {
	return packages.Ecosystem(name) != "" || slices.Contains([]string{".git", ".hg", "changesite.yaml", "CMakeLists.txt"}, name)
}
