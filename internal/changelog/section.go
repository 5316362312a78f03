package changelog

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/markdown"
	"changesite/internal/version"
)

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
		`thanks|credits|(table of )?contents`)},
}

var denial = regexp.MustCompile(`\b(no|non|not|without)\b`)

func roleOf(phrase string) (Role, bool) {
	for _, rule := range roleRules {
		if rule.phrases.MatchString(phrase) {
			return rule.role, rule.role != RoleAction || !denial.MatchString(phrase)
		}
	}
	return RoleNotes, false
}

// labelLevel puts a label such as "BUG FIXES:" below every real heading.
const labelLevel = 7

// buildSections arranges a release's lines under their headings.
func (r *releaseReader) buildSections(lines []markdown.Line, releaseLevel int) {
	current := r.release.Body
	for i, line := range lines {
		level := max(line.Level, releaseLevel+1)
		if line.Kind != markdown.Heading {
			if !isLabelLine(lines[i:]) {
				current.lines = append(current.lines, line)
				continue
			}
			level = labelLevel
		}
		section := &Section{Origin: r.origin(line), Title: markdown.Parse(line.Text), level: level}
		if section.Name() == "" {
			continue
		}
		if level != labelLevel {
			section.Anchor = r.anchors.Add(section.Name())
		}
		for current.Parent != nil && !encloses(current, section) {
			current = current.Parent
		}
		current = r.attach(current, section)
	}
	r.assignRoles()
}

// encloses reports whether section belongs under parent. Levels decide, except
// where changelogs are careless with them.
func encloses(parent, section *Section) bool {
	p := phrase(section.Name())
	switch parentPhrase := phrase(parent.Name()); {
	case strings.HasPrefix(parentPhrase, "downloads"):
		role, _ := roleOf(p)
		return parent.level < section.level && role != RoleAction && !neutralHeading.MatchString(p) && kindOf(p) == ""
	case parentPhrase == "breaking changes" && (kindOf(p) == "feature" || kindOf(p) == "bug"):
		return parent.level < section.level && !slices.ContainsFunc(parent.lines, func(l markdown.Line) bool { return !l.IsBlank() })
	case strings.HasPrefix(parentPhrase, "cve ") && parent.level == section.level:
		// "Am I vulnerable?" beside an advisory's heading is part of the advisory.
		role, _ := roleOf(phrase(parent.Parent.Name()))
		return role == RoleAdvisory && !strings.HasPrefix(p, "cve ")
	}
	return parent.level < section.level
}

// attach adds section to parent, or returns the earlier section of the same kind.
func (r *releaseReader) attach(parent, section *Section) *Section {
	if p := phrase(section.Name()); kindOf(p) != "" {
		for _, block := range parent.Blocks {
			if twin := block.Section; twin.level == section.level && len(twin.Blocks) == 0 && phrase(twin.Name()) == p && section.level != labelLevel {
				r.problems = append(r.problems, diag.Warningf(section.Position(), "%s has the section %q twice, so the two are merged", r.release.Version, section.Name()).
					WithHint("Move these notes under the heading on line %d.", twin.Line))
				return twin
			}
		}
	}
	section.Parent = parent
	parent.Blocks = append(parent.Blocks, Block{Section: section})
	return section
}

// isLabelLine reports whether lines start with a short paragraph that heads a
// list, such as "BUG FIXES:" or "**Bug fixes**".
func isLabelLine(lines []markdown.Line) bool {
	line := lines[0]
	if line.Code || line.Kind == markdown.Item || len(line.Text) > 60 || line.IsBlank() || line.Indent() > 0 {
		return false
	}
	bare := strings.Trim(line.Text, "*_")
	shouted := strings.HasSuffix(bare, ":") && bare == strings.ToUpper(bare) && bare != strings.ToLower(bare)
	if line.Kind != markdown.BlockStart && !strings.HasSuffix(bare, ":") {
		return false
	}
	next := slices.IndexFunc(lines[1:], func(l markdown.Line) bool { return !l.IsBlank() })
	if next < 0 || lines[1+next].Kind != markdown.Item && !shouted {
		return false
	}
	p := phrase(bare)
	role, hasRole := roleOf(p)
	if strings.Count(p, " ") > 4 || strings.HasSuffix(bare, ".") {
		return false
	}
	return shouted && lines[1+next].Kind == markdown.Item || kindOf(p) != "" || neutralHeading.MatchString(p) || hasRole && role != RoleAdvisory
}

var sinceHeading = regexp.MustCompile(`(?i)^change(?:log|s) since (\S+)$`)

func (r *releaseReader) assignRoles() {
	for s := range r.release.Body.All() {
		p := phrase(s.Name())
		r.generated = r.generated || p == "changes by kind"
		if parts := sinceHeading.FindStringSubmatch(s.Name()); parts != nil && r.release.Since.IsZero() {
			r.release.Since, _ = version.Parse(parts[1])
		}
		if s.Parent == nil {
			continue
		}
		s.Role = s.Parent.Role
		if role, ok := roleOf(p); ok && (s.Role <= RoleProse || role > s.Role) {
			s.Role = role
		} else if p == "dependencies" && r.isDependencyList(s) {
			s.Role = RoleDependencies
		}
	}
}

// isDependencyList tells an inventory from a section of notes about dependencies.
func (r *releaseReader) isDependencyList(s *Section) bool {
	return slices.ContainsFunc(s.Blocks, func(b Block) bool { return dependencyHeading.MatchString(phrase(b.Section.Name())) }) ||
		slices.ContainsFunc(r.release.Body.Blocks, func(b Block) bool { return b.Section.Role == RoleDownloads })
}
