package facts

import (
	"maps"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v4"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
)

// Term is the stated life of a feature gate, or of one kind of an API version.
type Term struct {
	Fact
	changelog.Term
	Steps       []Step // oldest first
	Gaps        []Gap
	FormerNames []string
}

// Step is one change in a term's life.
type Step struct {
	Origin      Origin
	Action      changelog.Action
	Version     version.Version
	Replacement string
	Detail      string // a sentence with what else the source says, or ""
	Undoes      bool   // it goes back to an earlier stage or default
	// Counted says that the source names only the release before. Version is then the next number.
	Counted bool
	// Undated says that the source names no release. Version is then the earliest that it can be.
	Undated bool
}

// Gap is the series between two versions, of which a source says nothing. A zero Before leaves it open.
type Gap struct{ After, Before version.Version }

// Covers reports whether the source says what the term is in a version.
func (t *Term) Covers(v version.Version) bool {
	return !slices.ContainsFunc(t.Gaps, func(gap Gap) bool {
		return InLaterSeries(v, gap.After) && (gap.Before.IsZero() || InLaterSeries(gap.Before, v))
	})
}

// InLaterSeries reports whether v belongs to a higher series than other.
func InLaterSeries(v, other version.Version) bool {
	return version.Compare(v, other) > 0 && !v.SameSeries(other)
}

// termFields reads the values of one file, and gathers what is wrong with them.
type termFields struct {
	File
	problems, warnings diag.List
}

// skip warns of keys that no field has. A misspelt one would lose a removal, but one that a format gains must stop no build.
func (f *termFields) skip(unknown map[string]yaml.Node, known string) {
	for _, key := range slices.Sorted(maps.Keys(unknown)) {
		f.warnings = append(f.warnings, diag.Warningf(f.at(unknown[key].Line), "skipped the unknown key `%s`", key).
			WithHint("The keys are %s.", known))
	}
}

func (f *termFields) fail(line int, hint, format string, args ...any) {
	f.problems = append(f.problems, diag.Errorf(f.at(line), format, args...).WithHint("%s", hint))
}

// decode stores a node in target, and reports whether it has the right shape.
func (f *termFields) decode(node *yaml.Node, target any, what, hint string) bool {
	if node.Decode(target) != nil {
		f.fail(node.Line, hint, "cannot read %s", what)
		return false
	}
	return true
}

// text returns a value as it is written, so that 1.20 is not taken for 1.2. It is "" for a missing one.
func (f *termFields) text(node *yaml.Node, key string) (text string) {
	if !node.IsZero() {
		f.decode(node, &text, "`"+key+"`", "Write a single value.")
	}
	return text
}

// name returns the name of a term. It becomes a folder of the site, so it must be a plain one.
func (f *termFields) name(node *yaml.Node, key string) string {
	name := f.text(node, key)
	if name != "" && !termName.MatchString(name) {
		f.fail(node.Line, "Write it as users do in their own files.", "`%s` is %q, which is no name", key, name)
	}
	return name
}

var termName = regexp.MustCompile(`^\w[\w./-]*$`)

// version returns the zero Version for a missing or empty value.
func (f *termFields) version(node *yaml.Node, key string) version.Version {
	text := f.text(node, key)
	v, ok := version.Parse(text)
	if text != "" && (!ok || v.IsUnreleased()) {
		f.fail(node.Line, "Write a release's number, such as 1.25 or v1.25.0.", "`%s` is %q, which is no version", key, text)
		return version.Version{}
	}
	return v
}

// flag returns nil for a missing value.
func (f *termFields) flag(node *yaml.Node, key string) *bool {
	switch text := f.text(node, key); text {
	case "":
	case "true", "True", "false", "False":
		return new(text == "true" || text == "True")
	default:
		f.fail(node.Line, "Write true or false.", "`%s` is %q", key, text)
	}
	return nil
}
