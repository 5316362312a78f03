package changelog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/distinct"
)

// The kinds that other packages treat specially.
const (
	KindSecurity    = "security"
	KindDeprecation = "deprecation"
	KindOther       = "other"
	KindRemoval     = "removal"
)

type kindRule struct {
	slug, name string
	phrases    *regexp.Regexp
}

func whole(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) }

// kindRules maps headings, tags and labels to one small set of kinds, listed
// with the most pressing first. A phrase must match whole: "bug fixes and
// changes" says nothing sure about any one note.
var kindRules = []kindRule{
	{KindSecurity, "Security", whole(`security( (fix|fixes|updates?|patches|issues|advisories|authentication))?|vulnerabilities`)},
	{KindDeprecation, "Deprecation", whole(`(new |other |api )?deprecat(ed|ions?)( (and |or )?(removals?|removed))?( (features|apis?|metrics|notes|notices?))?`)},
	{KindRemoval, "Removal", whole(`remov(ed|als?)( (features|apis?|metrics|deprecations))?`)},
	{"api-change", "API change", whole(`(other )?api changes?`)},
	{"feature", "Feature", whole(`(new |notable |major |other |experimental )?features?( (and |or )?(enhancements|improvements))?|feat|add|added( metrics)?|additions|new( (components|commands|apis?|functionality))?|semver minor( commits)?`)},
	{"improvement", "Improvement", whole(`(general |other |minor )?(improve(d|ments?)|enhancements?)`)},
	{"change", "Change", whole(`changed?|behaviou?r(al)? changes?|reverts?`)},
	{"performance", "Performance", whole(`perf|performance( improvements?)?|optimi[sz]ations?`)},
	{"bug", "Bug fix", whole(`(other |minor |notable )?(bug ?)?fix(es|ed)?|bugs?( fixed| or regression)?|fixed (bugs|issues)|regressions?|hotfix(es)?|semver patch( commits)?`)},
	{"documentation", "Documentation", whole(`docs?|(improved )?documentation( (changes|commits|updates|improvements))?`)},
	{"dependency", "Dependency", whole(`deps|dependenc(y|ies)( (updates?|upgrades?|changes))?|(updated|upgraded|updates to( locked)?) dependencies`)},
	{"failing-test", "Failing test", whole(`failing tests?|flake`)},
	{"cleanup", "Cleanup", whole(`clean ?ups?|other cleanup or flake|(code )?refactor(s|ing)?|(miscellaneous )?chores?|miscellaneous tasks|internal( changes)?|maintenance|styl(e|es|ing)|tests?|ci|continuous integration|build( system)?`)},
	{KindOther, "Other", whole(`others?|misc|miscellaneous|other bug cleanup or flake`)},
}

// neutralHeading matches headings that only say "here are changes".
var neutralHeading = whole(`(other |all |detailed |full )?(notable )?(changes|commits|notes)( by kind)?|whats (changed|new)|uncategori[sz]ed|general|` +
	`(full )?(changelog|changes)( since .*)?|.*release notes.*|no really .*|merged pull requests|closed issues`)

// kindOf returns the kind that a phrase names, or "".
func kindOf(phrase string) string {
	for _, rule := range kindRules {
		if rule.phrases.MatchString(phrase) {
			return rule.slug
		}
	}
	return ""
}

// KindRank orders kinds for a reader. Kinds with a project's own name come last.
func KindRank(slug string) int {
	if i := slices.IndexFunc(kindRules, func(r kindRule) bool { return r.slug == slug }); i >= 0 {
		return i
	}
	return len(kindRules)
}

// changesetKinds reads the headings of Changesets, which name a semver step.
var changesetKinds = map[string]string{"major changes": "change", "minor changes": "feature", "patch changes": "bug"}

// kindReader gives a product's notes their kinds.
type kindReader struct {
	product   *Product
	mapped    map[string]string // the config's kinds, by phrase
	changeset bool
	uses      map[string]int         // how many sections have a title
	known     memo[string, string]   // of knownKind
	headings  memo[*Section, string] // of kindOfHeadings
	slugs     memo[string, string]
}

func newKindReader(product *Product, configured map[string]string) *kindReader {
	r := &kindReader{product: product, mapped: map[string]string{}, uses: map[string]int{}}
	r.known, r.headings, r.slugs = newMemo(r.knownKind), newMemo(r.kindOfHeadings), newMemo(Slug)
	for name, kind := range configured {
		r.mapped[phrase(name)] = kind
	}
	return r
}

