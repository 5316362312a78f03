package site

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
)

func words(found *goquery.Selection) string { return strings.Join(strings.Fields(found.Text()), " ") }

func TestAReleaseListsItsOwnAdvisoriesAndOffersNoReleaseThatHasAny(t *testing.T) {
	var fixes strings.Builder
	for n := range 6 {
		fixes.WriteString("- Fix CVE-2099-100" + strconv.Itoa(n) + "\n")
	}
	site := build(t, "# 2.0.1\n- Fix CVE-2099-0009\n### CVE-2099-0001: Leak\nAffected versions: 1.0.2, 2.0.0\n\nFixed versions: 2.0.1, 1.0.9\n"+
		"# 2.0.0\n- Turn\n# 1.0.2\n- Tilt\n# 1.0.1\n"+fixes.String()+"# 1.0.0\n- Spin\n")
	page := parse(t, site["releases/1.0.0/index.html"])
	if got, want := words(page.Find(".advice > p").First()),
		"1.0.0 has 7 known security issues. Upgrade to 1.0.1 to fix 6 of them, or to 2.0.1 to fix all 7. What 1.0.1 brings"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	stressed := page.Find(".advice b").Map(func(_ int, b *goquery.Selection) string { return b.Text() })
	if got := strings.Join(stressed, " "); got != "1.0.1 2.0.1" {
		t.Errorf("the stressed versions are %q", got)
	}
	folded := page.Find(".advice details")
	if words(folded.Find("summary")) != "3 more" || folded.Find("a").Length() != 3 || strings.Contains(page.Find(".advice").Text(), "0001") {
		t.Errorf("the rest is %q", words(folded))
	}
	if strings.Contains(page.Text(), "newer release") {
		t.Error("a release with advisories is offered")
	}
	if healthy := build(t, "# 1.0.1\n- Tilt\n# 1.0.0\n- Spin\n"); !strings.Contains(healthy["releases/1.0.0/index.html"], "newer release") {
		t.Error("a newer release without advisories is not offered")
	}
}

func TestAnAdvisoryOpensWithTheAnswerAndDrawsEachSeries(t *testing.T) {
	page := parse(t, build(t, "# 3.1.0\n- A\n# 3.0.0\n- B\n# 2.0.3\n### CVE-2099-0001: Leak\nAffected versions: 1.0.0 - 1.1.0, 2.0.1 - 2.0.2\n\n"+
		"Fixed versions: 2.0.3\n# 2.0.2\n- C\n# 2.0.1\n- D\n# 2.0.0\n- E\n# 2.0.0-rc.1\n- F\n# 1.1.0\n- G\n# 1.0.0\n- H\n")["cve/CVE-2099-0001/index.html"])
	if got, want := words(page.Find(".advice")), "Fixed in 2.0.3. If you run an affected version, upgrade to 2.0.3 or later."; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got := words(page.Find("p.exposure")); !strings.HasPrefix(got, "Fixed Not affected Affected A block") {
		t.Errorf("the key is %q", got)
	}
	got := page.Find(".exposure tr").Map(func(_ int, row *goquery.Selection) string {
		return words(row.Find("th")) + ": " + words(row.Find("td")) + " " + strings.Join(attributes(row.Find(".open"), "d"), "|") + row.Find("td").AttrOr("class", "")
	})
	want := []string{"3.0–3.1: Fixed fixed", "2.0: Not affected, affected from 2.0.1, fixed in 2.0.3 M1 1h2", "1.0–1.1: Affected open"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestAReleaseSaysWhatItsAdviceAssumes(t *testing.T) {
	site := build(t, "# 2.0.1 - 2031-03-01\n- Fix CVE-2099-0001 in the wick\n- Fix CVE-2099-0002 in the shade\n# 2.0.0 - 2031-01-01\n- Turn\n"+
		"# 1.0.1 - 2031-03-01\n- Fix CVE-2099-0001 in the wick\n# 1.0.0 - 2030-01-01\n- Spin\n")
	for name, want := range map[string]string{
		"2.0.0": "The notes don't say which versions are affected, so assume that this one is.",
		"1.0.1": "1 advisory may affect this version: check by hand",
	} {
		if got := words(parse(t, site["releases/"+name+"/index.html"]).Find(".advice")); !strings.Contains(got, want) {
			t.Errorf("the advice on %s is %q, want %q in it", name, got, want)
		}
	}
}
