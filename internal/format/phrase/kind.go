package phrase

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// kindRules maps headings, tags and labels to kinds. A phrase must match whole:
// "bug fixes and changes" says nothing sure about any one note.
var kindRules = []struct {
	slug    string
	phrases *regexp.Regexp
}{
	{changelog.KindSecurity, Whole(`security( ((bug ?)?fix(es)?|bugs|hardening|updates?|patch(es)?|issues|advisories|authentication))?|` +
		`(security |fixed )?vulnerabilit(y fixes|ies)|安全(修复|更新)`)},
	{changelog.KindDeprecation, Whole(`(new |other |api )?deprecat(ed|ions?)( (and |or )?(removals?|removed))?` +
		`( (features|apis?|metrics|notes|notices?))?`)},
	{changelog.KindRemoval, Whole(`remov(ed|als?)( (features|apis?|metrics|deprecations))?`)},
	{changelog.KindAPIChange, Whole(`(other )?api changes?`)},
	{changelog.KindFeature, Whole(`(new |notable |major |other |experimental )?features?` +
		`( added| (and |or )?(enhancements|improvements))?|` +
		`feat|add|added( metrics)?|(api )?additions|new( (components|commands|apis?|functionality))?|semver minor( commits)?|新特性|新功能|新增`)},
	{changelog.KindImprovement, Whole(`(general |other |minor )?(improve(d|ments?)|enhancements?)`)},
	{changelog.KindChange, Whole(`changed?|behaviou?r(al)? changes?|reverts?`)},
	{changelog.KindPerformance, Whole(`perf|performance( improvements?)?|optimi[sz]ations?`)},
	{changelog.KindBug, Whole(`(other |minor |notable )?(bug ?)?fix(es|ed)?|bugs?( fixed| or regression)?|` +
		`(fixed|resolved) (bugs|issues)|regressions?|hotfix(es)?|(bug ?|问题|缺陷)?修复`)},
	{changelog.KindDocumentation, Whole(`docs?|(improved )?documentation( (changes|commits|updates|improvements))?`)},
	{changelog.KindDependency, Whole(`deps|dependenc(y|ies)( (updates?|upgrades?|changes))?|` +
		`(updated|upgraded|updates to( locked)?) dependencies`)},
	{changelog.KindFailingTest, Whole(`failing tests?|flake`)},
	{changelog.KindCleanup, Whole(`clean ?ups?|other cleanup or flake|(code )?refactor(s|ing)?|(miscellaneous )?chores?|` +
		`miscellaneous tasks|internal( changes)?|maintenance|styl(e|es|ing)|tests?|ci|continuous integration|build( system)?`)},
	{changelog.KindOther, Whole(`others?|misc|miscellaneous|other bug cleanup or flake`)},
}

// Kind returns the kind that a phrase names, or "".
func Kind(phrase string) string {
	phrase = strings.TrimLeft(phrase, "0123456789 ") // as in "2 bug fixes"
	for _, rule := range kindRules {
		if rule.phrases.MatchString(phrase) {
			return rule.slug
		}
	}
	if first, rest, _ := strings.Cut(phrase, " "); slices.Contains(qualifiers, first) && strings.HasSuffix(rest, "s") {
		return Kind(rest)
	}
	return ""
}

// status matches the words in brackets that change what a heading means: "Added (unstable)", "Removed (in 3.0)".
var status = regexp.MustCompile(`\b(unstable|experimental|alpha|beta|preview|nightly|planned|proposed|pending|upcoming|future|next|` +
	`reverted|no|not|none|will|in|for|\d+)\b`)

// WithoutScope returns "Bug fixes" for the heading "Bug fixes (pump)".
func WithoutScope(heading string) string {
	name, scope, _ := strings.Cut(heading, " (")
	if !strings.HasSuffix(strings.TrimSuffix(scope, ":"), ")") || status.MatchString(Of(scope)) {
		return heading
	}
	return name
}

// qualifiers may stand before a kind and leave it as it is: "Implemented enhancements", but not "Planned features".
var qualifiers = strings.Fields("implemented merged included applied completed shipped important noteworthy notable")

var neutralHeading = Whole(`(other |all |detailed |full )?(notable )?(changes|commits|notes)( by kind)?|details|` +
	`whats (changed|new)|uncategori[sz]ed|general|` +
	`(full )?(changelog|changes)( since .*)?|.*release notes.*|no really .*|merged pull requests|closed issues|semver patch( commits)?`)

// IsNeutral reports whether a phrase only says "here are changes".
func IsNeutral(phrase string) bool { return neutralHeading.MatchString(phrase) }

var (
	kindTag      = regexp.MustCompile(`^(?:\*\*)?\\?\[([A-Za-z][A-Za-z /,+&-]{1,40}?)\\?\](?:\*\*)?(?::? +|/?(\\?\[))`)
	tagSeparator = regexp.MustCompile(` *[/,+&] *`)
)

// CutKindTags returns text without a leading "[BUGFIX]", "[BUGFIX/SECURITY]" or
// "[BUGFIX] [SECURITY]". Other brackets, such as "[beta]", are part of the text.
func CutKindTags(text string, configured map[string]string) (rest string, tags []string) {
	isUnknown := func(tag string) bool {
		p := Of(tag)
		for name := range configured {
			if Of(name) == p {
				return false
			}
		}
		return Kind(p) == ""
	}
	for len(tags) < maxTags && strings.HasPrefix(strings.TrimLeft(text, `*\`), "[") {
		parts := kindTag.FindStringSubmatch(text)
		if parts == nil {
			break
		}
		names := tagSeparator.Split(parts[1], -1)
		if slices.ContainsFunc(names, isUnknown) {
			if names = parts[1:2]; isUnknown(parts[1]) {
				break
			}
		}
		text, tags = text[len(parts[0])-len(parts[2]):], append(tags, names...)
	}
	return text, tags
}

const maxTags = 4

// kindLabel matches the "Fix:", "**New**:" or "Bugfix #12:" that opens a note.
var kindLabel = regexp.MustCompile(`^[*_]*([A-Za-z][A-Za-z /]{1,28}?)(?: #\d+|!?\([^()]+\))?!?[*_]*:[*_]* `)

// LabelledKind returns the kind that the word before a note's colon names, or "". A note that [EndsSupport] needs no label.
func LabelledKind(text string) string {
	if strings.HasPrefix(strings.TrimLeft(text, "*"), "(SEMVER-MINOR)") {
		return changelog.KindFeature
	}
	if parts := kindLabel.FindStringSubmatch(text); parts != nil {
		for name := range strings.SplitSeq(parts[1], " / ") { // "BC Break / Security:"
			if kind := Kind(Of(name)); kind != "" {
				return kind
			}
		}
	}
	if EndsSupport(text) {
		return changelog.KindRemoval
	}
	return ""
}

var loneScope = regexp.MustCompile("^(?:\\*\\*[^*:]{1,50}(?::\\*\\*|\\*\\*:)|`[^`]{1,50}` ?[:：])$")

// IsScope reports whether a text is only a scope, such as "**cli:**", as over the notes of that scope.
func IsScope(text string) bool { return loneScope.MatchString(text) }
