package commits

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/format"
	"changesite/internal/source/git"
	"changesite/internal/text/markdown"
)

// step is a commit. Its parents are the step before it, unless it names others.
type step struct{ id, on, message, tags, author string }

func hashOf(id string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(id))) }

func read(repository string, steps []step) []format.Listing {
	var all []git.Commit
	var releases []Release
	previous := ""
	for i, s := range steps {
		id := cmp.Or(s.id, fmt.Sprint(i))
		c := git.Commit{Hash: hashOf(id), Message: s.message, Author: s.author, Email: s.author}
		for parent := range strings.FieldsSeq(cmp.Or(s.on, previous)) {
			c.Parents = append(c.Parents, hashOf(parent))
		}
		for name := range strings.FieldsSeq(s.tags) {
			v, _ := version.Parse(name)
			releases = append(releases, Release{Tag: git.Tag{Name: name, Commit: c.Hash}, Version: v})
		}
		all, previous = append(all, c), id
	}
	slices.Reverse(all)
	slices.SortStableFunc(releases, func(a, b Release) int { return version.Compare(a.Version, b.Version) })
	releases = append(releases, Release{Tag: git.Tag{Commit: all[0].Hash}, Version: version.Unreleased})
	doc := NewLog(all).Document("commits:.", "", releases)
	return doc.Read(doc, &format.Context{Settings: format.Settings{Repository: changelog.NewRepository(repository, "")}}).Listings
}

func describe(listings []format.Listing) string {
	var lines []string
	for _, listing := range listings {
		lines = append(lines, listing.Version.String())
		for _, note := range listing.Notes {
			var line strings.Builder
			line.WriteString("  " + strings.ReplaceAll(note.Text, "\n\n", " ¶ "))
			if name := note.Section.Name(); name != "" {
				line.WriteString(" §" + name)
			}
			for _, pr := range note.PRs {
				fmt.Fprint(&line, " pr:", pr.Number)
			}
			for _, issue := range note.Issues {
				fmt.Fprint(&line, " issue:", issue.Number)
			}
			for _, author := range note.Authors {
				line.WriteString(" @" + author)
			}
			for _, mark := range []struct {
				name string
				is   bool
			}{{" picked", len(note.Commits) > 1}, {" action", note.ActionRequired}, {" chore", note.Chore}} {
				if mark.is {
					line.WriteString(mark.name)
				}
			}
			lines = append(lines, line.String())
		}
	}
	return strings.Join(lines, "\n")
}

const github = "https://github.com/acme/dial"

func requireNotes(t *testing.T, repository, want string, steps ...step) {
	t.Helper()
	if got := describe(read(repository, steps)); got != want[1:] {
		t.Errorf("got\n%s\nwant%s", got, want)
	}
}

func TestMessages(t *testing.T) {
	for message, want := range map[string]string{
		"feat(cli): add --spin (#12)":                         "**cli:** add --spin §Features pr:12",
		"[security] Limit the frames":                         "Limit the frames §Security",
		"[security] List it in SECURITY.md":                   "List it in SECURITY.md §Documentation",
		"security: update the link to our advisories":         "update the link to our advisories §Documentation",
		"security: refuse a link to a parent folder":          "refuse a link to a parent folder §Security",
		"[fix] Count empty frames":                            "Count empty frames §Bug fixes",
		"parser: accept tabs":                                 "parser: accept tabs",
		"Accept tabs in the\nconfig file\n\nWhy.":             "Accept tabs in the config file",
		"fix!: refuse tabs":                                   "refuse tabs §Breaking changes action",
		"fix: a\n\nBREAKING CHANGE: b\nc\nSigned-off-by: Ann": "a ¶ BREAKING CHANGE: b c §Breaking changes action",
		"fix: a\n\nBREAKING CHANGES\n\n- b\n- c":              "a ¶ BREAKING CHANGE: ¶ - b ¶ - c §Breaking changes action",
		"feat!(cli): a":                                       "**cli:** a §Breaking changes action",
		"Work (#3)\n\n* fix: a\n\n* feat!: b\n\n* docs: c":    "Work ¶ - feat!: b §Breaking changes pr:3 action",
		"fix: a\n\nIt calls\n\nassert!(b): c":                 "a §Bug fixes",
		"Work\n\n    BREAKING CHANGE: a\n\ncommit " + hashOf("b") + "\nAuthor: Bo <bo@example.org>\nDate:   Tue\n\n    Oil it": "Work ¶ BREAKING CHANGE: a §Breaking changes action",
		"fix: a\n\nBREAKING CHANGE: none":                           "a §Bug fixes",
		"fix: a\n\nThis is no BREAKING CHANGE: b":                   "a §Bug fixes",
		"Check sizes\n\nWhy.\n\nMends CVE-2099-1234.":               "Check sizes ¶ Mends CVE-2099-1234.",
		"ci: cache modules":                                         "cache modules §Maintenance chore",
		"Release v1.2.0":                                            "Release v1.2.0 §Maintenance chore",
		"build(deps): bump yaml":                                    "bump yaml §Dependency updates chore",
		"[1.2.x] fix: a":                                            "a §Bug fixes",
		"src: a\n\nPR-URL: " + github + "/pull/7":                   "src: a pr:7",
		"Ask Ann <ann@example.org> or bo@163.com of x@1.0.0-a.next": "Ask Ann or (e-mail address) of x@1.0.0-a.next",
		"": "(no message)",
	} {
		requireNotes(t, github, "\nUnreleased\n  "+want, step{message: message})
	}
}

