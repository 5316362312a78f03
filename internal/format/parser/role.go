package parser

import (
	"regexp"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/format/phrase"
)

// meaning is the kind and role that a section's title gives, by the rules of package phrase.
type meaning struct {
	phrase    string
	kind      string
	namedRole changelog.Role // RoleNotes if the title gives none
	neutral   bool           // it only says "here are changes"
}

func (m meaning) isUnknown() bool {
	return m.kind == "" && m.namedRole == changelog.RoleNotes && !m.neutral
}

func meaningOf(title string) meaning {
	p := phrase.Of(title)
	return meaning{phrase: p, kind: phrase.Kind(p), namedRole: phrase.Role(p), neutral: phrase.IsNeutral(p)}
}

var sinceHeading = regexp.MustCompile(`(?i)^change(?:log|s) since (\S+)$`)

// sinceVersion returns the version in "Changelog since v1.2.0", or the zero version.
func sinceVersion(title string) (v version.Version) {
	if parts := sinceHeading.FindStringSubmatch(title); parts != nil {
		v, _ = version.Parse(parts[1])
	}
	return v
}

// firmness ranks the roles. It says which wins where a section and one above it each name one.
// Of equals, the inner one does.
var firmness = map[changelog.Role]int{
	changelog.RoleKnownIssues: 1, changelog.RoleAdvisory: 2, changelog.RoleDependencies: 3, changelog.RoleDownloads: 4,
}

func (r *releaseReader) assignRoles(nodes []*node) {
	body := nodes[0]
	for _, n := range nodes[1:] {
		r.generated = r.generated || n.phrase == "changes by kind"
		if r.release.Since.IsZero() {
			r.release.Since = sinceVersion(n.Name())
		}
		n.Role = n.parent.Role
		if n.namedRole != changelog.RoleNotes && firmness[n.namedRole] >= firmness[n.Role] {
			n.Role = n.namedRole
		} else if n.phrase == "dependencies" && isDependencyList(n, body) {
			n.Role = changelog.RoleDependencies
		}
		if n.Role == changelog.RoleAction && phrase.Foretells(n.phrase) {
			n.Role = changelog.RoleNotes
		}
		if n.isSummary() || n.Role == changelog.RoleAction && n.saysNothing() {
			n.Role = changelog.RoleProse
		}
	}
}

// isSummary reports whether the section only sums up the notes of the next, "Details".
func (n *node) isSummary() bool {
	return n.phrase == "summary" && n.next != nil && n.next.phrase == "details"
}

// saysNothing reports whether all that the section has is a word such as "None".
func (n *node) saysNothing() bool {
	i := slices.IndexFunc(n.lines, hasText)
	return i >= 0 && len(n.children) == 0 && countText(n.lines) == 1 && phrase.SaysNothing(bulletText(n.lines[i]))
}

// isDependencyList tells an inventory from a section of notes about dependencies.
func isDependencyList(n, body *node) bool {
	return slices.ContainsFunc(n.children, func(child *node) bool { return dependencyHeading.MatchString(child.phrase) }) ||
		slices.ContainsFunc(body.children, func(child *node) bool { return child.Role == changelog.RoleDownloads })
}
