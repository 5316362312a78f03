package e2e

import (
	"cmp"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"changesite/internal/build"
	"changesite/internal/export"
	"changesite/internal/links/linked"
	"changesite/internal/testkit"
	"changesite/internal/upgrade"
)

// oddChangelog has what the sample lacks: a draft, a fix in a version without notes,
// a note that reads the same as a patch's, and text that would do harm if it were not kept text.
const oddChangelog = "# v1.2.0\n\n- A change to come. (#50)\n\n" +
	"# v1.1.0\n\n## Changelog since v1.0.0\n\n" +
	"### CVE-2099-0007: A <b>token</b> leaks\n\n**CVSS Rating:** High (7.5)\n\n**Fixed Versions**:\n\n- v1.1.0\n- v1.0.9\n\n## Bug Fixes\n\n" +
	"- Fixed the IPv6 policies of the load balancer in dual stack. (#21, @al) [SIG Node]\n" +
	"- Prints <img src=x onerror=alert(1)> and \x1b[31mred\x1b[0m for `--a_b`, see [the guide](https://example.org/hidden). (#22, @al) [SIG CLI]\n" +
	"- Ends in code:\n\n  ```\n  run\n  ```\n\n" +
	"## Dependencies\n\n### Changed\n\n- example.org/a: v1.0.0 → v1.1.0_b\n\n" +
	"# v1.0.2\n\nThis release takes back the *new* queue, as <b>it</b> was slow_er.\n\n" +
	"# v1.0.1\n\n## Bug Fixes\n\n- Fixed the IPv6 policies of the load balancer in dual stack. (#23, @al) [SIG Node]\n\n" +
	"# v1.0.0\n\n- The first release. (#1, @al)\n- Removed the `--old` flag. (#2)\n- Deprecated the `--older` flag. (#3)\n"

// oddConfig writes the project, and returns its config.
func oddConfig(t *testing.T) string {
	t.Helper()
	draft, released, _ := strings.Cut(oddChangelog, "# v1.1.0")
	return filepath.Join(testkit.WriteTree(t, t.TempDir(), testkit.Tree{
		"changesite.yaml": "sources:\n  - CHANGELOG.md\n  - draft.md\nseparate:\n  - [21, 23]\n",
		"CHANGELOG.md":    "# v1.1.0" + released,
		"draft.md":        draft,
	}), "changesite.yaml")
}

func loadProduct(tb testing.TB, options build.Options) *linked.Product {
	tb.Helper()
	loaded := build.Build{Options: options}
	if err := loaded.Load(tb.Context()); err != nil {
		tb.Fatal(err)
	}
	return loaded.Products[0]
}

// otherLists matches the part of a diff that the page has under its other tabs.
var otherLists = regexp.MustCompile(`(?s)\n## (?:Already in|In \S+, but not listed for) .*?(\n## The whole upgrade|$)`)

// diffFor returns what the command prints for an address of the compare page.
func diffFor(t *testing.T, p *linked.Product, address string) string {
	t.Helper()
	query, err := url.ParseQuery(address)
	if err != nil {
		t.Fatal(err)
	}
	compared, err := upgrade.Compare(p.Catalog, query.Get("from"), query.Get("to"))
	if err != nil {
		t.Fatal(err)
	}
	filter := upgrade.Filter{
		Kind: query.Get("kind"), SIG: query.Get("sig"), Text: query.Get("q"),
		ActionRequired: query.Has("action"), Security: query.Has("security"), Removals: query.Has("removals"),
	}
	var printed strings.Builder
	if err := (export.Diff{Diff: compared, Product: p, Filter: filter}).WriteMarkdown(&printed); err != nil {
		t.Fatal(err)
	}
	return otherLists.ReplaceAllString(printed.String(), "$1")
}

