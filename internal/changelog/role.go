package changelog

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/version"
)

// topic is what the rule tables make of a section's title.
type topic struct {
	phrase  string
	kind    string
	role    Role // RoleNotes if the title gives none
	neutral bool // it only says "here are changes"
}

func topicOf(title string) topic {
	p := phrase(title)
	return topic{phrase: p, kind: kindOf(p), role: roleOf(p), neutral: neutralHeading.MatchString(p)}
}

// roleRules gives a role to the sections whose heading matches. The first match wins.
var roleRules = []struct {
	role    Role
	phrases *regexp.Regexp
}{
	{RoleDownloads, whole(`downloads?( for .*)?|(client|server|node) binaries|checksums|(release )?(artifacts|assets)`)},
	{RoleDependencies, whole(`external dependenc.*|detailed go dependency changes`)},
	{RoleKnownIssues, whole(`(.* )?known (issues?|bugs|problems|limitations)( .*)?`)},
	{RoleAdvisory, whole(`important security information|security (content|advisory)|cve \d+ \d+( .*)?`)},
	{RoleAction, whole(`urgent( .*)?|(.* )?actions? required( .*)?|before upgrading|attention needed|(.* )?breaking( changes?( .*)?)?|` +
		`(backwards? )?incompatible changes|backwards? incompatibilities( notes)?|semver major( commits)?`)},
	{RoleProse, whole(`(.* )?themes|highlights|introduction( to .*)?|previous releases .*|(new |community )?contributors( to .*)?|acknowledge?ments|` +
		`thanks|credits|(committers|authors)( \d+)?|(table of )?contents`)},
}

var denial = regexp.MustCompile(`\b(no|non|not|without)\b`)

func roleOf(phrase string) Role {
	for _, rule := range roleRules {
		if rule.phrases.MatchString(phrase) && (rule.role != RoleAction || !denial.MatchString(phrase)) {
			return rule.role
		}
	}
	return RoleNotes
}

var sinceHeading = regexp.MustCompile(`(?i)^change(?:log|s) since (\S+)$`)

// sinceVersion returns the version in "Changelog since v1.2.0", or the zero version.
func sinceVersion(title string) (v version.Version) {
	if parts := sinceHeading.FindStringSubmatch(title); parts != nil {
		v, _ = version.Parse(parts[1])
	}
	return v
}

func (r *releaseReader) assignRoles() {
	for s := range r.release.Body.All() {
		p := s.topic.phrase
		r.generated = r.generated || p == "changes by kind"
		if strings.HasPrefix(p, "change") && r.release.Since.IsZero() {
			r.release.Since = sinceVersion(s.Name())
		}
		if s.Parent == nil {
			continue
		}
		s.Role = s.Parent.Role
		if role := s.topic.role; role != RoleNotes && (s.Role <= RoleProse || role > s.Role) {
			s.Role = role
		} else if p == "dependencies" && r.isDependencyList(s) {
			s.Role = RoleDependencies
		}
	}
}

// isDependencyList tells an inventory from a section of notes about dependencies.
func (r *releaseReader) isDependencyList(s *Section) bool {
	return slices.ContainsFunc(s.Blocks, func(b Block) bool { return dependencyHeading.MatchString(b.Section.topic.phrase) }) ||
		slices.ContainsFunc(r.release.Body.Blocks, func(b Block) bool { return b.Section.Role == RoleDownloads })
}
