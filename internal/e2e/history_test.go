package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"changesite/internal/links/manifest"
	"changesite/internal/testkit"
)

// corpusAt returns the corpus as it might have stood when series 1.minor had
// only its pre-releases. Notes without a credit read differently at each step.
func corpusAt(files testkit.Tree, minor, step int) testkit.Tree {
	past := testkit.Tree{}
	for name, text := range files {
		series, _ := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(name, "CHANGELOG-1."), ".md"))
		if series == minor {
			text = text[regexp.MustCompile(`(?m)^# v1\.\d+\.0-`).FindStringIndex(text)[0]:]
		}
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			isBullet := strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "- ")
			if isBullet && (i+step)%7 == 0 {
				lines[i] = line[:2] + "Edit " + strconv.Itoa(step) + ": " + line[2:]
			}
			if isBullet && (i+step)%101 == 0 && plainCredit.MatchString(line) {
				lines[i] = "" // a note that is withdrawn
			}
		}
		if series <= minor {
			past[name] = strings.Join(lines, "\n")
		}
	}
	return past
}

// lasting returns a site's pages, feeds and API files, with the ids in each.
func lasting(t *testing.T, dir string) map[string]map[string]bool {
	t.Helper()
	files := map[string]map[string]bool{}
	for name, text := range testkit.ReadTree(t, dir) {
		switch {
		case strings.HasPrefix(name, "releases/"):
			files[name] = scanPage(t, name, text).ids
		case strings.HasSuffix(name, ".html"), strings.HasSuffix(name, ".xml"), strings.HasPrefix(name, "api/"):
			files[name] = map[string]bool{}
		}
	}
	return files
}

func TestEveryLinkSurvivesTheCorpusHistory(t *testing.T) {
	t.Parallel()
	corpus := testkit.ReadTree(t, corpusDir(t))
	configs := []string{
		"dates: {v1.3.0: 2016-07-01}",
		"dates: {v1.3.0: 2016-07-01, v1.8.0: 2017-09-29}",
		"separate: [[56728, 56729]]\nsig_aliases: {node: Nodes and Runtimes}",
		"merge: [[61726, 67693]]\nnotes: [{pr: 88678, hide: true}]",
		"sig_aliases: {storage: Volumes}",
	}
	var steps []map[string]map[string]bool
	previous := t.TempDir()
	for step, minor := range []int{5, 9, 13, 19, 29} {
		source := testkit.WriteTree(t, t.TempDir(), corpusAt(corpus, minor, step))
		config := filepath.Join(testkit.WriteTree(t, t.TempDir(), testkit.Tree{"c.yaml": configs[step]}), "c.yaml")
		dir := t.TempDir()
		changesite(t, "build", source, "-c", config, "-o", dir, "--previous", previous)
		steps, previous = append(steps, lasting(t, dir)), dir
	}
	urls, anchors := 0, 0
	for step, files := range steps[:len(steps)-1] {
		for name, ids := range files {
			now := steps[len(steps)-1][name]
			if urls++; now == nil {
				t.Errorf("%s of step %d is gone", name, step)
			}
			for id := range ids {
				if anchors++; now != nil && !now[id] {
					t.Errorf("%s#%s of step %d is gone", name, id, step)
				}
			}
		}
	}
	t.Logf("%d URLs and %d anchors of earlier steps resolve", urls, anchors)
	if page := readPage(t, previous, "sig/storage"); !strings.Contains(page, `url=../../sig/volumes/`) {
		t.Errorf("the renamed SIG does not redirect: %.600s", page)
	}
}

// touched returns the files that a build wrote.
func touched(t *testing.T, dir string, build func()) (names []string) {
	t.Helper()
	long := time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)
	walk := func(visit func(path string, info fs.FileInfo) error) {
		err := filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
			if err != nil || info.IsDir() {
				return err
			}
			return visit(path, info)
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	walk(func(path string, _ fs.FileInfo) error { return os.Chtimes(path, long, long) })
	build()
	walk(func(path string, info fs.FileInfo) error {
		if !info.ModTime().Equal(long) {
			names = append(names, filepath.ToSlash(path[len(dir)+1:]))
		}
		return nil
	})
	return names
}

func TestRebuildsWriteOnlyWhatChanged(t *testing.T) {
	t.Parallel()
	files := testkit.ReadTree(t, corpusDir(t))
	source, dir := testkit.WriteTree(t, t.TempDir(), files), t.TempDir()
	build := func() { changesite(t, "build", source, "-o", dir, "--base-url", corpusSite(t).URL) }
	build()
	testkit.RequireTree(t, dir, testkit.ReadTree(t, corpusSite(t).Dir)) // the same bytes from another folder
	if names := touched(t, dir, build); len(names) > 0 {
		t.Errorf("an unchanged rebuild wrote %v", names)
	}

	const word = "Zyzzyva"
	testkit.WriteTree(t, source, withWordAdded(files, word))
	names, index := touched(t, dir, build), 0
	site := testkit.ReadTree(t, dir)
	for _, name := range names {
		if strings.HasPrefix(name, "search/") && name != "search/index.html" {
			index++
		} else if !strings.Contains(site[name], word) && !strings.HasPrefix(name, ".") && name != manifest.FileName {
			t.Errorf("%s was written, but does not show the note", name)
		}
	}
	t.Logf("rewording a note wrote %d files, %d of them in the index", len(names), index)
	if index == 0 || index > 40 {
		t.Errorf("want a few files of the index")
	}
}