func TestCopiedTextIsWhatDiffPrints(t *testing.T) {
	check := func(t *testing.T, site servedSite, options build.Options, says map[string]string) {
		t.Helper()
		options.BaseURL = site.URL
		tab, product := newTab(t, site), loadProduct(t, options)
		for address, sentence := range says {
			tab.visit("compare/?" + address)
			copied, printed := strings.Split(tab.copyWith("#compare-copy"), "\n"), strings.Split(diffFor(t, product, address), "\n")
			for i := range max(len(copied), len(printed)) {
				if i >= min(len(copied), len(printed)) || copied[i] != printed[i] {
					t.Errorf("%s, from line %d on: the page copies\n%.400s\nand the command prints\n%.400s",
						address, i+1, strings.Join(copied[i:], "\n"), strings.Join(printed[i:], "\n"))
					break
				}
			}
			if text := strings.Join(copied, "\n"); !strings.Contains(text, sentence) {
				t.Errorf("%s does not say %q:\n%.2000s", address, sentence, text)
			}
		}
	}
	t.Run("sample", func(t *testing.T) {
		t.Parallel()
		check(t, sampleSite(t), build.Options{Config: filepath.Join(testkit.Root(t), "content", "changesite.yaml")}, map[string]string{
			"from=v2.1.3&to=v2.1.4":                   "\n## Security issues that the upgrade fixes\n\n- [**CVE-2099-0001**]",
			"from=v2.0.2&to=v2.1.0":                   "\n## Security issues that affect v2.1.0\n",
			"from=v2.1.3%2Bk3s1&to=latest":            "v2.1.3+k3s1 is taken as v2.1.3.\nlatest is taken as v2.2.1.\n",
			"from=2.0.x&to=v2.2.1&sig=scheduling":     "filtered to SIG “Scheduling”.\nThe filter hides ",
			"from=v2.1.3&to=v2.2.1&kind=bug":          "The filter hides 2 required actions",
			"from=v2.1.3&to=v2.2.1&action=required":   "will be removed in v2.4. (#470) (v2.2.0)\n",
			"from=v2.1.3&to=v2.2.1&security=1":        "filtered to security fixes.",
			"from=v2.0.0&to=v2.2.1&q=CRONJOBS+%23462": "(#462) (v2.2.0)",
			"from=v2.1.0&to=2.1":                      "Both versions are v2.1.0, so there is nothing to compare.",
		})
	})
	t.Run("odd", func(t *testing.T) {
		t.Parallel()
		config := oddConfig(t)
		check(t, sharedSite(t, "odd", "-c", config), build.Options{Config: config}, map[string]string{
			"from=v1.0.1&to=v1.1.0":             "(#21) (v1.1.0) Reads the same as #23, which v1.0.1 has.\n",
			"from=v1.0.0&to=v1.1.0":             "  ```\n   (v1.1.0)\n",
			"from=v1.0.0&to=v1.1.0&q=--a_b":     `Prints \<img src=x onerror=alert(1)> and `,
			"from=v1.0.0&to=v1.1.0&q=hidden":    "Showing 0 of 3 changes",
			"from=v1.0.0&to=v1.1.0&q=%3Cb%3E*x": `text “\<b>\*x”`,
			"from=v1.0.1&to=v1.0.2":             "the counts don't include them.\n\n### v1.0.2\n\n> This release takes back the *new* queue",
			"from=latest&to=v1.2.0":             "v1.2.0 is a draft: it is not released",
		})
	})
	t.Run("what the counts leave out", func(t *testing.T) {
		t.Parallel()
		const notes = "# v2.0.0\nThis release has breaking changes.\n- Name the queues\n# v1.1.2\n- Mend a leak\n# v1.0.0\n- Add queues\n"
		repo := testkit.NewRepo(t, "lantern", testkit.Tree{"CHANGELOG.md": notes})
		for _, tag := range []string{"v0.9.0", "v1.0.0", "v1.0.1", "v1.1.0", "v1.1.1", "v1.1.2", "v2.0.0"} {
			repo.Commit(nil)
			repo.Git("tag", tag)
		}
		source := filepath.Join(repo.Dir, "CHANGELOG.md")
		check(t, sharedSite(t, "gaps", source), build.Options{Sources: []string{source}}, map[string]string{
			"from=v1.0.0&to=v2.0.0": "\nGit has tags with no release notes on the way: v1.1.1, v1.1.0. ",
			"from=v1.1.2&to=v2.0.0": "\nThe introduction to v2.0.0 tells of a breaking change. The counts may leave it out.\n\n",
		})
	})
	t.Run("corpus", func(t *testing.T) {
		t.Parallel()
		check(t, corpusSite(t), build.Options{Sources: []string{corpusDir(t)}}, map[string]string{
			"from=v1.28.0&to=v1.28.1":                         "CVE-2023-3676",
			"from=v1.25.2&to=v1.25.3":                         "\n## Security fixes that v1.25.3 lacks\n",
			"from=v1.26.3&to=v1.27.0":                         "Reads the same as #115577, which v1.26.3 has.",
			"from=v1.25.3-eks-4f9&to=v1.27.x&sig=node&q=kube": "is taken as v1.25.3.",
			"from=v1.16.15&to=v1.19.3&security=1":             "(From the release notes.)\n  - ",
		})
	})
}

