package e2e

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"changesite/internal/testkit"
)

// requireStandalone has program build a site in a folder that holds nothing but
// a changelog.
func requireStandalone(t *testing.T, program string) {
	t.Helper()
	dir := testkit.WriteTree(t, t.TempDir(), testkit.Tree{"CHANGELOG.md": edition(2, 1)})
	mustSucceed(t, commandIn(t, dir, program, "build"))
	mustHold(t, filepath.Join(dir, "public", "releases", "v1.1.0", "index.html"), "o1001")
	mustHold(t, filepath.Join(dir, "public", "search", "index.html"), "data-results")
}

func TestInstallFromAClone(t *testing.T) {
	t.Parallel()
	root := testkit.Root(t)
	if _, err := os.Stat(filepath.Join(root, ".git")); err != nil {
		testkit.Missing(t, "the source is not a git checkout")
	}
	clone, bin := filepath.Join(t.TempDir(), "clone"), t.TempDir()
	mustSucceed(t, commandIn(t, root, "git", "clone", "--depth=1", (&testkit.Repo{Dir: root}).URL(), clone))
	// In a new folder Go compiles the project again, and optimising it would double the time.
	install := commandIn(t, clone, "go", "install", "-gcflags=changesite/...=-N -l -dwarf=false", "-ldflags=-w", "./cmd/changesite")
	install.Env = append(install.Environ(), "GOBIN="+bin)
	mustSucceed(t, install)
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	requireStandalone(t, filepath.Join(bin, "changesite"))
}

func TestInstallFromAnArchive(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("tar"); err != nil {
		testkit.Missing(t, "tar is not installed")
	}
	const version = "v9.8.7"
	dist, unpacked := t.TempDir(), t.TempDir()
	// A real release compiles the standard library again, so only the full CI run makes one.
	trial := fmt.Sprintf("-trial=%t", os.Getenv("CHANGESITE_TEST_ALL") == "")
	mustSucceed(t, commandIn(t, testkit.Root(t), "go", "run", "./tools/release", trial,
		"-version", version, "-repository", "acme/changesite", "-o", dist, "-targets", runtime.GOOS+"/"+runtime.GOARCH))

	files := testkit.ReadTree(t, dist)
	sum, archive, _ := strings.Cut(strings.TrimSpace(files["checksums.txt"]), "  ")
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(files[archive]))); got != sum {
		t.Fatalf("%s has the checksum %s, and checksums.txt says %s", archive, got, sum)
	}
	mustSucceed(t, commandIn(t, unpacked, "tar", "-xf", filepath.Join(dist, archive)))
	program := filepath.Join(unpacked, "changesite")
	if report := mustSucceed(t, commandIn(t, unpacked, program, "version")); !strings.Contains(report, version) {
		t.Errorf("version reports %q", report)
	}
	requireStandalone(t, program)

	mustSucceed(t, commandIn(t, unpacked, program, "init"))
	for _, setting := range []string{`CHANGESITE_REPOSITORY: "acme/changesite"`, `CHANGESITE_REF: "` + version + `"`} {
		mustHold(t, filepath.Join(unpacked, ".github", "workflows", "release-notes.yml"), setting)
	}
}
