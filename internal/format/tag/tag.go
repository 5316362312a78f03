// Package tag reads the version and the package that a git tag names.
package tag

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/format/heading"
)

var (
	// CVS allowed no dot in a tag, and the habit lives on: curl-8_5_0, V_9_6_P1.
	underscored = regexp.MustCompile(`^(.*?[^\d_.]_?|)(\d+(?:_\d+)+)(?:[-_]?([A-Za-z]+\d*))?$`)
	// The name may touch the number: go1.21.0, r1.2.
	glued = regexp.MustCompile(`^([A-Za-z]+)(\d+\.\d.*)$`)
	// A dot may slip in after the "v": v.1.2.
	dottedV = regexp.MustCompile(`(^|[-_@/])v\.(\d)`)
)

// Split returns the version in a tag and the name before it: "jq" and 1.8 for
// jq-1.8, "@scope/core" and 2.2.4 for @scope/core@2.2.4.
func Split(tag string) (name string, v version.Version, ok bool) {
	if parts := underscored.FindStringSubmatch(tag); parts != nil {
		tag = parts[1] + strings.ReplaceAll(parts[2], "_", ".") + strings.ToLower(parts[3])
	}
	if strings.Contains(tag, "v.") {
		tag = dottedV.ReplaceAllString(tag, "${1}v$2")
	}
	// After a slash or an "@" comes only the version, whatever digits the name has.
	start := strings.LastIndexAny(tag, "@/") + 1
	for i := start; i < len(tag); i++ {
		if i > start && tag[i-1] != '-' && tag[i-1] != '_' {
			continue
		}
		// In "base-64-1.2" the first number is a part of the name.
		if found, parsed := version.Parse(tag[i:]); parsed && !found.IsUnreleased() && (!ok || found.Depth() > 1) {
			name, v, ok = tag[:max(i-1, 0)], found, true
			if v.Depth() > 1 {
				break
			}
		}
	}
	if parts := glued.FindStringSubmatch(tag[start:]); parts != nil && v.Depth() < 2 {
		name = tag[:start] + parts[1]
		v, ok = version.Parse(parts[2])
	}
	return name, v, ok
}

// fillers are what tools put in a tag beside the project's name, or in its place.
var fillers = []string{"parent", "root", "project", "rel", "releases", "tags", "ver", "stable", "r", "n", "v"}

// IsOfProject reports whether the name in a tag stands for the whole of a
// repository: it is empty, a word such as "release", or the repository's name.
func IsOfProject(name, repository string) bool {
	name, repository = changelog.Slug(name), changelog.Slug(repository)
	for _, filler := range fillers {
		name = strings.TrimSuffix(name, "-"+filler)
	}
	return name == repository || slices.Contains(fillers, name) || heading.IsGenericName(name)
}

// Stem returns what is left of a package's name or folder without a scope, other
// folders and the repository's name: "cli" for @acme/cli, acme-cli and packages/cli.
func Stem(name, repository string) string {
	return strings.TrimPrefix(changelog.Slug(path.Base(name)), changelog.Slug(repository)+"-")
}

// Names reports whether the name in a tag may be that of a folder or a product.
func Names(name, folder, repository string) bool {
	return name != "" && (changelog.Slug(name) == changelog.Slug(folder) || Stem(name, repository) == Stem(folder, repository))
}
