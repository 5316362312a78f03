package gather

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"changesite/internal/assemble"
	"changesite/internal/diag"
	"changesite/internal/testkit"
)

// log returns a changelog with one note for each version.
func log(versions string) string {
	var text strings.Builder
	for v := range strings.FieldsSeq(versions) {
		fmt.Fprintf(&text, "## %s\n\n- Tune the dial for %s.\n\n", v, v)
	}
	return text.String()
}

const (
	npm     = `{"name": "x"}`
	private = `{"private": true}`
)

// A product is written as its name and its releases. A release has its number of notes
// if that is not 1, a "*" if it has a tag, and a "?" if it is a draft.
var projects = map[string]struct {
	files      testkit.Tree
	tags       string // a month apart
	want       string
	passedOver string
	warning    string
}{
	"docs carry on a stale changelog": {
		files: testkit.Tree{"CHANGES.md": log("1.0"), "docs/releases/2.0.md": "- Spin.", "docs/releases/1.0.md": "- Tell more."},
		tags:  "v1.0 v2.0", want: "widget: v2.0.0* 1.0*(2)",
	},
	"docs repeat the changelog": {
		files: testkit.Tree{"CHANGES.md": log("2.0 1.0"), "docs/changelog.md": log("2.0")},
		want:  "widget: 2.0 1.0", passedOver: "docs/changelog.md",
	},
	"docs are newer, and no tag tells": {
		files: testkit.Tree{"CHANGES.md": log("1.0"), "docs/changelog.md": log("3.0 2.0")},
		want:  "widget: 1.0", passedOver: "docs/changelog.md", warning: "it lists 3.0, which is newer",
	},
	"a guide shows a sample changelog": {
		files: testkit.Tree{"CHANGES.md": log("1.0"), "docs/guide/config/changelog.md": log("7.1 7.0")},
		tags:  "v1.0", want: "widget: 1.0*", passedOver: "docs/guide/config/changelog.md",
	},
	"a website has the notes": {
		files: testkit.Tree{"www/package.json": private, "www/src/pages/changelog.md": log("2.0 1.0"), "debian/changelog": log("0.9")},
		tags:  "v1.0 v2.0", want: "widget: 2.0* 1.0*", passedOver: "debian/changelog",
	},
	"an archive of any name": {
		files: testkit.Tree{"CHANGES.md": log("2.0") + "Older ones are [here](docs/first.md).", "docs/first.md": log("1.0")},
		want:  "widget: 2.0 1.0",
	},
	"an archive for each year": {
		files: testkit.Tree{
			"docs/news.md":      log("3.0") + "See [2020](2020-news.md) and [2019](2019-news.md).",
			"docs/2020-news.md": log("2.1 2.0"), "docs/2019-news.md": log("1.0"),
		},
		tags: "v1.0 v2.0 v2.1 v3.0", want: "widget: 3.0* 2.1* 2.0* 1.0*",
	},
	"an article with numbered chapters": {
		files: testkit.Tree{"CHANGES.md": log("2.0 1.0"), "whatsnew-2.0.md": "## 1.1. Dials\n- Spin.\n## 7.1. Bells\n- Ring."},
		tags:  "v1.0 v2.0", want: "widget: 2.0* 1.0*", passedOver: "whatsnew-2.0.md",
	},
	"tags show that what look like chapters are releases": {
		files: testkit.Tree{"CHANGES.md": "## 1.1. Dials\n- Spin.\n## 1.2. Bells\n- Ring."},
		tags:  "v1.1 v1.2", want: "widget: 1.2* 1.1*", warning: "chapter numbers",
	},
	"NEWS beside CHANGELOG": {
		files: testkit.Tree{"CHANGELOG.md": log("3.0 2.0 1.0"), "NEWS.md": log("3.0 2.0") + "## 1.0\n- Say hello."},
		want:  "widget: 3.0 2.0 1.0(2)",
	},
	"a changelog of the API": {
		files: testkit.Tree{"CHANGELOG.md": log("3.0 2.0 1.0"), "CHANGELOG-API.md": log("3.0 2.0 1.0")},
		want:  "widget: 3.0 2.0 1.0; api: 3.0 2.0 1.0",
	},
	"a copy that is reworded, and has one note more": {
		files: testkit.Tree{
			"CHANGELOG.md":      "## 1.0.0\n- Spin the dial (#1)\n- Ring the bell (#2)",
			"relnotes/1.0.0.md": "- Spin a dial (#1)\n- Ring a bell (#2)\n- Oil the gear (#3)",
		},
		want: "widget: 1.0.0(3)",
	},
	"only translations": {
		files: testkit.Tree{"CHANGELOG.zh-CN.md": log("2.0 1.0"), "CHANGELOG.en-US.md": log("2.0 1.0")},
		want:  "widget: 2.0 1.0", passedOver: "CHANGELOG.zh-CN.md",
	},
	"somebody else's code": {
		files: testkit.Tree{"CHANGES.md": log("1.0"), "lib/zip/CMakeLists.txt": "", "lib/zip/CHANGELOG.md": log("8.1 8.0")},
		tags:  "v1.0", want: "widget: 1.0*", passedOver: "lib/zip/CHANGELOG.md",
	},
	"somebody else's code, and no changelog": {
		files: testkit.Tree{"zip/CHANGELOG.md": log("8.1 8.0")},
		tags:  "v1.0", want: "widget: v1.0*(2)", passedOver: "zip/CHANGELOG.md",
	},
	"packages in any folder": {
		files: testkit.Tree{
			"go.mod": "", "CHANGES.md": log("1.0"), "client/core/go.mod": "", "client/core/CHANGELOG.md": log("0.3 0.2"),
			"server/core/go.mod": "", "server/core/CHANGELOG.md": log("0.1"),
		},
		tags: "server/core/v0.1", want: "widget: 1.0; core: 0.3 0.2; server-core: 0.1*",
	},
	"private packages": {
		files: testkit.Tree{
			"packages/dial/package.json": npm, "packages/dial/CHANGELOG.md": log("1.0"),
			"packages/app/package.json": private, "packages/app/CHANGELOG.md": log("2.0"),
			"packages/bench/package.json": private, "packages/bench/CHANGELOG.md": log("0.0.1"),
		},
		tags: "app@2.0", want: "dial: 1.0; app: 2.0*", passedOver: "packages/bench/CHANGELOG.md",
	},
	"only plugins have changelogs": {
		files: testkit.Tree{"packages/plugin/CHANGELOG.md": log("0.3")},
		tags:  "v1.0 v2.0", want: "widget: v2.0* v1.0*(2); plugin: 0.3",
	},
	"packages in step": {
		files: testkit.Tree{"packages/bell/CHANGELOG.md": log("3.0 2.0 1.0"), "packages/core/CHANGELOG.md": log("3.0 2.0 1.0")},
		tags:  "v1.0 v2.0 v3.0", want: "core: 3.0* 2.0* 1.0*; bell: 3.0* 2.0* 1.0*",
	},
	"a sibling's tags": {
		files: testkit.Tree{"packages/dial/CHANGELOG.md": log("2.0 1.0"), "packages/bell/CHANGELOG.md": log("0.1")},
		tags:  "big-dial-v1.0 dial-v2.0", want: "dial: 2.0* 1.0; bell: 0.1",
	},
	"tags under another name": {files: testkit.Tree{"NEWS": log("1.2 1.1 1.0")}, tags: "GIZMO_1_0 GIZMO_1_1 GIZMO_1_2", want: "widget: 1.2* 1.1* 1.0*"},
	"tags that go on":         {files: testkit.Tree{"NEWS": log("1.0")}, tags: "v0.9 v1.0 v1.1", want: "widget: v1.1* 1.0*"},
	"not out yet":             {files: testkit.Tree{"NEWS": log("1.2 1.1 1.0")}, tags: "v1.0 v1.1", want: "widget: 1.2? 1.1* 1.0*"},
	"no longer tagged":        {files: testkit.Tree{"NEWS": log("1.3 1.2 1.1 1.0")}, tags: "v1.0", want: "widget: 1.3 1.2 1.1 1.0*"},
	"tagged, though TBD":      {files: testkit.Tree{"NEWS": "## 1.0 (TBD)\n- Spin."}, tags: "v1.0", want: "widget: 1.0*"},
	"tags that end among pre-releases": {
		files: testkit.Tree{"NEWS": log("2.0") + "\n## 2.0-rc.3 - 2021-03-01\n- C.\n## 2.0-rc.2 - 2021-02-01\n- B.\n" + log("2.0-rc.1 1.1 1.0")},
		tags:  "v1.0 v1.1 v2.0-rc.1", want: "widget: 2.0 2.0-rc.3 2.0-rc.2 2.0-rc.1* 1.1* 1.0*",
	},
	"about to be tagged": {
		files: testkit.Tree{"NEWS": log("1.1 1.0"), "package.json": `{"version": "1.1.0"}`},
		tags:  "v1.0", want: "widget: 1.1 1.0*",
	},
	"notes that end before the first tag": {files: testkit.Tree{"NEWS": log("0.5")}, tags: "v1.0 v1.1", want: "widget: v1.1* v1.0*(2) 0.5"},
	"notes that no tag agrees with": {
		files: testkit.Tree{"NEWS": log("7.2 7.1 7.0")},
		tags:  "v1.0 v1.1 v1.2", want: "widget: 7.2 7.1 7.0", warning: "none of its releases has a tag",
	},
	"a hidden pre-release leaves its commits to the final one": {
		files: testkit.Tree{"CHANGES.md": log("1.0")},
		tags:  "v1.0 v1.1-rc1 v1.1", want: "widget: v1.1*(2) 1.0*",
	},
	"a folder of a private package": {
		files: testkit.Tree{
			"packages/widget/package.json": npm, "packages/widget/CHANGELOG.md": log("1.1 1.0"),
			"packages/demo/package.json": private, "packages/demo/pages/changelog.md": log("1.1 1.0"),
		},
		tags: "v1.0 v1.1", want: "widget: 1.1* 1.0*", passedOver: "packages/demo/pages/changelog.md",
	},
	"a version history in the docs": {
		files: testkit.Tree{"go.mod": "module widget", "docs/versionhistory.rst": "**1.1**\n\n- Spin.\n- Ring.\n\n**1.0**\n\n- Tilt.\n"},
		tags:  "1.0 1.1", want: "widget: 1.1*(2) 1.0*",
	},
	"tags that end in their day": {
		files: testkit.Tree{"NEWS": log("1.1 1.0")},
		tags:  "widget-1.0-20210101 widget-1.1-20210201", want: "widget: 1.1* 1.0*",
	},
	"several tags that end in a day are not of the release": {
		files: testkit.Tree{"NEWS": log("1.1 1.0")},
		tags:  "v1.0 v1.1-20210201 v1.1-20210301", want: "widget: v1.1-20210301* v1.1-20210201* 1.1 1.0*",
	},
	"a version in progress": {files: testkit.Tree{"NEWS": log("1.1.0-wip 1.0.0")}, want: "widget: 1.1.0-wip? 1.0.0"},
	"old releases are bare and deeper": {
		files: testkit.Tree{"CHANGES.md": "# widget 1.2.1 (2021-04-01)\n\n## Fixes\n\n- Spin.\n\n" + log("1.2.0 1.1")},
		tags:  "v1.1 v1.2.0 v1.2.1", want: "widget: 1.2.1* 1.2.0* 1.1*",
	},
	"breaking changes beside a changelog": {
		files: testkit.Tree{"NEWS": log("2.0 1.0"), "BreakingChanges.md": "## 3.0\n\n- Tilt.\n\n## 2.0\n\n- Drop the bell.\n"},
		tags:  "v1.0 v2.0", want: "widget: 2.0*(2) 1.0*",
	},
	"breaking changes beside commits": {
		files: testkit.Tree{"go.mod": "module widget", "BREAKING_CHANGES.md": "## 2.0\n\n- Drop the bell.\n\n## 1.1\n\n- Tilt.\n"},
		tags:  "v1.0 v1.1 v2.0", want: "widget: v2.0*(2) v1.1*(2) v1.0*(2)",
	},
	"the core of a family of packages": {
		files: testkit.Tree{
			"packages/widget-core/package.json": npm, "packages/widget-core/CHANGELOG.md": log("1.0"),
			"packages/widget-dial/package.json": npm, "packages/widget-dial/CHANGELOG.md": log("6.0 5.0"),
		},
		tags: "widget-dial@5.0 widget-dial@6.0 widget-core@1.0", want: "widget-core: 1.0*; widget-dial: 6.0* 5.0*",
	},
	"a project in a folder": {files: testkit.Tree{"lib/Changes": log("1.1 1.0")}, tags: "v1.0 v1.1 v1.2", want: "lib: v1.2* 1.1* 1.0*"},
	"fragments without a tool": {
		files: testkit.Tree{
			"CHANGELOG.md": log("1.0"), "changelog/fix_spin.md": "* Spin.", "changelog/shipped.md": "* Tune the dial for 1.0.",
			"changelog.d/20240101_ann.md": "### Added\n\n- A bell.\n- A gear.", "changelog_unreleased/TEMPLATE.md": "#### Title",
			"changelog_unreleased/cli/12.md": "#### Ring (#12)\n\nIt rings.",
			"changelog/unreleased/issue-7":   "Bugfix: Tilt\n\nIt tilts.\n\nhttps://github.com/acme/widget/issues/7\n",
		},
		want: "widget: Unreleased(5) 1.0",
	},
}

