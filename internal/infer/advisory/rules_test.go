package advisory

import (
	"cmp"
	"os"
	"regexp"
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
		product.Name = "quill-mq"
		changes := dedupe.Read(product).Changes(effect.Read(product), history.Of(product, ""), &config.Config{})
		return func() Findings { return Find(product, changes) }
	})
	return func(text string) []string {
		var lines []string
		for _, f := range parse(text)().all {
			line := strings.TrimSuffix(cmp.Or(f.id, "-")+"="+f.alias, "=") + " " + claimNames[f.Claim]
			if f.withdraws {
				line += " withdrawn"
			}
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
		&fixing, &undoing, &noFixInSentence, &noFixYet, &withdrawing, &notEverywhere, &noFixFromHere, &stillFixing,
		&notAffected, &doesNotAffect, &givingReason, &conceding, &updating, &somePart, &ourselves, &aWhole, &statesExtent,
		&fixOpening, &compatibility, &ownFix, &fixingAgain,
		&flawName, &looseFlawName, &preventing, &mending, &otherObject, &noFlawFix, &asAttack, &endsName,
		&securityFix, &otherSecurityFix, &securityRelease, &aboutRelease, &securityTitle, &nothingToReport,
	}
	requireCount(t, len(rules), "english.Compile(", "rules.go")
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

// factReader returns a function that says what a release's text states of each advisory.
func factReader(t *testing.T) func(string) []string {
	return func(text string) []string {
		_, _, advisories := read(t, "# 1.0.1\n"+text+"\n")
		var lines []string
		for _, a := range advisories {
			lines = append(lines, strings.TrimSpace(describe(a)+" "+a.Vector))
		}
		return lines
	}
}

func TestFactExamples(t *testing.T) { golden.Check(t, "testdata/facts.txt", factReader(t)) }

func TestEveryRegexpDecidesAnExample(t *testing.T) {
	rules := []**regexp.Regexp{
		&ids, &openingIDs, &labelColon, &openBracket, &creditedIn, &chineseFix, &chineseDoubt,
		&ratingWords, &cvssScore, &cvssVector, &leadingIDs, &trailingIDs,
		&listLabel, &span, &componentName,
	}
	for i := range severities {
		rules = append(rules, &severities[i])
	}
	requireCount(t, len(rules), "regexp.MustCompile(", "claim.go", "details.go", "versions.go")
	claims, readClaims := golden.Examples(t, "testdata/claims.txt"), claimReader(t)
	stated, readFacts := golden.Examples(t, "testdata/facts.txt"), factReader(t)
	hold := func() bool { return golden.Hold(stated, readFacts) && golden.Hold(claims, readClaims) }
	if !hold() {
		t.Fatal("the examples must pass first")
	}
	nothing := regexp.MustCompile(`\b\B`)
	for _, rule := range rules {
		pattern := *rule
		if *rule = nothing; hold() {
			t.Errorf("no example in testdata needs %q", pattern)
		}
		*rule = pattern
	}
}

// requireCount stops a test whose list of rules lacks one that the files define.
func requireCount(t *testing.T, listed int, call string, files ...string) {
	t.Helper()
	defined := 0
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		defined += strings.Count(string(source), call)
	}
	if defined != listed {
		t.Fatalf("there are %d rules in %v, and this test lists %d", defined, files, listed)
	}
}
