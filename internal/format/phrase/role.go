package phrase

import (
	"regexp"
	"strings"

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
		`(.* )?breaking(( \w+)? changes?( .*)?)?|break changes?|(.* )?(bc|api|compatibility) breaks?|changes that (may|might) break.*|` +
		`破坏性(变更|更改|改动|更新)|不兼容的?(变更|更改|改动|更新|修改|变化|特性)|破壊的変更|` +
		`(backwards? )?incompatible( api)? changes?|` +
		`(backwards? |potential |possible )?incompatibilities( notes)?|semver major( commits)?`)},
	{changelog.RoleProse, Whole(`(.* )?themes|highlights|introduction( to .*)?|` +
		`(previous|older|earlier|past) (releases|versions|changelogs)( .*)?|` +
		`(new |community )?contributors( to .*)?|acknowledge?ments|` +
		`(special |many |huge )?thank(s| you)( to .*)?|sponsors|credits|(committers|authors)( \d+)?|(table of )?contents`)},
}

var (
	denial   = regexp.MustCompile(`\b(no|non|not|without)\b`)
	foretold = regexp.MustCompile(`\b(future|upcoming|planned|intended|forthcoming)( \w+){0,2} (breaking|bc|incompatible)\b|` +
		`\bbreaking changes? (planned|coming|ahead|in (the |a )?(next|future))\b`)
	further     = regexp.MustCompile(`\b(also|other|additionally|in addition|besides)\b`)
	explanation = Whole(`before|after|why|how|usage|examples?|input|output|background|motivation|rationale|summary|description|` +
		`details|impact|(am i|who is) \w+|(affected|fixed|patched) versions|mitigations?|workarounds?|references|` +
		`(migration|migrating|upgrading|how to)( .*)?|(old|new|previous) behaviou?r`)
)

// Foretells reports whether a phrase is about what a later release will break.
func Foretells(phrase string) bool { return foretold.MatchString(phrase) }

// TurnsToOthers reports whether a phrase leads to further changes than those just listed.
func TurnsToOthers(phrase string) bool { return further.MatchString(phrase) }

var conditionsLead = regexp.MustCompile(`\b(when|if|unless|where|(these|following) conditions( \w+){0,3}|` +
	`(if|when) (all|any) of( \w+){1,4})$`)

// LeadsToConditions reports whether a line ends as "You are affected if:" does.
func LeadsToConditions(line string) bool {
	return strings.HasSuffix(line, ":") && conditionsLead.MatchString(Of(line))
}

// IsExplanation reports whether a phrase heads one part of the account of a change, as "Before" and "Impact" do.
func IsExplanation(phrase string) bool { return explanation.MatchString(phrase) }

// Role returns the role that a phrase gives its section, which is RoleNotes if it gives none.
func Role(phrase string) changelog.Role {
	for _, rule := range roleRules {
		if rule.phrases.MatchString(phrase) && (rule.role != changelog.RoleAction || !denial.MatchString(phrase) && !Foretells(phrase)) {
			return rule.role
		}
	}
	return changelog.RoleNotes
}
