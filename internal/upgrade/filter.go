package upgrade

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/diag"
)

// Filter narrows the changes of a [Diff]. A change must pass all that is set.
type Filter struct {
	Kind           string `json:"kind,omitempty"`
	SIG            string `json:"sig,omitempty"`
	Text           string `json:"text,omitempty"`
	ActionRequired bool   `json:"action_required,omitempty"`
	Security       bool   `json:"security,omitempty"`
	Removals       bool   `json:"removals,omitempty"` // with deprecations
}

// IsSet reports whether the filter narrows anything.
func (f Filter) IsSet() bool { return f != Filter{} }

// The tags that are no kind or SIG.
const (
	TagAction   = "action"
	TagSecurity = "security"
	TagRemoval  = "removal"
)

// Tags returns the filters that a change passes, such as "sig:node".
func Tags(change *catalog.Change) []string {
	tags := Filter{ActionRequired: change.ActionRequired, Security: change.IsSecurityFix(), Removals: change.RemovesOrDeprecates}.tags()
	for _, kind := range change.Kinds {
		tags = append(tags, "kind:"+kind)
	}
	for _, sig := range change.SIGs {
		tags = append(tags, "sig:"+sig)
	}
	return tags
}

// CountTagged returns how many changes have a tag.
func CountTagged(changes []*catalog.Change, tag string) (n int) {
	for _, change := range changes {
		if slices.Contains(Tags(change), tag) {
			n++
		}
	}
	return n
}

func (f Filter) tags() []string {
	var tags []string
	if f.ActionRequired {
		tags = append(tags, TagAction)
	}
	if f.Security {
		tags = append(tags, TagSecurity)
	}
	if f.Removals {
		tags = append(tags, TagRemoval)
	}
	if f.Kind != "" {
		tags = append(tags, "kind:"+f.Kind)
	}
	if f.SIG != "" {
		tags = append(tags, "sig:"+f.SIG)
	}
	return tags
}

// Resolve returns the filter with its kind and SIG as slugs; users may give their
// names. One that the product lacks is an error, as an empty answer would mislead.
func (f Filter) Resolve(c *catalog.Catalog, sigLabel string) (Filter, error) {
	kind, kindProblems := findSlug(f.Kind, "kind", c.Kinds)
	sig, sigProblems := findSlug(f.SIG, sigLabel, c.SIGs)
	f.Kind, f.SIG, f.Text = kind, sig, strings.Join(strings.Fields(f.Text), " ")
	return f, slices.Concat(kindProblems, sigProblems).Err()
}

func findSlug(typed, noun string, topics catalog.Topics) (string, diag.List) {
	if typed == "" {
		return "", nil
	}
	slugs := map[string]bool{}
	for _, topic := range topics {
		if slices.Contains(topic.Slugs(), changelog.Slug(typed)) || strings.EqualFold(typed, topic.Name) {
			return topic.Slug, nil
		}
		slugs[topic.Slug] = true
	}
	problem := diag.Errorf(diag.Position{}, "there is no %s %q", noun, typed)
	if len(slugs) == 0 {
		return "", diag.List{problem.WithHint("These release notes have none, so leave that filter out.")}
	}
	return "", diag.List{problem.WithHint("Choose from %s.", strings.Join(slices.Sorted(maps.Keys(slugs)), ", "))}
}

// Apply returns the changes that pass. Each word of Text must stand, in any letter
// case, in a change's PR numbers or in the Markdown that markdownOf gives for it.
func (f Filter) Apply(changes []*catalog.Change, markdownOf func(*catalog.Change) string) []*catalog.Change {
	tags, words := f.tags(), strings.Fields(searchable(f.Text))
	return slices.DeleteFunc(slices.Clone(changes), func(change *catalog.Change) bool {
		has := Tags(change)
		if slices.ContainsFunc(tags, func(tag string) bool { return !slices.Contains(has, tag) }) {
			return true
		}
		if len(words) == 0 {
			return false
		}
		texts := []string{searchable(markdownOf(change))}
		for _, pr := range change.PRs {
			texts = append(texts, "#"+strconv.Itoa(pr))
		}
		text := strings.Join(texts, " ")
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	})
}

// unread is the Markdown that a reader does not see: links' addresses, and marks.
// assets/js/compare/filter.js has the same pattern.
var unread = regexp.MustCompile("\\]\\([^ )]*\\)|[\\[\\]\\\\`*]")

func searchable(markdown string) string {
	return strings.ToLower(unread.ReplaceAllString(markdown, ""))
}
