package advisory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/infer/dedupe"
	"changesite/internal/infer/effect"
	"changesite/internal/infer/history"
	"changesite/internal/testkit/fixture"
)

func read(t fixture.Failer, texts ...string) (*changelog.Product, history.History, []*changelog.Advisory) {
	product := fixture.Product(t, texts...)
	h := history.Of(product, "")
	changes := dedupe.Read(product).Changes(effect.Read(product), h, &config.Config{})
	return product, h, Find(product, changes).Advisories(h, func(*changelog.Note) []changelog.Statement { return nil }, nil)
}

func describe(a *changelog.Advisory) string {
	var affected, fixed []string
	for _, r := range a.Affected {
		affected = append(affected, r.Text)
	}
	for _, fix := range a.Fixed {
		fixed = append(fixed, fix.Version.String())
	}
	return fmt.Sprintf("%s|%s|%s|%s|%s|%s", a.ID, a.Title, a.Rating(), strings.Join(a.Components, ","), strings.Join(affected, ";"), strings.Join(fixed, ","))
}

func TestFacts(t *testing.T) {
	for _, c := range []struct{ name, body, want string }{
		{
			"bold labels, one of which ends a paragraph",
			"## Important Security Information\n### CVE-2099-0001: Redirects are followed (SSRF)\nIt is bad.\n**Affected Versions**:\n- broker v1.1.0 - v1.1.1\n- broker <= v1.0.?\n\n" +
				"**Fixed Versions**:\n- broker v1.1.2\n- broker v0.9.7\n\nFound with scanner v3.1.4 and much patience.\n\n**CVSS Rating:** Medium (5.1) CVSS:3.1/AV:N",
			"CVE-2099-0001|Redirects are followed (SSRF)|Medium (5.1)|broker|v1.1.0 - v1.1.1;<= v1.0.?|v1.1.2,v0.9.7",
		},
		{
			"headings",
			"### CVE-2099-0001: `root` runs\nIt is rated low.\n#### Affected Versions\n- v1.0 - v1.1\n#### Fixed Versions\n- v1.2.0",
			"CVE-2099-0001|root runs|Low||v1.0 - v1.1|v1.2.0",
		},
		{
			"lists on one line",
			"### Leak (High)(GHSA-2222-3333-4444)\nAffected versions: >= 1.0.0, < 1.1.2\n\nPatched versions: 1.1.2 and 2.0.1.",
			"GHSA-2222-3333-4444|Leak|High||>= 1.0.0, < 1.1.2|2.0.1,1.1.2",
		},
		{
			"a list in prose",
			"## Security advisory\n- GHSA-2222-3333-4444 / CVE-2099-0001 — Moderate Severity\n\n  Devices can be listed.",
			"CVE-2099-0001|Devices can be listed.|Moderate|||v1.1.2",
		},
		{
			"qualifiers", "### CVE-2099-0001: Leak\nAffected versions: v1.0-v1.1.1.SR1\n\nFixed versions: 1.1.1.SEC02, 0.9.4-hotfix.",
			"CVE-2099-0001|Leak|||v1.0-v1.1.1.SR1|1.1.1.SEC02,0.9.4-hotfix",
		},
		{"a note without an id", "### Security\n- Tokens expire.", "|Tokens expire.||||v1.1.2"},
		{"a section without an id", "### Security fixes\nFiles outside the root can no longer be read.", "|Files outside the root can no longer be read.||||v1.1.2"},
		{"opening words", "This release has fixes for several vulnerabilities.\n\n- Mend headers.", "|This release has fixes for several vulnerabilities.||||v1.1.2"},
		{
			"two announcements in the same words", "### Security fix for login\nSee [this](https://example.org/a).\n# v1.0.1\n### Security fix for files\nSee [this](https://example.org/b).",
			"|Security fix for login||||v1.1.2\n|Security fix for files||||v1.0.1",
		},
		{
			"another product's fix, with its title", "- Add support for runtime 2.1.4, which fixes CVE-2099-0001:\n  - CVE-2099-0001: Leak",
			"CVE-2099-0001|Leak||||",
		},
		{"a topic", "### Security, Authentication\n- Add tokens.", ""},
		{"an empty section", "### Security\nNo security fixes in this release.", ""},
		{"a known issue", "### Known Issues\nThe fix for CVE-2099-0001 is late.", "CVE-2099-0001|The fix for CVE-2099-0001 is late.||||"},
	} {
		_, _, advisories := read(t, "# v1.1.2\n"+c.body+"\n")
		var got []string
		for _, a := range advisories {
			got = append(got, describe(a))
		}
		if strings.Join(got, "\n") != c.want {
			t.Errorf("%s:\ngot  %q\nwant %q", c.name, got, c.want)
		}
	}
}

var exposureNames = [Exposures]string{"unrelated", "outside", "fixed", "unstated", "unfixed", "affected"}

