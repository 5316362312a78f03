// Replay builds a site from each commit of a changelog, with the link history of
// the build before, and checks where every link to a note leads:
//
//	go run ./tools/replay [-commits 300] [-v] FILE...
//
// Each FILE is in a git checkout. It fails if a link leads to another note
// without saying so, or if more than 1 in 100 links to a moved or lightly edited
// note is dead.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"changesite/internal/build"
	"changesite/internal/deploy/previous"
	"changesite/internal/links/manifest"
	"changesite/internal/source/git"
)

func main() {
	log.SetFlags(0)
	commits := flag.Int("commits", 300, "replay at most this many of each file's last commits")
	verbose := flag.Bool("v", false, "list each link that is wrong or dead")
	if flag.Parse(); flag.NArg() == 0 {
		log.Fatal("usage: replay [-commits N] [-v] FILE...")
	}
	details := io.Discard
	if *verbose {
		details = os.Stderr
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\tbuilds\tfailed\tlinks\tmoved or edited\tguessed\tdead\twrong\t")
	var total score
	for _, file := range flag.Args() {
		s, err := replay(context.Background(), file, *commits, details)
		if err != nil {
			log.Fatalf("%s: %v", file, err)
		}
		s.print(table, filepath.Join(filepath.Base(filepath.Dir(file)), filepath.Base(file)))
		total.add(s)
	}
	total.print(table, "all")
	table.Flush()
	if total.wrong > 0 || 100*total.dead > total.changed {
		os.Exit(1)
	}
}

func replay(ctx context.Context, file string, limit int, details io.Writer) (score, error) {
	repo, name := git.Repository{Dir: filepath.Dir(file), Offline: true}, filepath.Base(file)
	listing, err := repo.Output(ctx, "", "log", "--first-parent", "--diff-filter=AM", "--format=%h", "-n", strconv.Itoa(limit), "--", name)
	if err != nil {
		return score{}, err
	}
	dir, err := os.MkdirTemp("", "changesite-replay-")
	if err != nil {
		return score{}, err
	}
	defer os.RemoveAll(dir)

	j, history := judge{details: details}, &manifest.Manifest{}
	for _, commit := range slices.Backward(strings.Fields(listing)) {
		text, err := repo.Output(ctx, "", "show", commit+":./"+name)
		if err != nil {
			return score{}, err
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return score{}, err
		}
		next, err := buildEdition(ctx, filepath.Join(dir, name), history)
		if err != nil { // as it would have then, which leaves the last site up
			fmt.Fprintf(details, "%s: %v\n", commit, err)
			j.failed++
			continue
		}
		j.follow(commit, next)
		history = next.manifest
	}
	if j.builds == 0 {
		return score{}, errors.New("none of its commits builds")
	}
	return j.total(), nil
}

// buildEdition runs the pipeline, and reads back the manifest as the next build would.
func buildEdition(ctx context.Context, file string, history *manifest.Manifest) (*edition, error) {
	b := &build.Build{Options: build.Options{Sources: []string{file}, History: previous.History{Manifest: history}, Offline: true}}
	site, err := new(build.Previews).Next(ctx, b)
	if err != nil {
		return nil, err
	}
	data, err := site.ReadFile(manifest.FileName)
	if err != nil {
		return nil, err
	}
	e := &edition{pages: map[string][]*note{}}
	for _, product := range b.Products {
		for listed := range product.Notes() {
			n := &note{url: product.URLs.Note(listed), page: product.URLs.Release(listed.Release), text: listed.Body.Plain}
			for _, pr := range listed.PRs {
				n.prs = append(n.prs, pr.Number)
			}
			e.notes, e.pages[n.page] = append(e.notes, n), append(e.pages[n.page], n)
		}
	}
	e.manifest, err = manifest.Parse(file, data)
	return e, err
}
