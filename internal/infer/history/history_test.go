package history

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/testkit"
	"changesite/internal/testkit/fixture"
)

func TestDetection(t *testing.T) {
	const patch = "# 1.0.1\n- Fixed a leak in the pool (#5)\n# 1.0.0\n- First\n"
	for name, test := range map[string]struct {
		text, configured string
		branches         bool
	}{
		"nothing to go by":         {text: "# 1.1.0\n- New\n" + patch},
		"since skips the patch":    {text: "# 1.1.0\n## Changelog since 1.0.0\n- New\n" + patch, branches: true},
		"since names the patch":    {text: "# 1.1.0\n## Changelog since 1.0.1\n- Fixed a leak in the pool (#5)\n" + patch},
		"the patch's PR repeats":   {text: "# 1.1.0\n- No more leaks (#5)\n" + patch, branches: true},
		"the patch's text repeats": {text: "# 1.1.0\n- Fixed a leak in the pool. (#4)\n" + patch, branches: true},
		"dates explain a repeat":   {text: "# 1.1.0 - 2025-01-01\n- Leak (#5)\n# 1.0.1 - 2025-02-01\n- Leak (#5)\n"},
		"a routine note repeats":   {text: "# 1.2.0\n- Updated all dependencies\n# 1.1.0\n- Updated all dependencies\n# 1.0.1\n- Updated all dependencies\n"},
		"the config wins":          {text: "# 1.1.0\n- No more leaks (#5)\n" + patch, configured: "linear"},
	} {
		if got := Of(fixture.Product(t, test.text), test.configured); got.Branches != test.branches {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

// headings makes a changelog of "1.1.0:03-01 1.0.0", whose dates are in one year.
func headings(releases string) string {
	var text strings.Builder
	for release := range strings.FieldsSeq(releases) {
		name, day, _ := strings.Cut(release, ":")
		switch day {
		case "":
		case "draft":
			name += " (unreleased)"
		default:
			name += " - 2025-" + day
		}
		fmt.Fprintf(&text, "# %s\n- Work on %s\n", name, release)
	}
	return text.String()
}

// contents lists the other releases that one contains.
func contents(h History, product *changelog.Product, name string) string {
	v, _ := version.Parse(name)
	var names []string
	for _, other := range product.Releases {
		if release := product.Release(v); other != release && h.Contains(release, other) {
			names = append(names, other.Version.String())
		}
	}
	return strings.Join(names, " ")
}

func TestContains(t *testing.T) {
	const (
		overlap  = "1.2.0:09-01 1.1.1:06-01 1.1.0:03-01 1.1.0-rc.1:01-20 1.0.2:05-01 1.0.1:02-01 1.0.0:01-01"
		backport = "- The pool closes its idle sockets\n"
	)
	for name, test := range map[string]struct{ text, configured, release, want string }{
		"the patches that were out": {headings(overlap), "", "1.1.0", "1.1.0-rc.1 1.0.1 1.0.0"},
		"a pre-release has fewer":   {headings(overlap), "", "1.1.0-rc.1", "1.0.0"},
		"a patch adds only itself":  {headings(overlap), "", "1.1.1", "1.1.0 1.1.0-rc.1 1.0.1 1.0.0"},
		"a late patch stays behind": {headings(overlap), "", "1.2.0", "1.1.1 1.1.0 1.1.0-rc.1 1.0.1 1.0.0"},
		"branches":                  {headings(overlap), "branches", "1.2.0", "1.1.0 1.1.0-rc.1 1.0.0"},
		"an early alpha": {
			headings("1.2.0-alpha.1:02-15 1.1.0:03-01 1.1.0-rc.1:02-01 1.0.0:01-01"), "branches", "1.2.0-alpha.1", "1.1.0-rc.1 1.0.0",
		},
		"no dates":                       {headings("1.1.0 1.0.1 1.0.0"), "", "1.1.0", "1.0.1 1.0.0"},
		"undated, but before its patch":  {headings("1.1.1:04-01 1.1.0 1.0.1:05-01 1.0.0:01-01"), "", "1.1.0", "1.0.0"},
		"undated, but after its sibling": {headings("1.1.0:03-01 1.0.3 1.0.2:05-01 1.0.1:02-01"), "", "1.1.0", "1.0.1"},
		"in doubt, beside late patches":  {headings("1.1.1:04-01 1.1.0 1.0.2:05-01 1.0.1:02-01 1.0.0:01-01"), "", "1.1.0", "1.0.0"},
		"listed above the next series":   {headings("1.1.1 1.0.2 1.1.0 1.0.1 1.0.0"), "", "1.1.1", "1.1.0 1.0.1 1.0.0"},
		"listed from the oldest down":    {headings("1.0.0 1.0.1 1.1.0"), "", "1.1.0", "1.0.1 1.0.0"},
		"picked to two series": {
			"# 1.1.1\n" + backport + headings("1.1.0 1.0.3") + "# 1.0.2\n" + backport + headings("1.0.1"), "", "1.1.1", "1.1.0 1.0.1",
		},
		"since names the last patch": {"# 1.1.0\n## Changelog since 1.0.1\n" + headings("1.0.2 1.0.1"), "", "1.1.0", "1.0.1"},
		"a patch still to come":      {headings("1.1.0:03-01 1.0.1:draft 1.0.0:01-01"), "", "1.1.0", "1.0.0"},
		"a series with draft notes":  {headings("1.2.0:03-01 1.1.0:draft 1.0.0:01-01"), "", "1.2.0", "1.1.0 1.0.0"},
		"an old major goes on":       {headings("2.1.0:09-01 2.0.0:03-01 1.1.0:05-01 1.0.0:01-01"), "", "2.1.0", "2.0.0 1.0.0"},
		"an abandoned beta":          {headings("3.0.0:09-01 2.0.0-beta:02-01 1.1.0:05-01 1.0.0:01-01"), "", "3.0.0", "2.0.0-beta 1.1.0 1.0.0"},
		"a late respin":              {headings("1.0.2:03-01 1.0.1.1:05-01 1.0.1:02-01"), "", "1.0.2", "1.0.1"},
		"a wrong year in a series":   {headings("1.0.2:01-05 1.0.1:12-20"), "", "1.0.2", "1.0.1"},
	} {
		product := fixture.Product(t, test.text)
		if got := contents(Of(product, test.configured), product, test.release); got != test.want {
			t.Errorf("%s: %s contains %q, want %q", name, test.release, got, test.want)
		}
	}
}

func TestDoubts(t *testing.T) {
	const overlap = "1.1.0:03-01 1.0.2:05-01 1.0.1:02-01 1.0.0:01-01"
	for name, test := range map[string]struct{ text, configured, want string }{
		"one dated line":      {text: headings("1.1.0:03-01 1.0.1:02-01 1.0.0:01-01")},
		"no patches":          {text: headings("1.1.0 1.0.0")},
		"no dates":            {text: headings("1.1.0 1.0.1 1.0.0"), want: "1.1.0 contains 1.0.1, and no date says"},
		"the config says":     {text: headings("1.1.0 1.0.1 1.0.0"), configured: "linear"},
		"since says":          {text: "# 1.1.0\n## Changelog since 1.0.0\n" + headings("1.0.1 1.0.0")},
		"late patches":        {text: headings(overlap), want: "1.1.0 contains 1.0.1, although several series"},
		"late and configured": {text: headings(overlap), configured: "linear"},
		"repeats":             {text: "# 1.1.0\n- Leak (#5)\n# 1.0.1\n- Leak (#5)\n", want: "1.1.0 lacks 1.0.1, as x.y.0 releases repeat"},
		"dates out of order":  {text: headings("1.1.0:01-05 1.0.0:12-20"), want: "1.0.0 is dated after 1.1.0, which is taken to lack it"},
	} {
		got := Of(fixture.Product(t, test.text), test.configured).Doubts().Error()
		if !strings.Contains(got, test.want) || (got == "") != (test.want == "") || got != "" && !strings.Contains(got, "notice: ") {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

// checkLaws checks what holds of every history that has no tags to go by.
func checkLaws(t fixture.Failer, h History, product *changelog.Product) {
	t.Helper()
	for i, release := range product.Releases {
		var before *changelog.Release // if release is one patch on
		if i+1 < len(product.Releases) && isFinal(product.Releases[i+1]) && product.Releases[i+1].Version.SameSeries(release.Version) {
			before = product.Releases[i+1]
		}
		for _, other := range product.Releases {
			has, foreign := h.Contains(release, other), !other.Version.SameSeries(release.Version)
			switch {
			case other == release && !has, other.Index < release.Index && has:
				t.Fatal(release.Version, " is wrong about itself or the higher ", other.Version)
			case foreign && before != nil && has != h.Contains(before, other):
				t.Fatal(before.Version, " and its next patch differ in ", other.Version)
			case foreign && has && other.IsPublished() && h.CameAfter(other, release):
				t.Fatal(release.Version, " contains the later ", other.Version)
			}
		}
	}
}

func TestLawsHoldOfAnyReleases(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		var releases []string
		for _, series := range []string{"1.0.", "1.1.", "1.2.", "2.0."} {
			month := 1
			for _, rest := range []string{"0-rc.1", "0", "1", "2"} {
				month += rapid.IntRange(0, 2).Draw(t, "months")
				if form := rapid.SampledFrom([]string{"", "%s", "%s:%02d-01", "%s:%02d-01"}).Draw(t, "form"); form != "" {
					release, _, _ := strings.Cut(fmt.Sprintf(form, series+rest, month), "%!")
					releases = append([]string{release}, releases...)
				}
			}
		}
		product := fixture.Product(t, headings("3.0.0:draft "+strings.Join(releases, " ")))
		h := Of(product, rapid.SampledFrom([]string{"", "linear", "branches"}).Draw(t, "history"))
		checkLaws(t, h, product)
		for _, a := range product.Releases {
			for _, b := range product.Releases {
				for _, c := range product.Releases {
					if h.Contains(a, b) && h.Contains(b, c) && !h.Contains(a, c) {
						t.Fatalf("%s contains %s, but not its %s", a.Version, b.Version, c.Version)
					}
				}
			}
		}
	})
}

func TestLawsHoldOfRealProjects(t *testing.T) {
	for name, product := range fixture.Projects(t) {
		t.Run(name, func(t *testing.T) { checkLaws(t, Of(product, ""), product) })
	}
}
