package e2e

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"changesite/internal/testkit"
)

// publisher is a project whose origin is a bare repository.
type publisher struct {
	*testkit.Repo
	t      *testing.T
	origin string
}

func newPublisher(t *testing.T, changelog string) publisher {
	t.Helper()
	p := publisher{testkit.NewRepo(t, "widget", testkit.Tree{"CHANGELOG.md": changelog}), t, t.TempDir()}
	p.Git("init", "--bare", "--initial-branch=main", p.origin)
	p.Git("remote", "add", "origin", p.origin)
	return p
}

func (p publisher) publish(args ...string) *exec.Cmd {
	return commandIn(p.t, p.Dir, binary(p.t), append([]string{"publish"}, args...)...)
}

func (p publisher) mustPublish(want string, args ...string) {
	p.t.Helper()
	if said := mustSucceed(p.t, p.publish(args...)); !strings.Contains(said, want) {
		p.t.Fatalf("want %q in:\n%s", want, said)
	}
}

func (p publisher) tip() string { return p.Git("ls-remote", "origin", "gh-pages") }

// checkOut returns a new clone of the site's branch.
func (p publisher) checkOut() string {
	dir := p.t.TempDir()
	p.Git("clone", "--branch=gh-pages", p.origin, dir)
	return dir
}

func TestPublishTwiceKeepsOldLinksAndTheDomain(t *testing.T) {
	t.Parallel()
	p := newPublisher(t, "## Unreleased\n\n- Add dark mode.\n\n"+edition(2, 2, 1))
	if p.mustPublish("Dry run: origin/gh-pages would have", "--dry-run"); p.tip() != "" {
		t.Fatal("a dry run pushed")
	}
	p.mustPublish("The branch is new")
	first := testkit.WriteTree(t, p.checkOut(), testkit.Tree{"CNAME": "notes.example.com\n"}) // as GitHub's settings page does
	p.Git("-C", first, "add", "CNAME")
	p.Git("-C", first, "commit", "--message=Create CNAME")
	p.Git("-C", first, "push")

	testkit.WriteTree(t, p.Dir, testkit.Tree{"CHANGELOG.md": "## v1.3.0\n\n- Add dark mode.\n\n" + edition(2, 2), "staged.txt": "x"})
	p.Git("add", "staged.txt")
	state := func() string { return p.Git("status", "--porcelain", "--ignored") + p.Git("branch", "--verbose") }
	before := state()
	p.mustPublish("The site's address is https://notes.example.com/")
	if after := state(); after != before {
		t.Errorf("the repository went from\n%s\nto\n%s", before, after)
	}

	second := p.checkOut()
	p.Git("-C", second, "merge-base", "--is-ancestor", p.Git("-C", first, "rev-parse", "HEAD"), "HEAD")
	mustHold(t, filepath.Join(second, "CNAME"), "notes.example.com")
	mustHold(t, filepath.Join(second, "index.html"), `href="https://notes.example.com/"`)
	mustHold(t, filepath.Join(second, "releases", "Unreleased", "index.html"), "releases/v1.3.0/#note-")
	now := lasting(t, second)
	for name, ids := range lasting(t, first) {
		if now[name] == nil {
			t.Errorf("%s is gone", name)
		}
		for id := range ids {
			if !now[name][id] {
				t.Errorf("%s#%s is gone", name, id)
			}
		}
	}

	tip := p.tip()
	if p.mustPublish("nothing to publish"); p.tip() != tip {
		t.Error("an unchanged site got a commit")
	}
}

func TestPublishPushesNothingFromAFailedBuild(t *testing.T) {
	t.Parallel()
	p := newPublisher(t, edition(1, 1, 1))
	mustFail(t, p.publish("--strict"), "listed twice")
	mustFail(t, p.publish("MISSING.md"), "no such file")
	mustFail(t, p.publish("--remote", "upstream"), "Choose one with --remote: origin.")
	if p.tip() != "" {
		t.Error("the branch was made")
	}
}

// clone returns another clone of the project.
func (p publisher) clone(flags ...string) publisher {
	other := *p.Repo
	other.Dir = p.t.TempDir()
	p.Git(append([]string{"clone", (&testkit.Repo{Dir: p.origin}).URL(), other.Dir}, flags...)...)
	return publisher{&other, p.t, p.origin}
}

// release commits a changelog, and pushes it.
func (p publisher) release(changelog string) {
	p.Commit(testkit.Tree{"CHANGELOG.md": changelog})
	p.Git("push", "--tags", "--set-upstream", "origin", "main")
}

func TestPublishWithoutTagsKeepsTheDates(t *testing.T) {
	t.Parallel()
	p := newPublisher(t, edition(1, 1))
	p.Git("tag", "v1.1.0")
	p.release(edition(1, 2, 1))
	p.mustPublish("adds v1.2.0, v1.1.0")
	for i, flag := range []string{"--depth=1", "--no-tags"} {
		other := p.clone(flag)
		testkit.WriteTree(t, other.Dir, testkit.Tree{"CHANGELOG.md": edition(i+2, 2, 1)})
		other.mustPublish("kept the published date of v1.1.0,")
		site := p.checkOut()
		mustHold(t, filepath.Join(site, "releases", "v1.1.0", "index.html"), "2020-01-01")
		mustHold(t, filepath.Join(site, "feed.xml"), "releases/v1.1.0/")
	}
	corrected := p.clone("--depth=1")
	testkit.WriteTree(t, corrected.Dir, testkit.Tree{"CHANGELOG.md": "## v1.1.0 - 2021-05-05\n\n- Dated.\n"})
	corrected.mustPublish("withdraws v1.2.0")
	mustHold(t, filepath.Join(p.checkOut(), "api", "releases.json"), "2021-05-05")
}

