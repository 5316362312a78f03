package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"changesite/internal/build"
	"changesite/internal/export"
	"changesite/internal/export/wording"
	"changesite/internal/links/linked"
	"changesite/internal/testkit"
	"changesite/internal/text/decode"
	"changesite/internal/upgrade"
	"changesite/internal/upgrade/scan"
)

// What depends on a reader's own input must be worked out both in Go and in the
// browser. These tests give both sides the same generated input.

// inBrowser applies an async JavaScript function to each input, on the compare page.
// Its second argument imports a module by its path under assets/js.
func inBrowser[In any](tab browserTab, function string, inputs []In) []string {
	tab.tb.Helper()
	encoded, err := json.Marshal(inputs)
	if err != nil {
		tab.tb.Fatal(err)
	}
	return evaluate[[]string](tab, fmt.Sprintf(`(async () => {
		const page = document.querySelector("script[src$='compare/page.js']").src;
		const use = (path) => import(new URL("../" + path, page));
		const results = [];
		for (const input of %s) results.push(await (%s)(input, use));
		return results;
	})()`, encoded, function))
}

// agree compares the two sides, and returns all answers as one text.
func agree[In any](t *testing.T, tab browserTab, inputs []In, inJS string, inGo func(In) string) string {
	t.Helper()
	answers := inBrowser(tab, inJS, inputs)
	for i, input := range inputs {
		if want := inGo(input); answers[i] != want {
			t.Fatalf("for %+q\nthe browser has\n%s\nand Go\n%s", any(input), answers[i], want)
		}
	}
	return strings.Join(answers, "\n")
}

// requireReached fails if the generated input never led to one of the texts.
func requireReached(t *testing.T, answers string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(answers, text) {
			t.Errorf("no answer has %q", text)
		}
	}
}

func examples[T any](n int, draw func(*rapid.T) T) []T {
	all := make([]T, n)
	for seed := range all {
		all[seed] = rapid.Custom(draw).Example(seed)
	}
	return all
}

func oneOf(t *rapid.T, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }

// someOf joins between least and most of the choices.
func someOf(t *rapid.T, least, most int, choices ...string) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(choices), least, most).Draw(t, "choices"), "")
}

// generatedVersions is newest first.
var generatedVersions = strings.Fields(`v2.0.0 v1.3.1 v1.3.0 v1.3.0-rc.1 v1.2.2 v1.2.1 v1.2.0 v1.2.0-rc.1
	v1.1.2 v1.1.1 v1.1.0 v1.0.1 v1.0.0`)

// drawNote draws from few names and numbers, so that notes undo, replace and repeat each other.
func drawNote(t *rapid.T) string {
	flag := func() string { return oneOf(t, "`--steam`", "`--boil`", "`--warm-up-time`") }
	gate := oneOf(t, "`QuickBoil`", "`KeepWarm`")
	pr := func() int { return rapid.IntRange(1, 40).Draw(t, "pr") }
	text := oneOf(t,
		"Removed the "+flag()+" flag.", "Deprecated the "+flag()+" flag. Use "+flag()+" instead.",
		"Renamed "+flag()+" to "+flag()+".", "The "+flag()+" flag will be removed in "+oneOf(t, "v1.3", "v3.0")+".",
		"Restored the "+flag()+" flag.", "kettle-agent: removed the "+flag()+" flag.", "kettle-server: deprecated the "+flag()+" flag.",
		"The "+gate+" feature gate is now "+oneOf(t, "beta", "GA", "enabled by default")+".", "Removed the "+gate+" feature gate.",
		fmt.Sprintf("Revert #%d.", pr()), "Fixed CVE-2099-000"+oneOf(t, "1", "2")+".", "ACTION REQUIRED: Descale the *tank*.",
		"Fixed a regression in "+oneOf(t, "1.1", "1.2")+" that spilled water.")
	return fmt.Sprintf("- %s (#%d, @al) [SIG %s]\n", text, pr(), oneOf(t, "Node", "CLI"))
}

func drawChangelog(t *rapid.T) string {
	var text strings.Builder
	for _, version := range generatedVersions {
		fmt.Fprintf(&text, "# %s\n\n", version)
		if oneOf(t, "notes", "notes", "notes", "notes", "prose") == "prose" {
			text.WriteString("This release only rebuilds the packages with a newer compiler for every platform.\n\n")
			continue
		}
		text.WriteString(oneOf(t, "", "", "## Known Issues\n\nThe lid may stick.\n\n") + oneOf(t, "## Bug Fixes\n\n", "## Features\n\n"))
		for range rapid.IntRange(2, 5).Draw(t, "notes") {
			text.WriteString(drawNote(t))
		}
		step := oneOf(t, "", "Added\n\n- example.org/%s: v1.0.0", "Changed\n\n- example.org/%s: v1.0.0 → v1.1.0", "Removed\n\n- example.org/%s: v1.1.0")
		if step != "" {
			fmt.Fprintf(&text, "\n## Dependencies\n\n### "+step+"\n", oneOf(t, "a", "b"))
		}
		text.WriteString("\n")
	}
	return text.String()
}

