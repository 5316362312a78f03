package publish

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"changesite/internal/deploy/output"
	"changesite/internal/links/manifest"
	"changesite/internal/testkit"
)

// TestMain keeps the developer's own git settings out of the tests.
func TestMain(m *testing.M) {
	if err := errors.Join(os.Setenv("GIT_CONFIG_GLOBAL", os.DevNull), os.Setenv("GIT_CONFIG_NOSYSTEM", "1")); err != nil {
		panic(err)
	}
	m.Run()
}

// project is a user's repository, whose origin is a bare one.
type project struct {
	*testkit.Repo
	t      *testing.T
	origin string
}

func newProject(t *testing.T) project {
	t.Parallel()
	p := project{testkit.NewRepo(t, "widget", testkit.Tree{"docs/a.md": "Text."}), t, filepath.Join(t.TempDir(), "origin.git")}
	p.Git("init", "--bare", "--initial-branch=main", p.origin)
	p.Git("-C", p.origin, "config", "uploadpack.allowFilter", "true")
	p.Git("remote", "add", "origin", p.origin)
	p.Git("push", "--set-upstream", "origin", "main")
	return p
}

func (p project) options() Options {
	return Options{Dir: filepath.Join(p.Dir, "docs"), Remote: "origin", Branch: "gh-pages"}
}

func building(files testkit.Tree) BuildFunc {
	return func(_ context.Context, _ Last, write func(string, []byte) error) error {
		for path, text := range files {
			if err := write(path, []byte(text)); err != nil {
				return err
			}
		}
		return nil
	}
}