func TestShorterCopies(t *testing.T) {
	const group = "#compare-groups a"
	says := func(t *testing.T, text string, sentences ...string) {
		t.Helper()
		for _, sentence := range sentences {
			if !strings.Contains(text, sentence) {
				t.Errorf("the copy does not say %q:\n%.3000s", sentence, text)
			}
		}
	}
	t.Run("sample", func(t *testing.T) {
		tab := newTab(t, sampleSite(t))
		tab.visit("compare/?from=v2.1.3&to=latest")
		summary := tab.copyWith("#compare-summary")
		says(t, summary, "(<"+sampleSite(t).URL+"compare/?from=v2.1.3&to=v2.2.1>)", "CVE-2099-0001", "- Action required: 2\n", "(#470) (v2.2.0)")

		if first := regexp.MustCompile(`(?m)^## .*`).FindAllString(summary, 2); !slices.Equal(first, []string{"## From the release authors", "## Action required"}) {
			t.Errorf("the summary starts with %q", first)
		}

		tab.focus(group)
		tab.await(`([...document.querySelectorAll(".group button")].at(-1).id = "last")`)
		one := tab.copyWith("#last")
		says(t, one, "filtered to group “", "hides 2 required actions", "Security issues that the upgrade fixes: 1.")
		if _, group, _ := strings.Cut(one, "\n## "); strings.Count(one, "\n## ") != 1 || strings.Contains(summary, "\n## "+group) {
			t.Errorf("want the last group alone, and not in the summary:\n%s\n%s", one, summary)
		}

		tab.visit("compare/?from=v2.1.3&to=latest&list=already_had")
		says(t, tab.copyWith("#compare-copy"), "filtered to list “Already in v2.1.3”.", "(#412) (v2.2.0)")
	})
	t.Run("a summary fits a ticket", func(t *testing.T) {
		tab := newTab(t, corpusSite(t))
		for _, from := range []string{"v1.27.3", "v1.16.0"} {
			tab.visit("compare/?to=v1.28.6&from=" + from)
			summary := tab.copyWith("#compare-summary")
			t.Logf("from %s: %d characters", from, len([]rune(summary)))
			if cut := strings.Contains(summary, " more** in the full list"); len(summary) > 32_767 || cut != (from == "v1.16.0") {
				t.Errorf("from %s the summary has %d bytes, and says that it is cut: %v", from, len(summary), cut)
			}
		}
	})
}

var (
	releaseHeading  = regexp.MustCompile(`^# (v1\.\d+\.\d+\S*)`)
	advisoryHeading = regexp.MustCompile(`^#+ .*?(CVE-\d+-\d+)`)
)

// The right answers are read from the headings, without the program's parser.
func TestPatchReleasesAdvisoriesAreInTheDiffToThem(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(corpusDir(t), "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	p, count := loadProduct(t, build.Options{Sources: []string{corpusDir(t)}}), 0
	for _, file := range files {
		var release string
		for line := range strings.Lines(readFile(t, file)) {
			if heading := releaseHeading.FindStringSubmatch(line); heading != nil {
				release = heading[1]
			}
			heading := advisoryHeading.FindStringSubmatch(line)
			if heading == nil || strings.Contains(release, ".0-") || strings.HasSuffix(release, ".0") {
				continue
			}
			count++
			found, problems := upgrade.NamesOf(p.Catalog).Find(release)
			compared, err := upgrade.Compare(p.Catalog, p.UpgradeFrom(found.Release).Version.String(), release)
			if err := cmp.Or(problems.Err(), err); err != nil {
				t.Fatal(err)
			}
			var encoded strings.Builder
			if err := (export.Diff{Diff: compared, Product: p}).WriteJSON(&encoded); err != nil {
				t.Fatal(err)
			}
			if fixed, _, _ := strings.Cut(encoded.String(), `"affected_by"`); !strings.Contains(fixed, `"id": "`+heading[1]+`"`) {
				t.Errorf("the diff from %s to %s does not fix %s", compared.From.Version, release, heading[1])
			}
		}
	}
	if count != 29 {
		t.Errorf("patch releases have %d advisories, want 29", count)
	}
}