// fixesInTwoSeries has a patch that fixes only one of its series' two issues, which chance seldom brings.
func fixesInTwoSeries() string {
	notes := map[string]string{"v1.1.1": "Fixed CVE-2099-0001.", "v1.2.0": "Fixed CVE-2099-0002."}
	var text strings.Builder
	for _, version := range generatedVersions {
		fmt.Fprintf(&text, "# %s\n\n## Bug Fixes\n\n- %s [SIG Node]\n\n", version, cmp.Or(notes[version], "Polished the lid."))
	}
	return text.String()
}

func drawCommands(t *rapid.T) string {
	var text strings.Builder
	for range rapid.IntRange(2, 6).Draw(t, "lines") {
		text.WriteString(oneOf(t, "", "kettle-agent", "kettle-server", "nginx"))
		text.WriteString(someOf(t, 1, 4, " --steam", "\u00a0--bo\u200bil=1", " --warm-up-time 2", " --feature-gates=QuickBoil=true,KeepWarm=false"))
		text.WriteString(oneOf(t, "\n", "\r\n", "\u00a0# --steam\r"))
	}
	return text.String()
}

type upgradeInput struct{ From, To, Filter, Pasted string }

// allUpgrades returns each pair of the generated versions, with a filter and a text to audit.
func allUpgrades() []upgradeInput {
	inputs := examples(len(generatedVersions)*(len(generatedVersions)+1)/2, func(t *rapid.T) upgradeInput {
		filter := someOf(t, 0, 2, "&sig=node", "&kind=bug", "&action=1", "&security=1", "&removals=1", "&q=FLAG+steam", "&q=%232")
		return upgradeInput{Filter: filter, Pasted: drawCommands(t)}
	})
	rest := inputs
	for i, to := range generatedVersions {
		for _, from := range generatedVersions[i:] {
			rest[0].From, rest[0].To, rest = from, to, rest[1:]
		}
	}
	return inputs
}

const (
	compareInJS = `
		const index = await (await use("compare/data.js")).loadIndex();
		const [from, to] = [From, To].map((name) => index.releases.find((release) => release.name === name));
		const upgrade = await (await use("compare/upgrade.js")).compare(index, from, to);`
	diffInJS = `async ({From, To, Filter}, use) => {` + compareInJS + `
		const {readFilter, withTags, withWords} = await use("compare/filter.js");
		const filter = readFilter(new URLSearchParams(Filter));
		const changes = withTags(await withWords(upgrade.lists.new, filter.text), filter);
		const sections = await (await use("compare/sections.js")).prepareSections(upgrade, index);
		return (await use("compare/report.js")).fullCopy({index, upgrade, sections, filter, changes, taken: [], list: "new"});
	}`
	auditInJS = `async ({From, To, Pasted}, use) => {` + compareInJS + `
		return (await (await use("audit/audit.js")).audit(Pasted, [], upgrade, index)).markdown();
	}`
)

var findingsSection = regexp.MustCompile(`(?s)(## Your files\n.*?)(\n## |$)`)

func auditInGo(t *testing.T, p *linked.Product, in upgradeInput) string {
	t.Helper()
	audit, err := upgrade.NewAudit(p.Catalog, in.From, in.To)
	if err != nil {
		t.Fatal(err)
	}
	list := upgrade.ChecklistOf(p.Catalog)
	text, _, err := decode.Text("pasted", []byte(in.Pasted))
	if err != nil {
		t.Fatal(err)
	}
	files := []scan.File{{Name: "pasted", Uses: list.Vocabulary.Text("", text)}}
	audit.Findings = list.Find(p.Catalog, audit.From.Target, &audit.To.Target, files)
	var report strings.Builder
	if err := (export.Audit{Audit: audit, Product: p}).WriteMarkdown(&report); err != nil {
		t.Fatal(err)
	}
	return findingsSection.FindStringSubmatch(report.String())[1]
}