func assignKinds(product *Product, configured map[string]string) {
	r := newKindReader(product, configured)
	product.KindNames = map[string]string{}
	for _, release := range product.Releases {
		for section := range release.Body.All() {
			r.uses[section.Name()]++
		}
	}
	for note := range product.Notes() {
		name := note.Section.Name()
		r.changeset = r.changeset || strings.EqualFold(name, "patch changes") || strings.EqualFold(name, "minor changes") && len(note.Links) > 0
	}
	for note := range product.Notes() {
		stated := note.Kinds
		note.Kinds = nil
		r.add(note, r.kindOfNote(note))
		for _, name := range stated {
			r.add(note, name)
		}
		if r.changeset && strings.EqualFold(note.Section.Name(), "major changes") {
			note.ActionRequired = true
		}
	}
}

// add gives note the kind that name maps to, or else a kind of that name.
func (r *kindReader) add(note *Note, name string) {
	if name == "" {
		return
	}
	if known := r.known.get(name); known != "" {
		name = known
	}
	slug := r.slugs.get(name)
	if rank := KindRank(slug); rank < len(kindRules) {
		name = kindRules[rank].name
	}
	if slug != "" {
		note.Kinds = distinct.Append(note.Kinds, slug)
		if r.product.KindNames[slug] == "" {
			r.product.KindNames[slug] = strings.TrimFunc(strings.ReplaceAll(name, "`", ""), isNotWordRune)
		}
	}
}

func (r *kindReader) knownKind(name string) string {
	p := phrase(name)
	switch {
	case r.mapped[p] != "":
		return cmp.Or(kindOf(phrase(r.mapped[p])), r.mapped[p])
	case r.changeset && changesetKinds[p] != "":
		return changesetKinds[p]
	}
	return kindOf(p)
}

var commitType = regexp.MustCompile(`^(feat|fix|docs|perf|refactor|chore|test|build|ci|style|revert)(\([^()]+\))?!?: `)

// kindOfNote returns the name of the kind that a note's tag or headings give.
func (r *kindReader) kindOfNote(note *Note) string {
	if note.Tag != "" {
		return note.Tag
	}
	name := r.headings.get(note.Section)
	if name == "" && !r.product.HasSIGs {
		if parts := commitType.FindStringSubmatch(note.Text); parts != nil {
			return parts[1]
		}
	}
	return name
}

func (r *kindReader) kindOfHeadings(s *Section) string {
	unknown := ""
	for ; s.Parent != nil; s = s.Parent {
		if s.Role == RoleDependencies {
			return "dependency"
		}
		// Where there are SIGs, "Security" and unknown headings name topics, not kinds.
		if kind := r.known.get(s.Name()); kind != "" && (kind != KindSecurity || !r.product.HasSIGs) {
			return s.Name()
		}
		// A nested heading that no other release has is a topic too.
		if !r.product.HasSIGs && (s.Parent.Parent == nil || r.uses[s.Name()] > 1) && isKindName(s) {
			unknown = s.Name()
		}
	}
	return unknown
}

func isKindName(s *Section) bool {
	p := phrase(s.Name())
	return s.Role == RoleNotes && !s.Label && strings.Count(p, " ") < 4 &&
		!versionInText.MatchString(s.Name()) && !hasYear(s.Name()) && !neutralHeading.MatchString(p)
}

var kindTag = regexp.MustCompile(`^(?:\*\*)?\\?\[([A-Za-z][A-Za-z /-]{1,24}?)\\?\](?:\*\*)?:? +`)

// cutKindTag returns text without a leading "[BUGFIX]". Other brackets, such as
// "[beta]", are part of the text.
func cutKindTag(text string, configured map[string]string) (rest, tag string) {
	if !strings.Contains(text[:min(len(text), 4)], "[") {
		return text, ""
	}
	parts := kindTag.FindStringSubmatch(text)
	if parts == nil {
		return text, ""
	}
	p := phrase(parts[1])
	known := kindOf(p) != ""
	for name := range configured {
		known = known || phrase(name) == p
	}
	if !known {
		return text, ""
	}
	return text[len(parts[0]):], parts[1]
}
