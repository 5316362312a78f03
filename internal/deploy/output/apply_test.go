package output

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"changesite/internal/testkit"
)

// Each case stops a build at one step, as a kill would, and opens the folder again.
func TestRecovery(t *testing.T) {
	commit := func(f *Folder) error { return f.staging.commit(f.names.files) }
	remove := func(f *Folder) error {
		_, err := removeStale(f.dir, f.last, f.names.files)
		return err
	}
	moveOne := func(f *Folder) error { return move(f.dir, "was-file", true, f.last) }
	moveRest := func(f *Folder) error { return moveEntries(f.dir, "", f.last) }
	moveRecord := func(f *Folder) error {
		return os.Rename(filepath.Join(f.dir, committedName, RecordName), filepath.Join(f.dir, RecordName))
	}
	steps := []func(*Folder) error{commit, remove, moveOne, moveRest, moveRecord}

	for done := range len(steps) + 1 {
		t.Run(fmt.Sprintf("after %d steps", done), func(t *testing.T) {
			dir := t.TempDir()
			publish(t, dir, first)
			killed, err := stage(t, dir, second)
			for _, step := range steps[:done] {
				err = errors.Join(err, step(killed))
			}
			if err = errors.Join(err, killed.lock.release()); err != nil {
				t.Fatal(err)
			}

			next, _ := stage(t, dir, nil)
			defer next.Close()
			want := second
			if done == 0 {
				want = first
			}
			testkit.RequireTree(t, dir, fresh(t, want, nil))
		})
	}
}

func TestRecoverySparesFileAddedSinceTheKill(t *testing.T) {
	dir := t.TempDir()
	killed, err := stage(t, dir, tree{"index.html": "site"})
	if err = errors.Join(err, killed.staging.commit(killed.names.files), killed.Close()); err != nil {
		t.Fatal(err)
	}
	testkit.WriteTree(t, dir, tree{"index.html": "mine"})
	_, err = Open(t.Context(), dir, nil)
	requireError(t, err, "changesite did not write")
	if got := testkit.ReadTree(t, dir)["index.html"]; got != "mine" {
		t.Errorf("index.html holds %q", got)
	}
}

// Set TMPDIR=/dev/shm to leave the disk out.
func BenchmarkBuild(b *testing.B) {
	b.Run("cold", func(b *testing.B) {
		for b.Loop() {
			writePages(b, b.TempDir())
		}
	})
	b.Run("unchanged", func(b *testing.B) {
		dir := b.TempDir()
		writePages(b, dir)
		for b.Loop() {
			writePages(b, dir)
		}
	})
}

func writePages(b *testing.B, dir string) {
	b.Helper()
	const pages, writers = 20_000, 2
	page := []byte(strings.Repeat("page", 1000))
	folder, _ := stage(b, dir, nil)
	var group errgroup.Group
	for writer := range writers {
		group.Go(func() error {
			for n := writer; n < pages; n += writers {
				if err := folder.Write(fmt.Sprintf("pr/%d/index.html", n), page); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := group.Wait()
	_, commitErr := folder.Commit()
	if err = errors.Join(err, commitErr, folder.Close()); err != nil {
		b.Fatal(err)
	}
}
