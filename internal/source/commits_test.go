package source

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"changesite/internal/format"
	"changesite/internal/testkit"
)

func requireCommits(t *testing.T, location string, options Options, want string) {
	t.Helper()
	set, _ := requireFiles(t, Spec{Location: "commits:" + location}, options, "")
	var got []string
	for _, doc := range set.Documents {
		for _, listing := range doc.Read(doc, &format.Context{}).Listings {
			got = append(got, doc.Head.Package+"@"+listing.Version.String())
			for _, note := range listing.Notes {
				got = append(got, note.Text)
			}
		}
	}
	if got := strings.Join(got, " "); got != want {
		t.Errorf("%s gave\n%s, want\n%s", location, got, want)
	}
}

func TestPackagesGetTheCommitsOfTheirFolders(t *testing.T) {
	repo := testkit.NewRepo(t, "dial", testkit.Tree{"packages/dial/package.json": "{}", "packages/cli/package.json": "{}"})
	for _, step := range []string{"packages/dial/a Spin dial@1.0.0", "packages/cli/ü Flag @dial/cli@0.1.0", "README Docs other-0.3", "packages/cli/b Help"} {
		fields := strings.Fields(step)
		testkit.WriteTree(t, repo.Dir, testkit.Tree{fields[0]: step})
		repo.Git("add", "--all")
		repo.Git("commit", "--message", fields[1])
		for _, name := range fields[2:] {
			repo.Git("tag", "--message=Release", name)
		}
	}
	const cli = "@dial/cli@0.1.0 Flag Update @dial/cli@Unreleased Help"
	cache := t.TempDir()
	requireCommits(t, repo.Dir, Options{}, "@1.0.0 Spin Update "+cli)
	requireCommits(t, repo.URL(), Options{CacheDir: cache}, "@1.0.0 Spin Update "+cli)
	requireCommits(t, repo.URL(), Options{CacheDir: cache, Offline: true}, "@1.0.0 Spin Update "+cli)
	requireCommits(t, filepath.Join(repo.Dir, "packages", "cli"), Options{}, cli)
}

func TestPackagesCarryOnFromTheirEarlierTags(t *testing.T) {
	repo := testkit.NewRepo(t, "dial", testkit.Tree{"dial-cli/Cargo.toml": "", "dial-net/Cargo.toml": ""})
	steps := []string{"dial-cli/a Flag 1.4.2", "dial-cli/b Help dial-cli-1.4.3", "dial-net/a Send net-0.1", "dial-net/b Wait dial-net-0.2"}
	for i, step := range steps {
		fields := strings.Fields(step)
		repo.Date = fmt.Sprintf("2021-%02d-01T12:00:00Z", i+1)
		testkit.WriteTree(t, repo.Dir, testkit.Tree{fields[0]: step})
		repo.Git("add", "--all")
		repo.Git("commit", "--message", fields[1])
		repo.Git("tag", "--message=Release", fields[2])
	}
	requireCommits(t, repo.Dir, Options{},
		"@1.4.2 Flag Update @Unreleased Wait Send Help dial-cli@1.4.3 Help dial-net@0.1 Send Update dial-net@0.2 Wait")
}

func TestRenamedProjectKeepsItsReleases(t *testing.T) {
	requireCommits(t, testkit.Commits(t, "Spin =knob-0.9; Tilt =v1.0").Dir, Options{}, "@0.9 Spin Update @v1.0 Tilt")
}

func TestCommitsNeedAWholeRepository(t *testing.T) {
	repo, shallow := testkit.Commits(t, "Spin =v1.0; Tilt =v1.1"), filepath.Join(t.TempDir(), "clone")
	repo.Git("clone", "--depth=1", repo.URL(), shallow)
	requireError(t, Spec{Location: "commits:" + shallow}, Options{}, "git fetch --unshallow")
	requireError(t, Spec{Location: "commits:" + filepath.Join(repo.Dir, "missing")}, Options{}, "not a folder that git tracks")
	requireError(t, Spec{Location: "commits:" + repo.Dir, Ref: "nowhere"}, Options{}, "no commit")
}

func TestTagsNameAFolderWithoutAManifest(t *testing.T) {
	repo := testkit.NewRepo(t, "widget", testkit.Tree{"README": ""})
	for folder, message := range map[string]string{"dial": "Spin", "bell": "Ring"} {
		testkit.WriteTree(t, repo.Dir, testkit.Tree{folder + "/a": ""})
		repo.Git("add", "--all")
		repo.Git("commit", "--message", message)
	}
	repo.Git("tag", "--message=Release", "dial-1.0")
	repo.Git("tag", "--message=Release", "bell-1.0")
	requireCommits(t, repo.Dir, Options{}, "bell@1.0 Ring dial@1.0 Spin")
}

func TestOldPrereleasesOfAPackageMakeNoProduct(t *testing.T) {
	repo := testkit.NewRepo(t, "widget", testkit.Tree{"dial/package.json": "{}", "bell/package.json": "{}"})
	repo.Date = "2020-01-01T12:00:00Z"
	for _, name := range []string{"v1.0.0", "dial@1.0.0-beta.1", "bell@0.1.0"} {
		repo.Git("tag", "--message=Release", name)
	}
	repo.Date = "2022-01-01T12:00:00Z"
	repo.Commit(testkit.Tree{"dial/a": ""})
	repo.Git("tag", "--message=Release", "v2.0.0")
	set, problems := loadCommits(t.Context(), Spec{Location: repo.Dir}, Options{})
	if len(set.Documents) != 2 || set.Documents[1].Head.Package != "bell" || !strings.Contains(problems.Error(), "dial@1.0.0-beta.1") {
		t.Errorf("got %d products and %q, want the whole, bell, and a notice about dial", len(set.Documents), problems)
	}
}