func TestAuthors(t *testing.T) {
	requireNotes(t, github, `
Unreleased
  Spin @ann
  Tilt
  Bump yaml §Dependency updates chore`,
		step{message: "Bump yaml\n\nBREAKING CHANGE: theirs, for CVE-2099-1234", author: "dependabot[bot]"},
		step{message: "Tilt", author: "bo@example.org"},
		step{message: "Spin", author: "12+ann@users.noreply.github.com"})
}

func TestMergesOfEachForge(t *testing.T) {
	for _, merge := range []string{
		"Merge pull request #12 from ann/spin\n\nAdd spin",
		"Merge branch 'spin' into 'main'\n\nAdd spin\n\nSee merge request acme/dial!12",
		"Merge pull request 'Add spin' (#12) from spin into main\n\nReviewed-on: https://example.org/acme/dial/pulls/12",
		"Merged in spin (pull request #12)\n\nAdd spin\n\nApproved-by: Bo",
		"Merged PR 12: Add spin",
		"Auto merge of #12 - ann:spin, r=bo\n\nAdd spin",
		"Add spin (#12)",
	} {
		requireNotes(t, github, "\n1.0\n  Start\nUnreleased\n  Add spin pr:12",
			step{id: "start", message: "Start", tags: "1.0"}, step{message: "wip"}, step{id: "tip", message: "typo"},
			step{on: "start tip", message: merge})
	}
	requireNotes(t, "https://gitlab.com/acme/dial", "\nUnreleased\n  Tilt pr:4\n  Spin issue:3", step{message: "Spin (#3)"}, step{message: "Tilt (!4)"})
}

func TestMergeHidesNothingThatMatters(t *testing.T) {
	requireNotes(t, github, `
1.0
  Start
Unreleased
  drop tabs §Breaking changes pr:12 action
  a leak §Bug fixes pr:12
  Turn §Other changes
  Tilt §Other changes
  Tidy up §Other changes pr:12
  Squashed §Other changes pr:9
  Release 2.0 §Maintenance pr:13 chore`,
		step{id: "start", message: "Start", tags: "1.0"},
		step{message: "Squashed (#9)"}, step{message: "fix: a leak"}, step{message: "wip"}, step{id: "tip", message: "refactor!: drop tabs"},
		step{id: "pr", on: "start tip", message: "Merge pull request #12 from ann/tidy\n\nTidy up"},
		step{id: "develop", message: "Tilt"},
		step{id: "release", on: "pr develop", message: "Merge pull request #13 from acme/develop\n\nRelease 2.0"},
		step{id: "side", message: "Turn"}, step{on: "release side", message: "Merge branch 'side'"})
}

func TestReverts(t *testing.T) {
	requireNotes(t, github, `
1.0
  **cli:** spin §Features pr:1
1.1
  turn §Features
  Revert "**cli:** spin (#1)" §Reverts pr:5
  Revert "Revert "feat: turn"" §Made and reverted chore
  Revert "turn" §Made and reverted chore
  Revert "drop tabs" §Made and reverted chore
  drop tabs §Made and reverted chore`,
		step{id: "spin", message: "feat(cli): spin (#1)", tags: "1.0"},
		step{message: "feat!: drop tabs"}, step{message: "revert: feat!: drop tabs"},
		step{id: "turn", message: "feat: turn"},
		step{id: "undo", message: "Revert \"feat: turn\"\n\nThis reverts commit " + hashOf("turn") + "."},
		step{message: "Revert \"Revert \"feat: turn\"\"\n\nThis reverts commit " + hashOf("undo") + "."},
		step{message: "Revert \"feat(cli): spin\" (#5)\n\nThis reverts commit " + hashOf("spin") + ".", tags: "1.1"})
}