func TestExposure(t *testing.T) {
	// Each release gets the body that a case gives it, or else a plain note.
	versions := strings.Fields("v1.3.0 v1.3.0-rc.1 v1.2.2 v1.2.1 v1.2.0 v1.1.2 v1.1.1 v1.1.0 v1.0.0")
	advisory := func(affected, fixed string) string {
		return "### CVE-2099-0001: Leak\nAffected versions: " + affected + "\n\nFixed versions: " + fixed
	}
	const fix = "- Fix CVE-2099-0001"
	for _, c := range []struct {
		name, history string
		bodies        map[string]string
		want          string
	}{
		{
			"fixed wins over affected", "", map[string]string{"v1.2.1": advisory("v1.2.0 - v1.2.1, v1.1.1", "v1.2.1, v1.1.2")},
			"fixed fixed fixed fixed affected fixed affected outside outside",
		},
		{
			"a range with no end", config.HistoryBranches, map[string]string{"v1.2.2": advisory(">= v1.1.0", "v1.2.2")},
			"outside unstated fixed affected affected affected affected affected outside",
		},
		{
			"a bound for each series", config.HistoryBranches, map[string]string{"v1.2.2": advisory("<= v1.2.1, <= v1.1.0", "v1.2.2")},
			"outside unstated fixed affected affected outside outside affected affected",
		},
		{
			"a note, on one line of releases", "", map[string]string{"v1.2.1": fix},
			"fixed fixed fixed fixed unfixed unfixed unfixed unfixed unfixed",
		},
		{
			"a note, on branches", config.HistoryBranches, map[string]string{"v1.2.1": fix},
			"unrelated unrelated fixed fixed unfixed unstated unstated unstated unstated",
		},
		{
			"a backport", "", map[string]string{"v1.2.1": fix, "v1.1.2": fix},
			"fixed fixed fixed fixed unfixed fixed unfixed unfixed unfixed",
		},
		{
			"a fix that is reverted", "", map[string]string{"v1.2.2": "- Revert the fix for CVE-2099-0001", "v1.2.1": fix},
			"unfixed unfixed unfixed fixed unfixed unfixed unfixed unfixed unfixed",
		},
		{
			"a fix that is reverted as needless", "", map[string]string{"v1.2.2": "- Revert the fix for CVE-2099-0001, which was rejected", "v1.2.1": fix},
			"unrelated unrelated unrelated unrelated unrelated unrelated unrelated unrelated unrelated",
		},
		{
			"a listed fix that is reverted", "",
			map[string]string{"v1.2.2": "- Revert the fix for CVE-2099-0001", "v1.2.1": advisory("v1.1.0 - v1.2.0", "v1.2.1")},
			"unfixed unfixed unfixed fixed affected affected affected affected outside",
		},
		{
			"a backport that its branch reverts", config.HistoryBranches,
			map[string]string{"v1.2.1": fix, "v1.1.2": "- Revert the fix for CVE-2099-0001", "v1.1.1": fix},
			"unrelated unrelated fixed fixed unfixed unfixed fixed unfixed unstated",
		},
		{
			"a fix that the next series reverts", "", map[string]string{"v1.2.0": "- Revert the fix for CVE-2099-0001", "v1.1.2": fix},
			"unfixed unfixed unfixed unfixed unfixed fixed unfixed unfixed unfixed",
		},
		{
			"a fix that was insufficient", "", map[string]string{"v1.2.1": "- CVE-2099-0001: Leak\n  - Insufficient fix on v1.1.1", "v1.1.1": fix},
			"fixed fixed fixed fixed unfixed unfixed unfixed unfixed unfixed",
		},
		{
			"a mention", "", map[string]string{"v1.2.1": "- Add a test for CVE-2099-0001"},
			"unrelated unrelated unrelated unrelated unstated unstated unstated unstated unstated",
		},
	} {
		var text strings.Builder
		for _, v := range versions {
			fmt.Fprintf(&text, "# %s\n%s\n\n", v, cmp.Or(c.bodies[v], "- Tidy "+v))
		}
		product, _, advisories := read(t, text.String())
		h := history.Of(product, c.history)
		var got []string
		for _, release := range product.Releases {
			got = append(got, exposureNames[ExposureOf(h, advisories[0], TargetOf(release))])
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, strings.Join(got, " "), c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("### CVE-2099-0001: Leak\nAffected versions: <= 1.?, >= 2.0.x\n\nFixed in: 1.0.1")
	f.Add("- Fix [it](https://example.org/GHSA-2222-3333-4444). (CVE-2099-0001) — Low Severity")
	f.Fuzz(func(t *testing.T, body string) {
		product, h, advisories := read(skipper{t}, "# 1.0.0\n"+body)
		for _, a := range advisories {
			if !slices.Contains(a.Statements, a.Source) || a.Source.Section == nil {
				t.Errorf("%q has no source", a.ID)
			}
			ExposureOf(h, a, TargetOf(product.Releases[0]))
		}
	})
}

// skipper passes over input that is refused.
type skipper struct{ *testing.T }

func (s skipper) Fatal(args ...any) { s.Skip(args...) }
