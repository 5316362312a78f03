// Package e2e tests the built program as its users meet it: from a shell, as
// files behind a web server, and in a browser.
package e2e

import (
	"bytes"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"changesite/internal/testkit"
)

// These folders hold what several tests share.
var workDir, binaryDir string

func TestMain(m *testing.M) {
	// Memory-backed folders may forbid programs, so the binary goes elsewhere.
	workDir, binaryDir = mustMkdirTemp(fastTempDir()), mustMkdirTemp("")
	defer os.RemoveAll(workDir)
	defer os.RemoveAll(binaryDir)
	m.Run()
}

func mustMkdirTemp(parent string) string {
	dir, err := os.MkdirTemp(parent, "changesite-e2e-")
	if err != nil {
		panic(err)
	}
	return dir
}

// fastTempDir prefers memory, where deleting a large site takes no time, if
// there is room for it.
func fastTempDir() string {
	const dir = "/dev/shm"
	out, err := exec.Command("df", "-Pk", dir).Output()
	var free int
	if fields := bytes.Fields(out); err == nil && len(fields) > 10 {
		_, _ = fmt.Sscan(string(fields[10]), &free) // 0 is the safe answer
	}
	if free < 4<<20 {
		return ""
	}
	return dir
}

var buildBinary = sync.OnceValues(func() (string, error) {
	dir, err := filepath.Abs(filepath.Join("..", "..", "cmd", "changesite"))
	if err != nil {
		return "", err
	}
	path := filepath.Join(binaryDir, "changesite")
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

// bigTempDir is like TempDir, for a site of thousands of pages.
func bigTempDir(tb testing.TB) string {
	tb.Helper()
	dir, err := os.MkdirTemp(workDir, "site-")
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { os.RemoveAll(dir) })
	return dir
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