func TestBranches(t *testing.T) {
	requireNotes(t, github, `
1.0.0
  Start
1.0.1
  Mend pr:3 pr:2 picked
  Early
1.1.0
  Mend pr:2
  Early
1.1.1
  Forward
2.0.0-rc.1
  Big
2.0.0`,
		step{message: "Start", tags: "1.0.0"}, step{id: "cut", message: "Early"},
		step{id: "mend", message: "Mend (#2)", tags: "1.1.0"},
		step{on: "cut", message: "Mend (#2) (#3)\n\n(cherry picked from commit " + hashOf("mend") + ")", tags: "1.0.1"},
		step{id: "patch", on: "mend", message: "Forward", tags: "1.1.1"},
		step{id: "big", on: "mend", message: "Big"},
		step{on: "big patch", message: "Merge branch '1.1'", tags: "2.0.0-rc.1 2.0.0"})
}

func TestOddTags(t *testing.T) {
	// Each is on a commit that was never merged.
	requireNotes(t, github, "\n1.0\n  Dist\n  A\n1.1\n  Dist\n  B\nUnreleased\n  C",
		step{id: "a", message: "A"}, step{message: "Dist", tags: "1.0"},
		step{id: "b", on: "a", message: "B"}, step{message: "Dist", tags: "1.1"}, step{on: "b", message: "C"})
	// Two move along, and the numbering starts again.
	requireNotes(t, github, "\nv0.1.0\n  B\nv5.2.1\n  A", step{message: "A", tags: "v5 v5.2 v5.2.1"}, step{message: "B", tags: "v0.1.0"})
}

func TestTitlesStayText(t *testing.T) {
	for _, title := range []string{
		"# no heading", "- no list", "1. no list", "> no quote", "---", "Use __init__ and *args, **kw", "Drop <script>alert(1)</script>",
		"[a](javascript:b) ![c](d)", "~~kept~~ &amp; a_b_c", "See https://example.org/a_b_?c=d&e", "Use `<b>` and `a_*`", "One ` only", `C:\_dir\`,
	} {
		body := read(github, []step{{message: title}})[0].Notes[0].Body
		if body.Plain != title || !body.Inline {
			t.Errorf("%q shows as %q", title, body.Plain)
		}
	}
}

func FuzzMessage(f *testing.F) {
	f.Add("feat(a)!: `b` <c@d.org> (#1)\n\nBREAKING CHANGE:\n\n- e CVE-2099-1234")
	f.Add("Merge pull request #2 from a/b\n\nRevert \"fix: \x1b[31m [x](y) (#1)\"")
	f.Fuzz(func(t *testing.T, message string) {
		listings := read(github, []step{{id: "a", message: message, tags: "1.0"}, {id: "b", message: message}, {on: "a b", message: message}})
		for _, listing := range listings {
			if len(listing.Notes) == 0 {
				t.Errorf("%s lost its commits", listing.Version)
			}
			for _, note := range listing.Notes {
				html := string(note.Body.HTML(func(_ markdown.RefKind, _ string) string { return "" }))
				if rest := allowedTags.ReplaceAllString(html, ""); strings.ContainsAny(rest, "<\x1b") || !utf8.ValidString(html) {
					t.Errorf("the message became markup: %q", html)
				}
			}
		}
	})
}

var allowedTags = regexp.MustCompile(`</?(?:p|code|strong|a|ul|li)\b[^>]*>`)

func TestCommitsThatReadAlikeAreOneNote(t *testing.T) {
	notes := read(github, []step{
		{message: "Sync settings"}, {message: "Oil it (#1)"}, {message: "Sync settings"}, {message: "Oil it (#2)"},
		{message: "security: check it"}, {message: "security: check it", tags: "v1.0.0"},
	})[0].Notes
	var got []string
	for _, note := range notes {
		got = append(got, fmt.Sprint(note.Text, " ", len(note.Commits)))
	}
	if want := "check it 1, check it 1, Oil it 1, Sync settings 2, Oil it 1"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}