func TestReportsAgreeOnGeneratedChangelogs(t *testing.T) {
	t.Parallel()
	var diffs, audits string
	tab, upgrades := newTab(t, sampleSite(t)), allUpgrades()
	for i, changelog := range append(examples(6, drawChangelog), fixesInTwoSeries()) {
		source := filepath.Join(testkit.WriteTree(t, t.TempDir(), testkit.Tree{"CHANGELOG.md": changelog}), "CHANGELOG.md")
		site := sharedSite(t, fmt.Sprint("generated ", i), source)
		product := loadProduct(t, build.Options{Sources: []string{source}, BaseURL: site.URL})
		tab.root = site.URL
		tab.visit("compare/")
		diffs += agree(t, tab, upgrades, diffInJS, func(in upgradeInput) string {
			return diffFor(t, product, url.Values{"from": {in.From}, "to": {in.To}}.Encode()+in.Filter)
		})
		audits += agree(t, tab, upgrades, auditInJS, func(in upgradeInput) string { return auditInGo(t, product, in) })
	}
	requireReached(t, diffs, "## Security issues that", "## Known regressions", "## Planned removals", "no list of changes", "then reverted",
		": changed v", ": added v", ": removed v", "no dependency list", "## Known issues", "Reads the same as", " required action",
		"Consider upgrading to", "It has known issues too", "filtered to removals")
	requireReached(t, audits, "### Removed or renamed", "### Deprecated", "### Changed defaults", "### Possible matches",
		"#### In v", " Use `", "is gone too", "Its removal is planned", "It is removed in", "was due to be")
}

func TestTypedTextIsReadAlike(t *testing.T) {
	t.Parallel()
	changelog := "# " + strings.Join(generatedVersions, "\n- A note\n# ")
	source := filepath.Join(testkit.WriteTree(t, t.TempDir(), testkit.Tree{"CHANGELOG.md": changelog}), "CHANGELOG.md")
	tab := newTab(t, sharedSite(t, "generated versions", source))
	tab.visit("compare/")

	names := upgrade.NamesOf(loadProduct(t, build.Options{Sources: []string{source}}).Catalog)
	typed := examples(2000, func(t *rapid.T) string {
		return oneOf(t, "", "v", " V", "release-") + oneOf(t, "1", "1.2", "1.3.0", "2", "", "latest") +
			someOf(t, 0, 3, ".0", ".1", ".9", ".x", "-rc", "rc1", "-beta.2", "+k3s1", " eks", "-4f9", ".", "é", "00000000000001")
	})
	answers := agree(t, tab, typed, `async (name, use) => {
		const index = await (await use("compare/data.js")).loadIndex();
		const {findRelease, nearestRelease} = await use("compare/resolve.js");
		const found = findRelease(index, name);
		return found ? found.release.name + " " + found.typed : "The nearest is " + nearestRelease(index, name).name + ".";
	}`, func(name string) string {
		found, problems := names.Find(name)
		if problems != nil {
			return problems[0].Hint
		}
		return fmt.Sprint(found.Version, " ", found.Typed != "")
	})
	requireReached(t, answers, "v1.3.0-rc.1 false", "v1.2.2 true", "The nearest is v1.2.2.")

	var outputs [][3]string
	if err := json.Unmarshal([]byte(readDoc(t, "internal/upgrade/testdata/pasted.json")), &outputs); err != nil {
		t.Fatal(err)
	}
	outputs = append(outputs, examples(500, func(t *rapid.T) [3]string {
		return [3]string{oneOf(t, "", "Kettle", "Kettle Agent"), someOf(t, 1, 8,
			"1.2", "v1.3.0", "-rc.1", "10.0.0.1", ":80", "//", " ", "\n", "@", "kettle", "-agent", "Server", " Version: ", ".", "é")}
	})...)
	agree(t, tab, outputs, `async ([product, text], use) => (await use("compare/pasted.js")).versionIn(text, product)`,
		func(row [3]string) string { return upgrade.VersionIn(row[1], row[0]) })

	type filling struct {
		Phrase, Text string
		N            int
	}
	const phrase = wording.Phrase("{text} has {n:security fix} of {n}, and {n:advisory} in {text}.")
	fillings := examples(300, func(t *rapid.T) filling {
		text := someOf(t, 0, 5, "a", "{n}", "$&", "*", "_", "`", "<b>", "[", "&", `\`, "é")
		return filling{phrase.ForBrowser(), text, rapid.IntRange(0, 2_000_000).Draw(t, "n")}
	})
	answers = agree(t, tab, fillings, `async ({Phrase, Text, N}, use) => {
		const {escaped, fill} = await use("compare/words.js");
		return escaped(fill(Phrase, {text: Text, n: N}));
	}`, func(f filling) string { return phrase.Markdown(wording.With{"text": f.Text, "n": f.N}) })
	requireReached(t, answers, " 1 advisory ", " 0 security fixes ", `\<b>`)
}