func TestProjects(t *testing.T) {
	for name, c := range projects {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := testkit.NewRepo(t, "widget", c.files)
			repo.Git("remote", "add", "origin", "https://github.com/acme/widget")
			for i, tag := range strings.Fields(c.tags) {
				repo.Date = fmt.Sprintf("2021-%02d-01T12:00:00Z", i+1)
				repo.Git("commit", "--allow-empty", "--message=Work toward "+tag)
				repo.Git("tag", tag)
			}
			got, passedOver, problems := readProject(t, repo.Dir)
			if got != c.want || passedOver != c.passedOver {
				t.Errorf("got %q without %q, want %q without %q", got, passedOver, c.want, c.passedOver)
			}
			if warnings := problems.Of(diag.Warning); (len(warnings) > 0) != (c.warning != "") || !strings.Contains(warnings.Error(), c.warning) {
				t.Errorf("got the warnings %q, want %q", warnings, c.warning)
			}
		})
	}
}

func TestLinkToAChangelogIsNoProduct(t *testing.T) {
	dir := testkit.WriteTree(t, filepath.Join(t.TempDir(), "widget"), testkit.Tree{
		"package.json": npm, "CHANGELOG.md": log("1.0"), "packages/dial/package.json": npm,
	})
	testkit.Symlink(t, "../../CHANGELOG.md", filepath.Join(dir, "packages", "dial", "CHANGELOG.md"))
	if got, _, _ := readProject(t, dir); got != "widget: 1.0" {
		t.Errorf("got %q", got)
	}
}

