package assemble

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/testkit"
	"changesite/internal/text/decode"
)

// drawChangelog writes up to four releases from shapes, where each "%" becomes
// a word that stands nowhere else.
func drawChangelog(t *rapid.T, heading string, shapes []string) (text string, words []string) {
	var b strings.Builder
	for minor := rapid.IntRange(1, 4).Draw(t, "releases"); minor > 0; minor-- {
		fmt.Fprintf(&b, heading, minor)
		for _, shape := range rapid.SliceOfN(rapid.SampledFrom(shapes), 0, 20).Draw(t, "lines") {
			for strings.Contains(shape, "%") {
				words = append(words, fmt.Sprintf("word%dx", len(words)))
				shape = strings.Replace(shape, "%", words[len(words)-1], 1)
			}
			b.WriteString(shape + "\n")
		}
	}
	return b.String(), words
}

// shownText returns all that the pages of a product would show of its changelog.
func shownText(p *changelog.Product) string {
	var b strings.Builder
	for _, release := range p.Releases {
		b.WriteString(release.Heading + "\n")
		for section := range release.Body.All() {
			b.WriteString(section.Name() + "\n")
			for _, block := range section.Blocks {
				if block.Prose != nil {
					b.WriteString(block.Prose.Body.Plain + "\n")
				}
			}
		}
		for _, note := range release.Notes {
			b.WriteString(note.Body.Plain + "\n")
		}
	}
	return b.String()
}

func TestEveryWordIsShownOnce(t *testing.T) {
	shapes := []string{
		"", "", "%", "% (#1, @a)", "  %", "      %", "> %", "---", "(#2, @b)", "% | %\n--|--\n% | %", "```\n%\n```",
		"### %", "#### %", "### Fixed", "### Known Issues", "### Downloads", "### Changes by Kind", "### External Dependencies", "BUG FIXES:",
		"- %", "- % (#3)", "- % (#4, @a) [SIG Node]", "- % (#5, @a))* %", "- [BUGFIX] **%:** <%>", "- #6: %", "1. %", "-",
		" - %", "  - %", "  - % (#7, @a)", "  - % (#8)", "        - %",
		"    - %", "  Fixed:", "Fixed:", "%:", "**%**", "- Fixed", "- None", "- Thanks to % for the help", "- [BUGFIX/SECURITY] %", "- Released 2024-01-01",
		"### Breaking", "### Summary", "### Details", "## %", "<<<<<<< %", "    # %", "- Updated dependencies [abc1234] %",
	}
	requireEveryWordOnce(t, "CHANGELOG.md", markdownHeading, shapes)
}

func TestMarkupsShowEveryWordOnce(t *testing.T) {
	anywhere := []string{"", "", "%", "%:", "  %", "      %", "- %", "* %", "  - %", "  * % (#3)", "1. %", "<%>", "> %", "[%]", "*%* _%_", "`%`", "% | %"}
	for _, markup := range []struct {
		file, heading string
		shapes        []string
	}{
		{"CHANGES.rst", "\n1.%d.0 (2024-01-0%[1]d)\n==================\n\n", []string{
			"\n%\n----------", "``%``", ":func:`%`", "`% <https://a.example>`__", "%::", "\n.. note:: %", "\n.. unknown:: %", "\n.. code-block::\n\n   %",
			":%: %", "| %", ">>> %", "\n======= =======\n% x\n======= =======\n", "#. %", "%_", "|%|",
		}},
		{"CHANGES.md", "\n## 1.%d.0\n\n{pr}`%[1]d`\n", []string{"{func}`%`", "\n```{note}\n%\n```", "\n:::{warning} %\n%\n:::", "\n```\n%\n```", "### %"}},
		{"CHANGES.adoc", "\n== 1.%d.0 (2024-01-0%[1]d)\n\n", []string{
			"\n=== %", "%::", "** %", ". %", "+", "NOTE: %", "\n----\n%\n----", "\n|===\n|% |%\n|===", "https://a.example[%]", "+%+", "{%}", "\n.%",
		}},
		{"History.rdoc", "\n=== 1.%d.0 / 2024-01-0%[1]d\n\n", []string{"\n==== %", "+%+", "<tt>%</tt>", "%:: %", "[%] %", "{%}[https://a.example]"}},
		{"NEWS", "\nVersion 1.%d.0 (2024-01-0%[1]d)\n\n", []string{"\t%", " o %", "fix: %", "#4: %", "\n%\n-------", "** %"}},
		{"changelog", "widget (1.%d-1) unstable; urgency=low\n\n", []string{"  [ % ]", "    + %", "\n -- A <a@a.example>  Mon, 01 Jan 2024 00:00:00 +0000\n"}},
		{"ChangeLog", "2024-01-0%d  Ann  <a@a.example>\n\n\t* a.c: Edit.\n", []string{"\t* %.c (%): %", "\t(%): %", "\t%"}},
	} {
		t.Run(markup.file, func(t *testing.T) {
			requireEveryWordOnce(t, markup.file, markup.heading, slices.DeleteFunc(slices.Concat(anywhere, markup.shapes), func(shape string) bool {
				return markup.file == "CHANGES.adoc" && shape == "[%]" // a block's attributes
			}))
		})
	}
}

