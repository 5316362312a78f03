package source

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/source/git"
)

// describeCheckout adds to set what git knows of its files, whose paths start
// at dir. It adds nothing if no file is tracked: a changelog that was only
// copied into a checkout has no part in its tags or its address.
func describeCheckout(ctx context.Context, dir string, set *Set) diag.List {
	top, prefix, ok := findCheckout(realPath(dir))
	if !ok {
		return nil
	}
	tracked, err := markTracked(ctx, git.Repository{Dir: top, Offline: true}, prefix, set.Files)
	if !tracked {
		return undated(top, err)
	}
	set.Clone, set.Tree = &Clone{checkout: top}, newFolderFS(ctx, top)
	for i, file := range set.Files {
		set.Files[i].TreePath = path.Join(prefix, file.Path)
	}
	return set.readCheckout(ctx)
}

// readCheckout takes the tags and the address of the set's clone.
func (s *Set) readCheckout(ctx context.Context) diag.List {
	repo := git.Repository{Dir: s.Clone.checkout, Offline: true}
	s.Repository, s.Ref = originOf(ctx, repo)
	var err error
	s.TagDates, err = repo.TagDates(ctx)
	return undated(repo.Dir, err)
}

func undated(top string, err error) diag.List {
	if err != nil {
		return diag.List{diag.Noticef(diag.Position{File: top}, "cannot take dates from this checkout's tags: %v", err).
			WithHint("Make sure that git works in this folder, or give the dates in changesite.yaml.")}
	}
	return nil
}

// findCheckout returns the nearest folder at or above dir that has a .git, and
// the slash path of dir within it.
func findCheckout(dir string) (top, prefix string, ok bool) {
	for top, prefix = dir, "."; ; top, prefix = filepath.Dir(top), path.Join(filepath.Base(top), prefix) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			return top, prefix, true
		}
		if filepath.Dir(top) == top {
			return "", "", false
		}
	}
}

// markTracked sets RepoPath on the tracked files, and reports if there are any.
func markTracked(ctx context.Context, repo git.Repository, prefix string, files []File) (bool, error) {
	scope := prefix
	if len(files) == 1 {
		scope = path.Join(prefix, files[0].Path)
	}
	listing, err := repo.Output(ctx, "", "--literal-pathspecs", "ls-files", "-z", "--", scope)
	if err != nil {
		return false, err
	}
	tracked := map[string]bool{}
	for name := range strings.SplitSeq(listing, "\x00") {
		tracked[name] = true
	}
	found := false
	for i, file := range files {
		if name := path.Join(prefix, file.Path); tracked[name] {
			files[i].RepoPath, found = name, true
		}
	}
	return found, nil
}