func readProject(t *testing.T, dir string) (products, passedOver string, problems diag.List) {
	t.Helper()
	input, problems, err := Read(t.Context(), Request{Sources: []string{dir}, Offline: true})
	if err != nil {
		t.Fatal(err)
	}
	read, more := assemble.Read(input.Sources, input.Config)
	if problems = append(problems, more...); problems.Err() != nil {
		t.Fatal(problems)
	}
	var described, skipped []string
	for _, product := range read {
		words := []string{product.Name + ":"}
		for _, r := range product.Releases {
			text := r.Version.String()
			if r.Tag != "" {
				text += "*"
			}
			if r.Draft {
				text += "?"
			}
			if len(r.Notes) != 1 {
				text += fmt.Sprintf("(%d)", len(r.Notes))
			}
			words = append(words, text)
		}
		described = append(described, strings.Join(words, " "))
	}
	for _, p := range input.PassedOver {
		skipped = append(skipped, filepath.ToSlash(strings.TrimPrefix(p.Name, dir+string(filepath.Separator))))
	}
	return strings.Join(described, "; "), strings.Join(skipped, " "), problems
}

func TestAFileOfBreakingChangesRequiresAction(t *testing.T) {
	dir := testkit.WriteTree(t, filepath.Join(t.TempDir(), "widget"), testkit.Tree{
		"package.json": npm, "CHANGELOG.md": log("2.0"), "BreakingChanges.md": "## 2.0\n\n### Bells\n\n- Drop the bell.\n",
	})
	input, _, err := Read(t.Context(), Request{Sources: []string{dir}, Offline: true})
	if err != nil {
		t.Fatal(err)
	}
	products, _ := assemble.Read(input.Sources, input.Config)
	if notes := products[0].Releases[0].Notes; len(notes) != 2 || notes[0].ActionRequired || !notes[1].ActionRequired {
		t.Errorf("got %d notes, want the changelog's and then one that requires action", len(notes))
	}
}
