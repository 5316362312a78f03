// Package testkit gives tests what lies outside the repository: the shared
// corpus, a browser, and a server that acts like GitHub Pages.
package testkit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// ChildGCPercent is GOGC for the programs that tests start. Most are so short that
// the default would spend a quarter of their time on collecting a small heap.
const ChildGCPercent = "400"

// Missing skips a test that needs something this machine lacks. With
// CHANGESITE_TEST_ALL set it fails instead, so CI cannot pass by skipping.
func Missing(tb testing.TB, format string, args ...any) {
	tb.Helper()
	if os.Getenv("CHANGESITE_TEST_ALL") != "" {
		tb.Fatalf("CHANGESITE_TEST_ALL is set, but "+format, args...)
	}
	tb.Skipf(format, args...)
}

// Root returns the folder that holds go.mod.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if filepath.Dir(dir) == dir {
			tb.Fatal("no go.mod above the working folder")
		}
		dir = filepath.Dir(dir)
	}
}

// Shared returns the path of name in the "shared" folder beside the
// repository, which holds real changelogs and right answers. With -short it skips
// the test, as the race detector would take minutes over them.
func Shared(tb testing.TB, name string) string {
	tb.Helper()
	if testing.Short() {
		tb.Skip("-short leaves out ../shared")
	}
	path := filepath.Join(Root(tb), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Missing(tb, "../shared/%s is absent", name)
	}
	return path
}

// SharedRows returns the rows of a [Shared] file of tab-separated values, without its header.
func SharedRows(tb testing.TB, name string) [][]string {
	tb.Helper()
	data, err := os.ReadFile(Shared(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	var rows [][]string
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return rows[1:]
}
