package phrase

import (
	"slices"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/testkit/golden"
)

var roleNames = map[changelog.Role]string{
	changelog.RoleAction: "action", changelog.RoleProse: "prose", changelog.RoleKnownIssues: "known issues",
	changelog.RoleAdvisory: "advisory", changelog.RoleDependencies: "dependencies", changelog.RoleDownloads: "downloads",
}

func readHeading(heading string) []string {
	var results []string
	p := Of(heading)
	if kind := Kind(p); kind != "" {
		results = append(results, "kind "+kind)
	}
	if role := Role(p); role != changelog.RoleNotes {
		results = append(results, "role "+roleNames[role])
	}
	if IsNeutral(p) {
		results = append(results, "neutral")
	}
	if IsFrontMatter(p) {
		results = append(results, "may be front matter")
	}
	return results
}

func readNote(text string) []string {
	var results []string
	_, tags := CutKindTags(text, nil)
	for _, tag := range tags {
		results = append(results, "tag "+Kind(Of(tag)))
	}
	if kind := LabelledKind(text); kind != "" {
		results = append(results, "label "+kind)
	}
	for name, holds := range map[string]func(string) bool{
		"action required": RequiresAction, "says nothing": SaysNothing, "thanks": IsThanks, "bookkeeping": IsBookkeeping,
	} {
		if holds(text) {
			results = append(results, name)
		}
	}
	slices.Sort(results)
	return results
}

func TestHeadings(t *testing.T) { golden.Check(t, "testdata/headings.txt", readHeading) }

func TestNotes(t *testing.T) { golden.Check(t, "testdata/notes.txt", readNote) }

func TestEveryKindAndRoleRuleDecidesAnExample(t *testing.T) {
	examples := golden.Examples(t, "testdata/headings.txt")
	if !golden.Hold(examples, readHeading) {
		t.Fatal("the examples must pass first")
	}
	takeOutEach(t, &kindRules, examples)
	takeOutEach(t, &roleRules, examples)
}

func takeOutEach[Rule any](t *testing.T, rules *[]Rule, examples []golden.Example) {
	t.Helper()
	whole := *rules
	for i, rule := range whole {
		if *rules = slices.Concat(whole[:i], whole[i+1:]); golden.Hold(examples, readHeading) {
			t.Errorf("no example in testdata/headings.txt needs rule %d, %v", i+1, rule)
		}
	}
	*rules = whole
}