func TestPublishRefusesACloneThatIsBehind(t *testing.T) {
	t.Parallel()
	p := newPublisher(t, "")
	p.release(edition(1, 1))
	full, shallow, detached := p.clone(), p.clone("--depth=1"), p.clone("--depth=1")
	detached.Git("switch", "--detach")

	p.release(edition(2, 1))
	full.mustPublish("adds v1.1.0") // the newer notes are not on the site yet
	p.mustPublish("Pushed")
	mustFail(t, full.publish(), "is behind origin/main, and publishing would put older notes on the site")

	p.release(edition(2, 2, 1))
	p.mustPublish("; adds v1.2.0\n")
	tip := p.tip()
	for _, behind := range []publisher{full, shallow, detached} {
		mustFail(t, behind.publish(), "would take v1.2.0 off the site")
	}
	mustFail(t, full.publish("--dry-run"), "git pull")
	if full.mustPublish("; withdraws v1.2.0\n", "--allow-older", "--dry-run"); p.tip() != tip {
		t.Error("the site changed")
	}

	full.Git("pull")
	full.release(edition(2, 3, 1))
	full.mustPublish("; adds v1.3.0; withdraws v1.2.0\n")
}

func TestPublishKeepsReleasesThatTheSourcesNeverHad(t *testing.T) {
	t.Parallel()
	p := newPublisher(t, "")
	p.release(edition(1, 2, 1))
	p.Git("push", "origin", "main:maintenance")
	p.release(edition(1, 3, 2, 1))
	p.mustPublish("adds v1.3.0")

	mustFail(t, p.clone("--branch=maintenance").publish(), "is not in this checkout's history, and publishing would take v1.3.0 off")
	mustFail(t, p.clone("--branch=maintenance", "--depth=1").publish(), "is behind the default branch of origin")
	testkit.WriteTree(t, p.Dir, testkit.Tree{"OTHER.md": edition(1, 9)})
	mustFail(t, p.publish("OTHER.md"), "the sources lack most of the published releases")

	p.release(edition(1, 3, 2))
	p.clone("--depth=1").mustPublish("; withdraws v1.1.0\n")
}

func TestPublishAsksForALostListOfFiles(t *testing.T) {
	t.Parallel()
	p := newPublisher(t, edition(1, 1))
	p.mustPublish("Pushed")
	site := p.checkOut()
	p.Git("-C", site, "rm", ".changesite-files")
	p.push(site)
	mustFail(t, p.publish(), "Restore it from the branch's history")
}

// push commits all that was changed in a checkout of the site, and pushes it.
func (p publisher) push(checkout string) {
	p.Git("-C", checkout, "commit", "--all", "--message=Edit")
	p.Git("-C", checkout, "push")
}

func TestPublishStopsAtAnEditOrALostHistory(t *testing.T) {
	t.Parallel()
	p := newPublisher(t, edition(1, 2, 1))
	p.mustPublish("Pushed")
	intact, site := p.checkOut(), p.checkOut()
	p.push(testkit.WriteTree(t, site, testkit.Tree{"index.html": "Edited"}))
	mustFail(t, p.publish(), "made by hand to index.html")
	mustFail(t, buildEdition(t, edition(1, 2, 1), site), "made by hand to index.html")

	p.Git("-C", site, "rm", historyFile)
	p.push(site)
	testkit.WriteTree(t, p.Dir, testkit.Tree{"CHANGELOG.md": edition(1, 2)})
	mustFail(t, p.publish("--discard-edits"), "origin/gh-pages: the link history is lost")
	mustFail(t, buildEdition(t, edition(1, 2), site, "--discard-edits"), "the link history is lost")
	mustFail(t, commandIn(t, site, binary(t), "check-links", "404.html", "--site", "."), "the link history is lost")

	p.mustPublish("Pushed", "--discard-edits", "--previous", intact)
	mustSucceed(t, buildEdition(t, edition(1, 2), site, "--discard-edits", "--previous", intact))
	for _, mended := range []string{site, p.checkOut()} {
		mustHold(t, filepath.Join(mended, "releases", "v1.1.0", "index.html"), "pr-1000")
	}
}

func TestPublishThenCheckLinks(t *testing.T) {
	t.Parallel()
	const address = "https://notes.example.com/"
	p := newPublisher(t, "")
	p.release("## 1.0\n\n- Fix the knob (#1)\n")
	p.mustPublish("Pushed", "--base-url", address)
	p.release("## v1.0.0\n\n- Fix the knob (#1)\n")
	shallow := p.clone("--depth=1")
	shallow.mustPublish("Pushed")

	p.Git("-C", p.origin, "config", "uploadpack.allowFilter", "true")
	for _, dir := range []string{shallow.Dir, p.clone("--filter=blob:none").Dir} {
		testkit.WriteTree(t, dir, testkit.Tree{"docs/a.md": address + "releases/1.0/#pr-1", "OTHER.md": edition(1, 7)})
		run := func(args ...string) string { return mustSucceed(t, commandIn(t, dir, binary(t), args...)) }
		run("build")
		if said := run("check-links", "docs/", "--site", "public"); !strings.Contains(said, "1 link into the site, none dead") {
			t.Errorf("check-links said: %s", said)
		}
		run("build", "OTHER.md", "-o", "other")
		if other := testkit.ReadTree(t, filepath.Join(dir, "other")); strings.Contains(other[historyFile], "releases/1.0/") {
			t.Error("another site took this one's history")
		}
	}
}