func (p project) publish(options Options, build BuildFunc) Result {
	p.t.Helper()
	result, err := Publish(p.t.Context(), options, build)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

func (p project) refuses(options Options, build BuildFunc, want string) {
	p.t.Helper()
	before := p.Git("ls-remote", p.origin)
	if _, err := Publish(p.t.Context(), options, build); err == nil || !strings.Contains(err.Error(), want) {
		p.t.Errorf("got %v, want %q", err, want)
	}
	if p.Git("ls-remote", p.origin) != before {
		p.t.Error("a failure changed the remote")
	}
}

func (p project) checkOut() *testkit.Repo {
	other := *p.Repo
	other.Dir = p.t.TempDir()
	p.Git("clone", "--branch=gh-pages", p.origin, other.Dir)
	return &other
}

// push has someone else add files to the branch.
func (p project) push(files testkit.Tree) {
	other := p.checkOut()
	other.Commit(files)
	other.Git("push")
}

func (p project) requireBranch(want testkit.Tree) {
	p.t.Helper()
	dir := p.checkOut().Dir
	if err := errors.Join(os.RemoveAll(filepath.Join(dir, ".git")), os.Remove(filepath.Join(dir, output.RecordName))); err != nil {
		p.t.Fatal(err)
	}
	testkit.RequireTree(p.t, dir, want)
}

func (p project) log(format string) string {
	return p.Git("-C", p.origin, "log", "--format="+format, "gh-pages")
}

func (p project) hook(name, script string) {
	if err := os.WriteFile(filepath.Join(p.Dir, ".git", "hooks", name), []byte("#!/bin/sh\n"+script), 0o777); err != nil {
		p.t.Fatal(err)
	}
}

func TestReplacesOnlyWhatBuildsWrote(t *testing.T) {
	p := newProject(t)
	first := testkit.Tree{"index.html": "one", "kept": "same", "old/index.html": "old", "a": "a file", "b/c": "in a folder"}
	if result := p.publish(p.options(), building(first)); !result.Created || result.Commit != p.log("%H") {
		t.Errorf("got %+v", result)
	}
	foreign := testkit.Tree{"CNAME": "notes.example.com", "old/mine.txt": "mine"}
	p.push(foreign)

	second := testkit.Tree{
		"index.html": "two", "kept": "same", "a/index.html": "now a folder", "b": "now a file", `ü "q"/x y`: "", ".nojekyll": "",
	}
	result := p.publish(p.options(), building(second))
	if want := (output.Stats{Written: 6, Unchanged: 1, Removed: 3}); result.Stats != want || result.Created {
		t.Errorf("got %+v, want %+v", result, want)
	}
	again := p.publish(p.options(), building(second))
	if again.Changed() || p.log("%s") != "Update the release notes\nUpdate\nUpdate the release notes" {
		t.Errorf("the same site again gave %+v and the log\n%s", again, p.log("%s"))
	}
	for _, path := range []string{"CNAME", "CNAME/index.html", "old"} {
		p.refuses(p.options(), building(testkit.Tree{path: "ours"}), "which changesite did not write")
	}
	maps.Copy(second, foreign)
	p.requireBranch(second)
}

func TestLeavesTheRepositoryAlone(t *testing.T) {
	p := newProject(t)
	p.Commit(testkit.Tree{".gitignore": "*.html\n", ".gitattributes": "* text eol=crlf ident\n"})
	p.Git("config", "core.autocrlf", "true")
	p.Git("config", "push.followTags", "true")
	p.Git("tag", "--message=Not pushed", "v1", "HEAD~")
	testkit.WriteTree(t, p.Dir, testkit.Tree{"staged": "1", "docs/a.md": "Edited.", "untracked": ""})
	p.Git("add", "staged")
	state := func() testkit.Tree {
		files := testkit.ReadTree(t, p.Dir)
		maps.DeleteFunc(files, func(name, _ string) bool {
			return strings.HasPrefix(name, ".git/objects/") || strings.HasSuffix(name, "refs/remotes/origin/gh-pages")
		})
		return files
	}
	before := state()
	for _, text := range []string{"first", "a\r\nb\n$Id$\x00\n"} {
		p.publish(p.options(), building(testkit.Tree{"index.html": text}))
		p.requireBranch(testkit.Tree{"index.html": text})
	}
	if after := state(); !maps.Equal(before, after) {
		maps.DeleteFunc(after, func(name, text string) bool { return before[name] == text })
		t.Errorf("changed: %q", after)
	}
	if tags := p.Git("-C", p.origin, "tag"); tags != "" {
		t.Errorf("pushed the tags %s", tags)
	}
}

func TestBuildsAgainAfterALostRace(t *testing.T) {
	p := newProject(t)
	var seen []string
	p.publish(p.options(), func(ctx context.Context, last Last, write func(string, []byte) error) error {
		switch seen = append(seen, last.History.FeedID); len(seen) {
		case 1: // another creates the branch,
			p.publish(p.options(), building(testkit.Tree{manifest.FileName: `{"format": 1, "feed_id": "theirs"}`}))
		case 2: // and then moves it
			p.push(testkit.Tree{"CNAME": "notes.example.com"})
		}
		return building(testkit.Tree{"index.html": last.Address})(ctx, last, write)
	})
	if got := fmt.Sprintf("%q", seen); got != `["" "theirs" "theirs"]` {
		t.Errorf("the builds had the histories %s", got)
	}
	p.requireBranch(testkit.Tree{"index.html": "https://notes.example.com/", "CNAME": "notes.example.com"})

	_, err := Publish(t.Context(), p.options(), func(_ context.Context, _ Last, write func(string, []byte) error) error {
		p.push(nil)
		return write("index.html", nil)
	})
	if err == nil || !strings.Contains(err.Error(), "someone else pushed") {
		t.Errorf("got %v", err)
	}
}

func TestDryRunStoresNothing(t *testing.T) {
	p := newProject(t)
	options := p.options()
	options.DryRun = true
	before := testkit.ReadTree(t, p.Dir)
	if result := p.publish(options, building(testkit.Tree{"index.html": ""})); result.Written != 2 || result.Commit != "" {
		t.Errorf("got %+v", result)
	}
	testkit.RequireTree(t, p.Dir, before)
	if branches := p.Git("ls-remote", "origin", "gh-pages"); branches != "" {
		t.Errorf("pushed %s", branches)
	}
}

func TestCommitsAsTheUser(t *testing.T) {
	p := newProject(t)
	p.Git("config", "user.useConfigOnly", "true")
	p.publish(p.options(), building(testkit.Tree{"index.html": "1"}))
	p.Git("config", "user.name", "Test User")
	p.Git("config", "user.email", "user@example.com")
	p.hook("pre-commit", "exit 1") // it checks the project's files, not the site
	p.publish(p.options(), building(testkit.Tree{"index.html": "2"}))
	if got := p.log("%an %ce"); got != "Test User user@example.com\nchangesite changesite@example.invalid" {
		t.Errorf("got %s", got)
	}

	next := building(testkit.Tree{"index.html": "3"})
	p.hook("pre-push", "echo not today >&2; exit 1")
	p.refuses(p.options(), next, "not today")
	p.Git("config", "commit.gpgSign", "true")
	p.Git("config", "gpg.program", "false")
	p.refuses(p.options(), next, "failed to sign")
}

func TestPublishesFromTheClonesThatCIMakes(t *testing.T) {
	p := newProject(t)
	p.publish(p.options(), building(testkit.Tree{"index.html": "first", "kept": "same"}))
	for _, flag := range []string{"--depth=1", "--filter=blob:none", "--filter=tree:0", "--bare"} {
		options := p.options()
		options.Dir = t.TempDir()
		p.Git("clone", flag, (&testkit.Repo{Dir: p.origin}).URL(), options.Dir)
		site := testkit.Tree{"index.html": flag, "kept": "same"}
		p.publish(options, building(site))
		p.requireBranch(site)
	}
}

func TestPublishesWithSHA256(t *testing.T) {
	p := newProject(t)
	options := Options{Dir: t.TempDir(), Remote: t.TempDir(), Branch: "site"}
	p.Git("init", "--object-format=sha256", options.Dir)
	p.Git("init", "--object-format=sha256", "--bare", options.Remote)
	build := building(testkit.Tree{"index.html": "one"})
	if first, second := p.publish(options, build), p.publish(options, build); len(first.Commit) != 64 || second.Changed() {
		t.Errorf("got %+v, then %+v", first, second)
	}
}

func TestReadsTheBranchThatItPushesTo(t *testing.T) {
	p := newProject(t)
	const fork = "git@github.com:Acme/Widget.git"
	p.Git("config", "remote.origin.url", filepath.Join(t.TempDir(), "upstream.git"))
	p.Git("config", "remote.origin.pushurl", fork)
	p.Git("config", "url."+p.origin+".insteadOf", fork)
	p.publish(p.options(), building(testkit.Tree{"index.html": "first"}))
	p.publish(p.options(), func(_ context.Context, last Last, write func(string, []byte) error) error {
		return write("index.html", []byte(last.Address))
	})
	p.requireBranch(testkit.Tree{"index.html": "https://acme.github.io/Widget/"})
}

func TestRefusals(t *testing.T) {
	p := newProject(t)
	build := building(testkit.Tree{manifest.FileName: "{"})
	for want, options := range map[string]Options{
		"Run this in a clone":          {Dir: t.TempDir(), Remote: "origin", Branch: "gh-pages"},
		"with --remote: origin":        {Dir: p.Dir, Remote: "upstream", Branch: "gh-pages"},
		"cannot read the branch":       {Dir: p.Dir, Remote: filepath.Join(p.Dir, "missing"), Branch: "gh-pages"},
		"cannot be the name":           {Dir: p.Dir, Remote: "origin", Branch: "a:b"},
		"branch that you are working ": {Dir: p.Dir, Remote: "origin", Branch: "main"},
	} {
		p.refuses(options, build, want)
	}
	p.refuses(p.options(), building(testkit.Tree{".git/config": ""}), "cannot be the name of a file")
	p.publish(p.options(), build)
	p.refuses(p.options(), build, "origin/gh-pages/changesite-manifest.json: the link history is damaged")
}

func TestAddresses(t *testing.T) {
	for url, want := range map[string]string{
		"https://token@github.com/Acme/widget.js.git":  "https://acme.github.io/widget.js/",
		"ssh://git@ssh.github.com:443/acme/widget.git": "https://acme.github.io/widget/",
		"git@github.com:acme/Acme.github.io":           "https://acme.github.io/",
		"https://github.com.example.org/acme/widget":   "",
	} {
		if got := pagesAddress([]string{url}); got != want {
			t.Errorf("%s is served at %q, want %q", url, got, want)
		}
	}
	for text, want := range map[string]string{"Notes.example.com\r\n": "https://notes.example.com/", "": "", "a.b/<c>": ""} {
		if got := customAddress(text); got != want {
			t.Errorf("CNAME %q gives %q, want %q", text, got, want)
		}
	}
}

func TestTheSourcesBranchIsRefusedFromAnyCheckout(t *testing.T) {
	p := newProject(t)
	options, site := p.options(), building(testkit.Tree{"index.html": "Home"})
	options.Branch = "main"
	p.Git("branch", "--unset-upstream")
	p.refuses(options, site, "holds the project's sources")
	p.Git("switch", "--create", "feature")
	p.refuses(options, site, "holds the project's sources")

	options.Dir = t.TempDir() // a shallow clone cannot see that the branches are related
	p.Commit(nil)
	p.Git("push", "origin", "feature")
	p.Git("clone", "--depth=1", "--branch=feature", (&testkit.Repo{Dir: p.origin}).URL(), options.Dir)
	p.refuses(options, site, "it holds docs/")
}

func TestABranchWithOtherContentNeedsConsent(t *testing.T) {
	p := newProject(t)
	options, site := p.options(), building(testkit.Tree{"index.html": "Home"})
	p.Git("push", "origin", "main:gh-pages")
	p.push(testkit.Tree{"CNAME": "example.com", "_config.yml": "", "docs/b.md": ""})
	p.refuses(options, site, "it holds _config.yml, docs/\n")
	options.ShareBranch = true
	p.publish(options, site)
	p.publish(p.options(), building(testkit.Tree{"index.html": "Consent is needed once"}))

	options = p.options()
	options.Branch = "starter"
	p.Git("switch", "--orphan", "starter")
	p.Commit(testkit.Tree{"CNAME": "example.com", ".nojekyll": "", "README.md": "The site"})
	p.Git("push", "origin", "starter")
	p.Git("switch", "main")
	p.publish(options, site)
}

func TestEditsAreDiscardedOnlyOnRequest(t *testing.T) {
	p := newProject(t)
	p.publish(p.options(), building(testkit.Tree{"index.html": "1", "old.html": "1", "other.html": "1"}))
	p.push(testkit.Tree{"index.html": "edited", "old.html": "edited"})
	next := testkit.Tree{"index.html": "2", "other.html": "2"}
	options := p.options()
	for _, flag := range []string{"--depth=1", "--filter=blob:none"} {
		options.Dir = t.TempDir()
		p.Git("clone", flag, (&testkit.Repo{Dir: p.origin}).URL(), options.Dir)
		p.refuses(options, building(next), "made by hand to index.html, old.html\n")
	}
	options.DiscardEdits = true
	p.publish(options, building(next))
	p.requireBranch(next)
}

// listing returns releases from words such as "1.0" and "cli@2.0".
func listing(words string) (releases Releases) {
	for word := range strings.FieldsSeq(words) {
		at := strings.Index(word, "@")
		releases = append(releases, release{Product: word[:max(at, 0)], Version: word[at+1:]})
	}
	return releases
}

func TestCompareReleases(t *testing.T) {
	for _, c := range []struct{ last, next, want string }{
		{"1.1.0 1.0.0", "v1.2.0 v1.1.0", "[v1.2.0] [1.0.0]"},
		{"1.0.0", "core@1.0.0 cli@0.1.0", "[cli 0.1.0] []"},
		{"core@1.0.0 cli@1.0.0", "core@1.0.0 tool@1.0.0", "[] []"},
		{"core@1.0.0 cli@1.0.0 ui@2.0.0", "core@1.0.0 ui@2.0.0 ui@1.0.0", "[ui 1.0.0] [cli 1.0.0]"},
	} {
		if got := fmt.Sprint(listing(c.last).compare(listing(c.next))); got != c.want {
			t.Errorf("from %s to %s: got %s, want %s", c.last, c.next, got, c.want)
		}
	}
}
