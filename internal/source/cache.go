package source

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"changesite/internal/diag"
	"changesite/internal/source/git"
)

var errNotCached = errors.New("the cache does not hold this source")

// cache holds what was fetched from one git URL, in several bare repositories, so
// that a build fetches only the objects that it needs.
type cache struct {
	dir, location string
	offline       bool
	lock          *flock.Flock
}

// The repositories of a cache.
const (
	filesRepo   = "files"   // the trees of the commits that were read, and the blobs of their changelogs
	tagsRepo    = "tags"    // every tag, for its date
	commitsRepo = "commits" // every commit that a tag or a ref that was read leads to
	treesRepo   = "trees"   // those commits with their trees, which tell the packages of a monorepo apart
)

// cacheFolder returns where to keep what was fetched from location.
func cacheFolder(location string, options Options) (string, error) {
	root := cmp.Or(options.CacheDir, os.Getenv("CHANGESITE_CACHE"))
	if root == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("CHANGESITE_CACHE is not set, and %w", err)
		}
		root = filepath.Join(user, "changesite")
	}
	dir := filepath.Join(root, shortHash(git.WithoutCredentials(location)))
	return dir, os.MkdirAll(dir, 0o700)
}

func unusableCache(err error) diag.Problem {
	return diag.Errorf(diag.Position{}, "cannot use the cache: %v", err).
		WithHint("Set CHANGESITE_CACHE to a folder that you may write to.")
}

// openCache waits until no other build uses the cache of location.
func openCache(ctx context.Context, location string, options Options) (*cache, error) {
	dir, err := cacheFolder(location, options)
	if err != nil {
		return nil, unusableCache(err)
	}
	c := &cache{dir: dir, location: location, offline: options.Offline, lock: flock.New(filepath.Join(dir, "lock"))}
	if _, err := c.lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, cmp.Or[error](ctx.Err(), unusableCache(err))
	}
	return c, nil
}

func (c *cache) close() { _ = c.lock.Close() }

func (c *cache) repository(name string) git.Repository {
	return git.Repository{Dir: filepath.Join(c.dir, name), Bare: true, Origin: c.location, Offline: c.offline}
}

// use runs work in one of the repositories. If that fails, the repository may
// be damaged or name its objects by another hash than the remote does, so work
// runs again in a new one. Only if that succeeds does it replace the old.
func (c *cache) use(ctx context.Context, name string, work func(git.Repository) error) error {
	repo := c.repository(name)
	err := prepare(ctx, repo)
	if err == nil {
		err = work(repo)
	}
	switch {
	case err == nil, ctx.Err() != nil, errors.Is(err, errNotCached), git.IsMissing(err):
		return err
	case c.offline:
		return diag.Errorf(diag.Position{File: c.dir}, "the cache is damaged: %v", err).
			WithHint("Build once without --offline to repair it.")
	}

	fresh := c.repository(name + ".new")
	defer os.RemoveAll(fresh.Dir)
	if err := createLikeOrigin(ctx, fresh); err != nil {
		return err
	}
	if err := work(fresh); err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(repo.Dir), os.Rename(fresh.Dir, repo.Dir)); err != nil {
		return unusableCache(err)
	}
	return nil
}

// prepare creates repo, or clears the lock files that a killed git left in it.
func prepare(ctx context.Context, repo git.Repository, options ...string) error {
	if err := os.MkdirAll(repo.Dir, 0o700); err != nil {
		return unusableCache(err)
	}
	err := filepath.WalkDir(repo.Dir, func(file string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(file, ".lock") {
			return os.Remove(file)
		}
		return err
	})
	if err != nil {
		return unusableCache(err)
	}
	return repo.Run(ctx, append([]string{"init", "--quiet", "--bare", "--template="}, options...)...)
}

// createLikeOrigin makes repo anew, with the hash function of its remote.
func createLikeOrigin(ctx context.Context, repo git.Repository) error {
	create := func(hash string) error {
		if err := os.RemoveAll(repo.Dir); err != nil {
			return unusableCache(err)
		}
		return prepare(ctx, repo, "--object-format="+hash)
	}
	if err := create("sha1"); err != nil {
		return err
	}
	first, err := repo.Line(ctx, "ls-remote", "--heads", "--tags", "origin")
	if object, _, _ := strings.Cut(first, "\t"); len(object) == 2*sha256.Size {
		return create("sha256")
	}
	return err
}

// cachedRef is where the cache keeps the commit for ref. A hash keeps "v1" and
// "v1/fix" from clashing.
func cachedRef(ref string) string { return "refs/changesite/" + shortHash(ref) }

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:10])
}
