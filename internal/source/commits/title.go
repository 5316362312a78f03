package commits

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"changesite/internal/text/english"
)

// title is a commit's title, read as Conventional Commits write it: "type(scope)!: summary".
type title struct {
	group    group
	scope    string
	summary  string
	breaking bool
	reverts  string // the title in `Revert "…"`
}

// group is the heading that a note stands under. They are in the order of a release's page.
type group uint8

const (
	breaking group = iota
	security
	features
	fixes
	performance
	deprecations
	removals
	reverts
	documentation
	refactoring
	unsorted
	dependencies
	maintenance
	undone
	groupCount
)

var headings = [groupCount]string{
	breaking: "Breaking changes", security: "Security", features: "Features", fixes: "Bug fixes", performance: "Performance",
	deprecations: "Deprecations", removals: "Removals", reverts: "Reverts", documentation: "Documentation", refactoring: "Refactoring",
	unsorted: "Other changes", dependencies: "Dependency updates", maintenance: "Maintenance", undone: "Made and reverted",
}

func (g group) isChore() bool { return g >= dependencies }

// types has the keywords of Conventional Commits. Tools fix their spelling, so they are not taken from [english.Vocabulary].
var types = map[string]group{
	"feat": features, "feature": features, "fix": fixes, "bugfix": fixes, "hotfix": fixes, "perf": performance,
	"security": security, "sec": security, "deprecate": deprecations, "remove": removals, "revert": reverts,
	"docs": documentation, "doc": documentation, "refactor": refactoring, "deps": dependencies,
	"chore": maintenance, "ci": maintenance, "build": maintenance, "test": maintenance, "tests": maintenance,
	"style": maintenance, "release": maintenance,
}

var (
	conventional = regexp.MustCompile(`^([A-Za-z]+) ?(!?)(?:\(([^()]*)\))?(!?): *(\S.*)$`)
	// A backport's title may open with its branch: "[1.2.x] ", "[Backport release-1.2] ".
	branchLabel    = regexp.MustCompile(`^\[(?i:backport |release[-/ ]|v)*\d+\.[\dx][\d.x]*\] +`)
	bracketedType  = regexp.MustCompile(`^\[([A-Za-z]+)\]:? +(\S.*)$`)
	breakingFooter = regexp.MustCompile(`^(?:[*-] )?BREAKING[ -]CHANGES?(?::\s*|$)`)
	releaseTitle   = regexp.MustCompile(`(?i)^(?:\[maven-release-plugin\].*|version packages.*|` +
		`(?:(?:bump(?:ed)?|prepare|release|version|for|to|the|update|changelog|tag):? )*(?:\S+@)?v?\d+\.\d\S*(?: release)?|` +
		`bump(?:ed)? (?:the )?version\.?|version bump|update (?:the )?changelog(?:\.md)?)$`)
)

// editsPolicy matches a title about the security policy, or about a link to advisories. Such an edit fixes nothing.
var editsPolicy = regexp.MustCompile(`(?i)\bsecurity\.md\b|\b(?:vulnerability|advisory) links?$|` +
	`^(?:add|update|remove)\w* (?:\w+ )?(?:links?|references?) to .*\b(?:security|advisor)`)

// cutType reads the "type(scope)!:" or the "[type]" that a title may start with.
func cutType(text string) title {
	t := title{group: unsorted, summary: text}
	if parts := conventional.FindStringSubmatch(text); parts != nil {
		t.breaking = parts[2]+parts[4] != ""
		// Any other word before a colon names a part of the project, and stays.
		if g, known := types[strings.ToLower(parts[1])]; known {
			t.group, t.scope, t.summary = g, strings.TrimSpace(parts[3]), parts[5]
		}
	} else if parts := bracketedType.FindStringSubmatch(text); parts != nil {
		if g, known := types[strings.ToLower(parts[1])]; known {
			t.group, t.summary = g, parts[2]
		}
	}
	if t.group == security && editsPolicy.MatchString(t.summary) {
		t.group = documentation
	}
	return t
}

func readTitle(text string) title {
	if strings.HasPrefix(text, "[") {
		text = text[len(branchLabel.FindString(text)):]
	}
	t := cutType(text)
	// This is the exact subject that `git revert` writes. Other wordings, as in [english.Reverting], quote no title.
	quoted, isRevert := strings.CutPrefix(t.summary, `Revert "`)
	switch {
	case isRevert && strings.HasSuffix(quoted, `"`):
		t.group, t.reverts = reverts, strings.TrimSuffix(quoted, `"`)
	case t.group == reverts && opensWithRevert(t.summary): // "revert: reverted the cache" quotes nothing
	case t.group == reverts:
		t.reverts = strings.Trim(t.summary, `"`)
	case t.group == removals || t.group == deprecations:
		t.scope, t.summary = "", text // the type is the sentence's verb
	case (t.group == maintenance || t.group == fixes) && (t.scope == "deps" || t.scope == "deps-dev"):
		t.group, t.scope = dependencies, ""
	case t.group == unsorted && releaseTitle.MatchString(text):
		t.group = maintenance
	}
	return t
}

func opensWithRevert(text string) bool {
	word := text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))]
	return slices.Contains(english.WordsWith(english.Reverting), strings.ToLower(word))
}

var (
	updaters = regexp.MustCompile(`(?i)^(?:dependabot|renovate\b|greenkeeper|pyup|snyk[- ]bot|depfu|scala steward|pre-commit-ci)`)
	// Other bots also carry people's work, such as backports.
	routine = regexp.MustCompile(`(?i)^(?:bump|update|upgrade)\b`)
)

// groupOfBot returns where the commits of a bot go, if author is one that only keeps things up to date.
func groupOfBot(author string, t title) (group, bool) {
	switch {
	case updaters.MatchString(author):
		return dependencies, true
	case strings.HasSuffix(author, "[bot]") && t.group == unsorted && routine.MatchString(t.summary):
		return maintenance, true
	}
	return t.group, false
}
