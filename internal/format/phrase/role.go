package phrase

import (
	"regexp"

	"changesite/internal/changelog"
)

// roleRules gives a role to the sections whose heading matches. The first match wins.
var roleRules = []struct {
	role    changelog.Role
	phrases *regexp.Regexp
}{
	{changelog.RoleDownloads, Whole(`downloads?( for .*)?|(client|server|node) binaries|checksums|(release )?(artifacts|assets)`)},
	{changelog.RoleDependencies, Whole(`external dependenc.*|detailed go dependency changes`)},
	{changelog.RoleKnownIssues, Whole(`(.* )?known (issues?|bugs|problems|limitations)( .*)?`)},
	{changelog.RoleAdvisory, Whole(`important security information|security (content|advisory)|cve \d+ \d+( .*)?`)},
	{changelog.RoleAction, Whole(`urgent( .*)?|(.* )?actions? required( .*)?|before upgrading|attention needed|` +
		`(.* )?breaking( changes?( .*)?)?|break changes?|` +
		`(backwards? )?incompatible changes|backwards? incompatibilities( notes)?|semver major( commits)?`)},
	{changelog.RoleProse, Whole(`(.* )?themes|highlights|introduction( to .*)?|` +
		`(previous|older|earlier|past) (releases|versions|changelogs)( .*)?|` +
		`(new |community )?contributors( to .*)?|acknowledge?ments|` +
		`(special |many |huge )?thank(s| you)( to .*)?|sponsors|credits|(committers|authors)( \d+)?|(table of )?contents`)},
}

var denial = regexp.MustCompile(`\b(no|non|not|without)\b`)

// Role returns the role that a phrase gives its section, which is RoleNotes if it gives none.
func Role(phrase string) changelog.Role {
	for _, rule := range roleRules {
		if rule.phrases.MatchString(phrase) && (rule.role != changelog.RoleAction || !denial.MatchString(phrase)) {
			return rule.role
		}
	}
	return changelog.RoleNotes
}
