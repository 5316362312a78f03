package publish

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"

	"changesite/internal/deploy/output"
	"changesite/internal/diag"
	"changesite/internal/links/manifest"
)

// branch is what the branch holds at one commit.
type branch struct {
	at      diag.Position
	objects map[string]string // the id of each file, link and submodule, by path
	built   map[string]bool   // those of them that a build wrote
	// foreign has the others, and each folder above them, with one such path as the value.
	foreign map[string]string
	history *manifest.Manifest
	address string
}

// readBranch reads the branch at tip, which is "" if there is none yet.
func readBranch(ctx context.Context, r *remote, tip string) (*branch, error) {
	b := &branch{at: r.position(), objects: map[string]string{}, built: map[string]bool{}, foreign: map[string]string{}}
	files := map[string][]byte{}
	if tip != "" {
		if err := r.fetch(ctx); err != nil {
			return nil, err
		}
		if r.holdsSources(ctx, tip) {
			return nil, diag.Errorf(b.at, "this branch holds the project's sources").WithHint(ownBranchHint)
		}
		if err := b.read(ctx, r, tip, files); err != nil {
			return nil, r.failure("read the branch", err, reachHint)
		}
	}
	if err := b.tellOwners(files[output.RecordName]); err != nil {
		return nil, err
	}
	var err error
	if b.history, err = manifest.Parse(b.at.File, files[manifest.FileName]); err != nil {
		return nil, err
	}
	b.address = cmp.Or(customAddress(string(files[domainFile])), pagesAddress(r.urls), b.history.BaseURL)
	return b, nil
}

// read lists the commit, and adds to files the few whose contents matter.
func (b *branch) read(ctx context.Context, r *remote, tip string, files map[string][]byte) error {
	listing, err := r.repo.Output(ctx, "", "ls-tree", "-r", "-z", "--full-tree", tip)
	if err != nil {
		return err
	}
	for entry := range strings.SplitSeq(listing, "\x00") { // "mode type id\tpath"
		if description, name, ok := strings.Cut(entry, "\t"); ok {
			b.objects[name] = description[strings.LastIndexByte(description, ' ')+1:]
		}
	}
	for _, name := range []string{output.RecordName, manifest.FileName, domainFile} {
		if id := b.objects[name]; id != "" {
			text, err := r.repo.Output(ctx, "", "cat-file", "blob", id)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			files[name] = []byte(text)
		}
	}
	return nil
}

// tellOwners sorts the files into built and foreign, by the last build's record.
func (b *branch) tellOwners(record []byte) error {
	if record != nil {
		recorded, err := output.Recorded(b.at.File+"/"+output.RecordName, record)
		if err != nil {
			return err
		}
		for _, name := range append(recorded, output.RecordName) {
			if b.objects[name] != "" {
				b.built[name] = true
			}
		}
	}
	for name := range b.objects {
		for place := name; !b.built[name] && place != "."; place = path.Dir(place) {
			b.foreign[place] = min(cmp.Or(b.foreign[place], name), name)
		}
	}
	return nil
}

// requireFree fails if a file at name would displace one that no build wrote.
func (b *branch) requireFree(name string) error {
	obstacle := b.foreign[name]
	for folder := path.Dir(name); obstacle == "" && folder != "."; folder = path.Dir(folder) {
		if b.foreign[folder] == folder {
			obstacle = folder
		}
	}
	if obstacle == "" {
		return nil
	}
	return diag.Errorf(b.at, "the site needs the place of %s, which no build wrote", obstacle).
		WithHint("Remove that file from the branch, or publish to another with --branch.")
}
