package source

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"changesite/internal/testkit"
	"changesite/internal/text/decode"
)

func TestOnlyPublicFilesArePulledIn(t *testing.T) {
	const picture = "\x89PNG\x00\r\n"
	repo := testkit.NewRepo(t, "widget", testkit.Tree{
		"CHANGELOG.md": "## 1.0.0", ".gitignore": "*.key\nprivate/\n", ".env": "x", ".config/a.txt": "x",
		"a.png": picture, ".github/a.png": picture, "kept.key": picture,
	})
	repo.Git("add", "--force", "kept.key")
	repo.Commit(nil)
	testkit.WriteTree(t, repo.Dir, testkit.Tree{
		"new.png": picture, ":(odd)*.png": picture, "a.key": "x", "private/a.txt": "x", "big.png": strings.Repeat("x", decode.MaxFileSize+1),
		"inner/.gitignore": "a.txt", "inner/a.txt": "x", "inner/a.png": picture, "private/clone/a.txt": "x",
	})
	repo.Git("init", "--quiet", "inner")
	repo.Git("init", "--quiet", "private/clone")
	for link, target := range map[string]string{
		"to-picture": "a.png", "to-env": ".env", "to-key": "a.key", "to-private": "private", "to-git": ".git",
		"to-outside": filepath.Join(project(t, "a.txt"), "a.txt"),
	} {
		testkit.Symlink(t, target, filepath.Join(repo.Dir, link))
	}

	both := map[string]error{
		"a.png": nil, ".github/a.png": nil, "kept.key": nil, ".github": errNotRegular, "missing": fs.ErrNotExist,
		".env": errHidden, ".config/a.txt": errHidden, ".git/config": errHidden, "../widget/a.png": errOutside, "/a.png": errOutside,
	}
	onDisk := map[string]error{
		"new.png": nil, ":(odd)*.png": nil, "to-picture": nil, "inner/a.png": nil, "big.png": errTooLarge,
		"a.key": errIgnored, "private/a.txt": errIgnored, "inner/a.txt": errIgnored, "private/clone/a.txt": errIgnored,
		"to-env": errHidden, "to-key": errIgnored, "to-private/a.txt": errIgnored, "to-git/config": errHidden, "to-outside": errOutside,
	}
	require := func(spec Spec, wanted map[string]error) {
		set, _ := Load(t.Context(), spec, Options{CacheDir: t.TempDir()})
		for name, want := range wanted {
			if data, err := set.Tree.ReadPublic(name); !errors.Is(err, want) || (string(data) == picture) != (want == nil) {
				t.Errorf("%s in %s is %.20q with the error %v, want the error %v", name, spec.Location, data, err, want)
			}
		}
	}
	require(Spec{Location: repo.URL()}, both)
	require(Spec{Location: repo.Dir}, both)
	require(Spec{Location: repo.Dir}, onDisk)

	// A changelog that git does not track yet is held to the same rule, unless its whole folder is ignored.
	testkit.WriteTree(t, repo.Dir, testkit.Tree{
		"docs/NEWS.md": "## 1.0.0", "docs/a.key": "x", "private/NEWS.md": "## 1.0.0", "private/a.png": picture, "private/.env": "x",
	})
	require(Spec{Location: filepath.Join(repo.Dir, "docs", "NEWS.md")}, map[string]error{"a.key": errIgnored})
	require(Spec{Location: filepath.Join(repo.Dir, "private", "NEWS.md")}, map[string]error{"a.png": nil, ".env": errHidden})
}
