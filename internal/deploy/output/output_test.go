package output

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"changesite/internal/links/manifest"
	"changesite/internal/testkit"
)

type tree = testkit.Tree

// stage opens dir and writes files, but does not commit.
func stage(tb testing.TB, dir string, files tree) (*Folder, error) {
	tb.Helper()
	folder, err := Open(tb.Context(), dir, nil)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { folder.Close() })
	for path, text := range files {
		err = errors.Join(err, folder.Write(path, []byte(text)))
	}
	return folder, err
}

func publish(tb testing.TB, dir string, files tree) Stats {
	tb.Helper()
	folder, err := stage(tb, dir, files)
	stats, commitErr := folder.Commit()
	if err = errors.Join(err, commitErr, folder.Close()); err != nil {
		tb.Fatal(err)
	}
	return stats
}

// fresh returns what a first build of files leaves, together with others.
func fresh(t *testing.T, files, others tree) tree {
	t.Helper()
	dir := t.TempDir()
	publish(t, dir, files)
	want := testkit.ReadTree(t, dir)
	for path, text := range files {
		if want[path] != text {
			t.Fatalf("%s holds %q, want %q", path, want[path], text)
		}
	}
	maps.Copy(want, others)
	return want
}

func requireError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got error %v, want one with %q", err, want)
	}
}

var (
	first = tree{
		"index.html": "1", "same/index.html": "same", "gone/deep/index.html": "gone", "shared/old.html": "old",
		"was-file": "file", "was-folder/index.html": "folder", "Case/index.html": "case", "Name.html": "name",
		"longer": "ab", "shorter": "ab", ".nojekyll": "",
	}
	second = tree{
		"index.html": "2", "same/index.html": "same", "new/deep/index.html": "new",
		"was-file/index.html": "folder", "was-folder": "file", "case/index.html": "case", "name.html": "name",
		"longer": "abc", "shorter": "a", ".nojekyll": "",
	}
)

func TestPrepareStagesOnlyNewFolders(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, tree{"pr/1/index.html": "1"})
	before := testkit.ReadTree(t, dir)
	prepare := func(ctx context.Context, folders ...string) *Folder {
		folder, _ := stage(t, dir, nil)
		folder.Prepare(ctx, folders)
		return folder
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for name, idle := range map[string]func() *Folder{
		"an old folder":    func() *Folder { return prepare(t.Context(), "pr/1") },
		"a folder outside": func() *Folder { return prepare(t.Context(), "../outside") },
		"no time":          func() *Folder { return prepare(ended, "pr/2") },
	} {
		folder := idle()
		if now := testkit.ReadTree(t, dir); !maps.Equal(now, before) {
			t.Errorf("%s: the folder holds %v", name, now)
		}
		folder.Close()
	}

	folder := prepare(t.Context(), "pr/1", "pr/2")
	if _, err := os.Stat(filepath.Join(dir, stagingName, "pr", "2")); err != nil {
		t.Error(err)
	}
	folder.Close()
	if now := testkit.ReadTree(t, dir); !maps.Equal(now, before) {
		t.Errorf("a build that was given up left %v", now)
	}
}

func TestRebuildChangesOnlyItsOwnFiles(t *testing.T) {
	theirs := tree{"CNAME": "example.com", ".git/HEAD": "ref", "shared/mine.txt": "mine", "empty/": ""}
	dir := testkit.WriteTree(t, t.TempDir(), theirs)
	publish(t, dir, first)
	if got, want := publish(t, dir, second), (Stats{Written: 8, Unchanged: 2, Removed: 6}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	testkit.RequireTree(t, dir, fresh(t, second, theirs))
}

func TestUnchangedRebuildTouchesNothing(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, first)
	past := time.Unix(1e9, 0)
	visit := func(do func(path string) error) {
		if err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { return do(path) }); err != nil {
			t.Fatal(err)
		}
	}
	visit(func(path string) error { return os.Chtimes(path, past, past) })
	if got := publish(t, dir, first); got != (Stats{Unchanged: len(first)}) {
		t.Errorf("got %+v", got)
	}
	visit(func(path string) error {
		info, err := os.Stat(path)
		if err == nil && !info.ModTime().Equal(past) {
			t.Errorf("%s was touched", path)
		}
		return err
	})
}

func TestRebuildRestoresDeletedFiles(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, first)
	if err := os.RemoveAll(filepath.Join(dir, "gone")); err != nil {
		t.Fatal(err)
	}
	publish(t, dir, first)
	testkit.RequireTree(t, dir, fresh(t, first, nil))
}

func TestEditsAreDiscardedOnlyOnRequest(t *testing.T) {
	for _, path := range []string{"index.html", "same/index.html", "gone/deep/index.html", "was-file", "Name.html"} {
		dir := t.TempDir()
		publish(t, dir, first)
		before := testkit.ReadTree(t, testkit.WriteTree(t, dir, tree{path: "edited"}))
		folder, _ := stage(t, dir, second)
		_, err := folder.Commit()
		requireError(t, err, "made by hand to "+path+"\n")
		folder.Close()
		testkit.RequireTree(t, dir, before)

		folder, _ = stage(t, dir, second)
		folder.DiscardEdits = true
		if _, err := folder.Commit(); err != nil {
			t.Fatal(err)
		}
		testkit.RequireTree(t, dir, fresh(t, second, nil))
	}
}

