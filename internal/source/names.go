package source

import (
	"path"
	"regexp"
	"strings"
)

const textExtensions = `\.(?:md|markdown|txt|rst|adoc|asciidoc|rdoc)`

var (
	// Any suffix may follow "changelog", as in CHANGELOG-API.md. The other
	// words are too common for that, and take only a version: NEWS-2.1.
	changelogName = regexp.MustCompile(`(?i)^(?:change[-_]?log(?:[-_. ][^.]*)?|` +
		`(?:changes|history|news|releases|release[-_ ]?notes|whats[-_]?new)(?:[-_.]v?\d+)?)` +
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
	language      = regexp.MustCompile(`^[a-z]{2}(?:[-_][A-Za-z]{2,4})?$`)

	boilerplateName = regexp.MustCompile(`(?i)^(?:(?:readme|licen[cs]e|copying|contributing|code[-_]of[-_]conduct)` +
		`(?:[-_.].*)?|(?:security|support|authors|contributors|maintainers|governance|notice|owners|releasing|` +
		`(?:.*[-_.])?(?:template|tpl))\.\w+)$`)
	krelStart = regexp.MustCompile(`^\s*(\{\s*"\d+"\s*:|\[)\s*\{`)
)

func isChangelogName(name string) bool {
	return changelogName.MatchString(name) && !isBoilerplate(name) &&
		(textExtension.MatchString(name) || !otherExtension.MatchString(name))
}

func isBoilerplate(name string) bool { return boilerplateName.MatchString(name) }

func isMarkdown(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".md" || extension == ".markdown"
}

func isJSON(name string) bool { return strings.EqualFold(path.Ext(name), ".json") }

// isKrel reports whether text looks like the output of krel, the Kubernetes
// release tool: an object of notes, keyed by PR number.
func isKrel(text string) bool {
	return krelStart.MatchString(text) && strings.Contains(text, `"pr_number"`)
}

// isProjectMarker is true of the files that stand at the top of a project.
func isProjectMarker(name string) bool {
	switch name {
	case ".git", ".hg", "changesite.yaml", "go.mod", "package.json", "Cargo.toml", "pyproject.toml", "setup.py",
		"Gemfile", "pom.xml", "build.gradle", "build.gradle.kts", "composer.json", "mix.exs", "CMakeLists.txt":
		return true
	}
	return false
}
