package source

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"changesite/internal/source/git"
	"changesite/internal/text/decode"
)

// commitTree is a commit in the cache. It is never checked out, so no path,
// link or filter in a repository has any effect on this machine.
type commitTree struct {
	repo     git.Repository
	ref      string
	folders  map[string][]entry
	blobs    map[string]string // path to object name
	contents map[string][]byte // path to data, after load
}

func readCommit(ctx context.Context, repo git.Repository, ref string) (*commitTree, error) {
	listing, err := repo.Output(ctx, "", "ls-tree", "-r", "-t", "-z", ref)
	if err != nil {
		return nil, err
	}
	t := &commitTree{
		repo: repo, ref: ref,
		folders: map[string][]entry{}, blobs: map[string]string{}, contents: map[string][]byte{},
	}
	for line := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(line, "\t") // "mode type object\tpath"
		fields := strings.Fields(about)
		if len(fields) != 3 || fields[1] == "commit" || path.Clean(name) != name { // "commit" is a submodule
			continue
		}
		e := entry{path: name}
		switch fields[0] {
		case "040000":
			e.kind = folder
		case "120000":
			e.kind = outerLink
		default:
			t.blobs[name] = fields[2]
		}
		t.folders[path.Dir(name)] = append(t.folders[path.Dir(name)], e)
	}
	return t, nil
}

func (t *commitTree) list(dir string) ([]entry, error) { return t.folders[dir], nil }

func (t *commitTree) read(path string) ([]byte, error) { return t.contents[path], nil }

func (t *commitTree) isPublic(path string) bool { return checkName(path) == nil }

func (t *commitTree) gitIgnores(string) bool { return false }

func (t *commitTree) name(file string) string {
	return path.Join(git.RepositoryName(t.repo.Origin), file)
}

// load makes the files at paths readable.
func (t *commitTree) load(ctx context.Context, paths []string) error {
	if err := t.fetchMissing(ctx, paths); err != nil {
		return err
	}
	var objects strings.Builder
	for _, path := range paths {
		objects.WriteString(t.blobs[path] + "\n")
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd := t.repo.Command(ctx, "cat-file", "--batch=%(objectsize)")
	cmd.Stdin = strings.NewReader(objects.String())
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	batch := bufio.NewReader(pipe)
	for _, path := range paths {
		if t.contents[path], err = nextBlob(batch); err != nil {
			stop()
			return errors.Join(fmt.Errorf("reading %s: %w", path, err), cmd.Wait())
		}
	}
	return cmd.Wait()
}

// fetchMissing asks for all absent blobs at once. Left to itself, git would
// open a connection for each.
func (t *commitTree) fetchMissing(ctx context.Context, paths []string) error {
	listing, err := t.repo.Output(ctx, "", "rev-list", "--objects", "--quiet", "--missing=print", t.ref)
	if err != nil {
		return err
	}
	absent := map[string]bool{}
	for object := range strings.FieldsSeq(listing) {
		absent[strings.TrimPrefix(object, "?")] = true
	}
	var wanted strings.Builder
	for _, path := range paths {
		if absent[t.blobs[path]] {
			wanted.WriteString(t.blobs[path] + "\n")
		}
	}
	switch {
	case wanted.Len() == 0:
		return nil
	case t.repo.Offline:
		return errNotCached
	}
	_, err = t.repo.Output(ctx, wanted.String(), "-c", "fetch.negotiationAlgorithm=noop", "fetch", "--quiet",
		"--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin", "origin")
	return err
}

// nextBlob reads "size\ndata\n", and keeps no more than [decode.Text] needs.
func nextBlob(batch *bufio.Reader) ([]byte, error) {
	var size int
	if _, err := fmt.Fscanln(batch, &size); err != nil {
		return nil, err
	}
	data := make([]byte, min(size, decode.MaxFileSize+1))
	if _, err := io.ReadFull(batch, data); err != nil {
		return nil, err
	}
	_, err := batch.Discard(size - len(data) + len("\n"))
	return data, err
}