func TestChangesThatLoseNothingAreNotRefused(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, tree{"line-ends": "a\nb\n", "as-the-next-build": "1", manifest.FileName: "1"})
	testkit.WriteTree(t, dir, tree{"line-ends": "a\r\nb\r\n", "as-the-next-build": "2", manifest.FileName: "restored"})
	next := tree{"line-ends": "c\n", "as-the-next-build": "2", manifest.FileName: "2"}
	publish(t, dir, next)
	testkit.RequireTree(t, dir, fresh(t, next, nil))
}

func TestReadsARecordWithoutChecksums(t *testing.T) {
	dir := testkit.WriteTree(t, t.TempDir(), tree{
		RecordName: "changesite files, format 1\nindex.html\nold page.html\n", "index.html": "1", "old page.html": "old",
	})
	publish(t, dir, second)
	testkit.RequireTree(t, dir, fresh(t, second, nil))
}

func TestRecordWorksInAClone(t *testing.T) {
	clone := fresh(t, first, nil)
	clone[RecordName] = strings.ReplaceAll(clone[RecordName], "\n", "\r\n")
	dir := testkit.WriteTree(t, t.TempDir(), clone)
	publish(t, dir, second)
	testkit.RequireTree(t, dir, fresh(t, second, nil))
}

func TestRefusesBadRecord(t *testing.T) {
	for text, want := range map[string]string{
		"changesite files, format 3\n":     "unknown format",
		recordHeader + "\n0 ../outside\n":  `:2: "../outside" cannot be a file of the site`,
		recordHeader + "\n0 .git/config\n": "cannot be a file of the site",
	} {
		_, err := Open(t.Context(), testkit.WriteTree(t, t.TempDir(), tree{RecordName: text}), nil)
		requireError(t, err, want)
	}
}

func TestNeverOverwritesForeignFiles(t *testing.T) {
	theirs := tree{"index.html": "mine", "file": "mine", "folder/mine.txt": "mine"}
	for _, path := range []string{"index.html", "file/index.html", "folder"} {
		dir := testkit.WriteTree(t, t.TempDir(), theirs)
		folder, err := stage(t, dir, tree{path: "site", "other.html": "site"})
		requireError(t, err, "changesite did not write")
		_, err = folder.Commit()
		requireError(t, err, "changesite did not write")
		folder.Close()
		testkit.RequireTree(t, dir, theirs)
	}
	if got := publish(t, testkit.WriteTree(t, t.TempDir(), theirs), tree{"index.html": "mine"}); got.Unchanged != 1 {
		t.Errorf("an identical file gave %+v", got)
	}
}

func TestRefusesBadPaths(t *testing.T) {
	for _, path := range []string{
		"", ".", "../x", "a/../../x", "/x", "a//b", "a/", `a\..\..\x`, "a\nb", ".git/config", "a/.GIT/x", RecordName,
	} {
		_, err := stage(t, t.TempDir(), tree{path: "x"})
		requireError(t, err, "cannot be the name")
	}
	for _, pair := range [][2]string{{"a.html", "A.html"}, {"sig/x", "SIG/y"}, {"a", "a/b"}, {"caf\u00e9", "cafe\u0301"}} {
		_, err := stage(t, t.TempDir(), tree{pair[0]: "x", pair[1]: "x"})
		requireError(t, err, "would be the same file")
	}
}

func TestNeverGoesThroughLinks(t *testing.T) {
	theirs := tree{"index.html": "same"}
	outside, dir := testkit.WriteTree(t, t.TempDir(), theirs), t.TempDir()
	publish(t, dir, tree{"folder/index.html": "same", "page.html": "same"})
	for name, target := range map[string]string{"folder": outside, "page.html": filepath.Join(outside, "index.html")} {
		if err := os.RemoveAll(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
		testkit.Symlink(t, target, filepath.Join(dir, name))
	}
	for _, path := range []string{"folder/index.html", "folder/new/index.html", "page.html"} {
		folder, err := stage(t, dir, tree{path: "new"})
		requireError(t, err, "symbolic link")
		folder.Close()
	}
	publish(t, dir, tree{"other.html": "both are stale now"})
	testkit.RequireTree(t, outside, theirs)
}

func TestRefusesFolderWithSource(t *testing.T) {
	dir := testkit.WriteTree(t, t.TempDir(), tree{"site/docs/CHANGELOG.md": "x"})
	site, link := filepath.Join(dir, "site"), filepath.Join(dir, "link")
	testkit.Symlink(t, filepath.Join(site, "docs"), link)
	for _, source := range []string{site, filepath.Join(site, "docs", "CHANGELOG.md"), link} {
		_, err := Open(t.Context(), site, []string{source})
		requireError(t, err, "is or contains the source")
	}
	folder, err := Open(t.Context(), site, []string{dir, ""})
	if err != nil {
		t.Fatalf("a folder inside a source was refused: %v", err)
	}
	folder.Close()
}

func TestCloseWithoutCommitLeavesNoTrace(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "public")
	for range 2 { // before and after there is a site
		before := testkit.ReadTree(t, parent)
		folder, err := stage(t, dir, second)
		if err = errors.Join(err, folder.Close()); err != nil {
			t.Fatal(err)
		}
		testkit.RequireTree(t, parent, before)
		publish(t, dir, first)
	}
}

func TestOpenWaitsForOtherBuild(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "public")
	holder, err := Open(t.Context(), dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*lockRetry)
	defer cancel()
	if folder, err := Open(ctx, dir, nil); err == nil {
		folder.Close()
		t.Fatal("two builds hold one folder")
	}
	go holder.Close() // which removes the folder that it made
	publish(t, dir, second)
	testkit.RequireTree(t, dir, fresh(t, second, nil))
}
