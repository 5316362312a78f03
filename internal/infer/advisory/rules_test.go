package advisory

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/config"
	"changesite/internal/infer/dedupe"
	"changesite/internal/infer/effect"
	"changesite/internal/infer/history"
	"changesite/internal/testkit/fixture"
	"changesite/internal/testkit/golden"
	"changesite/internal/text/english"
)

var claimNames = map[changelog.Claim]string{changelog.Mentions: "mentions", changelog.Fixes: "fixes", changelog.RevertsFix: "reverts"}

// claimReader returns a function that says what a release's text claims. It parses each text only once.
func claimReader(t *testing.T) func(string) []string {
	parse := collect.Memo(func(text string) func() Findings {
		product := fixture.Product(t, "# 1.0.1\n"+text+"\n")
		changes := dedupe.Read(product).Changes(effect.Read(product), history.Of(product, ""), &config.Config{})
		return func() Findings { return Find(product, changes) }
	})
	return func(text string) []string {
		var lines []string
		for _, f := range parse(text)().all {
			line := strings.TrimSuffix(cmp.Or(f.id, "-")+"="+f.alias, "=") + " " + claimNames[f.Claim]
			if f.supersedes {
				line += " again"
			}
			lines = append(lines, line)
		}
		slices.Sort(lines)
		return lines
	}
}

func TestClaims(t *testing.T) { golden.Check(t, "testdata/claims.txt", claimReader(t)) }

func TestEveryPatternDecidesAnExample(t *testing.T) {
	rules := []*english.Patterns{
		&fixing, &undoing, &denying, &distancing, &dating, &fixOpening, &compatibility, &ownFix, &fixingAgain,
		&securityFix, &otherSecurityFix, &securityRelease, &aboutRelease, &securityTitle, &nothingToReport,
	}
	source, err := os.ReadFile("rules.go")
	if n := strings.Count(string(source), "english.Compile("); err != nil || n != len(rules) {
		t.Fatalf("rules.go has %d rules, and this test lists %d (error: %v)", n, len(rules), err)
	}
	examples, run := golden.Examples(t, "testdata/claims.txt"), claimReader(t)
	if !golden.Hold(examples, run) {
		t.Fatal("the examples must pass first")
	}
	for _, rule := range rules {
		whole := *rule
		for i, pattern := range whole {
			if *rule = slices.Concat(whole[:i], whole[i+1:]); golden.Hold(examples, run) {
				t.Errorf("no example in testdata/claims.txt needs %q", pattern)
			}
		}
		*rule = whole
	}
}
