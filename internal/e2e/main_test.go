// Package e2e tests the built program as its users meet it: from a shell, as
// files behind a web server, and in a browser.
package e2e

import (
	"bytes"
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"changesite/internal/testkit"
)

// workDir holds what several tests share.
var workDir string

func TestMain(m *testing.M) {
	flag.Parse()
	if flag.Lookup("test.bench").Value.String() == "" {
		must(os.Setenv("GOGC", testkit.ChildGCPercent))
	}
	if dir := "/dev/shm"; suitsTempFiles(dir) {
		must(os.Setenv("TMPDIR", dir)) // memory takes thousands of small files much sooner than a disk
	}
	var err error
	workDir, err = os.MkdirTemp("", "changesite-e2e-")
	must(err)
	defer os.RemoveAll(workDir)
	m.Run()
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// suitsTempFiles reports whether a folder has room for the large sites, and lets programs run.
func suitsTempFiles(dir string) bool {
	out, _ := exec.Command("findmnt", "--noheadings", "--bytes", "--output=AVAIL,OPTIONS", dir).Output()
	var free int64
	var options string
	_, err := fmt.Sscan(string(out), &free, &options)
	return err == nil && free >= 4<<30 && !strings.Contains(options, "noexec")
}

var buildBinary = sync.OnceValues(func() (string, error) {
	dir, err := filepath.Abs(filepath.Join("..", "..", "cmd", "changesite"))
	if err != nil {
		return "", err
	}
	path := filepath.Join(workDir, "changesite")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	if out, err := exec.Command("go", "build", "-ldflags=-w", "-o", path, dir).CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return path, nil
})

// binary returns the path of the program.
func binary(tb testing.TB) string {
	tb.Helper()
	path, err := buildBinary()
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

// changesite runs the program, fails the test if it fails, and returns its standard output.
func changesite(tb testing.TB, args ...string) []byte {
	tb.Helper()
	out, err := runProgram(binary(tb), args...)
	if err != nil {
		tb.Fatal(err)
	}
	return out
}

func runProgram(program string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("changesite %q: %w\n%s", args, err, &stderr)
	}
	return out, nil
}

// servedSite is a built site behind a server that acts like GitHub Pages.
type servedSite struct {
	Dir string
	URL string // ends with basePath
}

const basePath = "/notes/"

var sharedSites sync.Map

// sharedSite builds a site once for all tests, which must not change it.
func sharedSite(tb testing.TB, name string, args ...string) servedSite {
	tb.Helper()
	program := binary(tb)
	once, _ := sharedSites.LoadOrStore(name, sync.OnceValues(func() (servedSite, error) {
		dir := filepath.Join(workDir, name)
		url := httptest.NewServer(testkit.PagesHandler(dir, basePath)).URL + basePath
		_, err := runProgram(program, append([]string{"build", "-o", dir, "--base-url", url}, args...)...)
		return servedSite{Dir: dir, URL: url}, err
	}))
	site, err := once.(func() (servedSite, error))()
	if err != nil {
		tb.Fatal(err)
	}
	return site
}

func corpusDir(tb testing.TB) string {
	tb.Helper()
	return testkit.Shared(tb, "corpus/kubernetes")
}

// corpusSite returns the site of the real Kubernetes changelogs.
func corpusSite(tb testing.TB) servedSite {
	tb.Helper()
	return sharedSite(tb, "corpus", corpusDir(tb))
}

// sampleSite returns the site of content/.
func sampleSite(tb testing.TB) servedSite {
	tb.Helper()
	return sharedSite(tb, "sample", "-c", filepath.Join(testkit.Root(tb), "content", "changesite.yaml"))
}