const markdownHeading = "## 1.%d.0 - 2024-01-0%[1]d\n"

func requireEveryWordOnce(t *testing.T, file, heading string, shapes []string) {
	t.Helper()
	testkit.Property(t, func(t *rapid.T) {
		text, words := drawChangelog(t, heading, shapes)
		products, problems := readText(file, text)
		if err := problems.Err(); err != nil {
			t.Fatal(err)
		}
		shown := strings.ToLower(shownText(products[0]))
		for _, word := range words {
			if n := strings.Count(shown, word); n != 1 {
				t.Fatalf("%s is shown %d times of\n%s", word, n, text)
			}
		}
	})
}

func replacing(pattern, with string) func(string) string {
	re := regexp.MustCompile(pattern)
	return func(text string) string { return re.ReplaceAllString(text, with) }
}

// untidyForms change how a changelog is typed, but not what it says.
var untidyForms = []func(string) string{
	replacing(`(?m)^( *)- `, "$1* "),
	replacing(`(?m)^( *)- `, "$1+ "),
	replacing(`(?m)^( *)- `, "$1• "),
	replacing(`(?m)^( *)- `, "$1-\t"),
	replacing(`(?m)^    `, "\t"),
	replacing(`(?m)^## (.*)`, "\n$1\n-----"),
	replacing(`(?m)^(#+) `, "$1\u00a0"),
	replacing(`(?m)$`, " \t"),
	replacing(`(?m)^(#.*)`, "$1 <!-- 9.9.9 -->"),
	replacing(`\n`, "\r\n"),
	replacing(`\n`, "\r"),
	replacing(`\A`, "---\ntitle: 9.9.9\n---\n"),
	replacing(`\A`, "\ufeff"),
	func(text string) string {
		return mustEncode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
	},
}

func mustEncode(text string, err error) string {
	if err != nil {
		panic(err)
	}
	return text
}

func TestUntidyFormsReadTheSame(t *testing.T) {
	shapes := []string{"", "\n% café", "### Fixed", "### %", "- %", "- % (#1, @a)", "- % “%”\n    - %", "- %\n    % (#2)"}
	testkit.Property(t, func(t *rapid.T) {
		text, _ := drawChangelog(t, markdownHeading, shapes)
		want, _ := readText("CHANGELOG.md", text)
		for _, untidy := range untidyForms {
			decoded, _, err := decode.Text("CHANGELOG.md", []byte(untidy(text)))
			if err != nil {
				t.Fatal(err)
			}
			if got, _ := readText("CHANGELOG.md", decoded); describe(got, nil) != describe(want, nil) {
				t.Fatalf("%q gives\n%swant\n%s", untidy(text), describe(got, nil), describe(want, nil))
			}
		}
	})
}

// FuzzRead checks what later stages rely on, in every format of a file.
func FuzzRead(f *testing.F) {
	names := []string{"CHANGELOG.md", "v1.0.0.json", "CHANGES.rst", "CHANGES.adoc", "History.rdoc", "NEWS"}
	for _, archive := range fixtures(f) {
		for _, file := range archive.Files[:len(archive.Files)-1] {
			if i := slices.IndexFunc(names, func(name string) bool { return path.Ext(name) == path.Ext(file.Name) }); i >= 0 {
				f.Add(file.Data, uint8(i))
			}
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, format uint8) {
		name := names[int(format)%len(names)]
		text, _, err := decode.Text(name, data)
		if err != nil {
			t.Skip("bytes that are not text never reach a reader")
		}
		products, problems := readText(name, text)
		if len(products) == 0 && problems.Err() == nil {
			t.Fatal("neither a release nor an error")
		}
		for _, p := range products {
			for i, release := range p.Releases {
				if release.Version.IsZero() || i > 0 && version.Compare(p.Releases[i-1].Version, release.Version) <= 0 {
					t.Fatalf("%q is out of order", release.Version)
				}
			}
			for note := range p.Notes() {
				if note.Body == nil || note.Release == nil || note.Line < 1 || note.Line > strings.Count(text, "\n")+1 {
					t.Fatalf("incomplete note %+v", note)
				}
				if slices.ContainsFunc(note.SIGs, func(slug string) bool { return p.SIGNames[slug] == "" }) ||
					slices.ContainsFunc(note.Kinds, func(slug string) bool { return p.KindNames[slug] == "" }) {
					t.Fatalf("one of %q and %q has no name", note.SIGs, note.Kinds)
				}
			}
		}
	})
}
