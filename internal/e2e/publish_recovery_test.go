package e2e

import (
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"changesite/internal/testkit"
)

// Each edition drops a release of the one before, so the site after the third
// shows whether the second counts as published.
var firstEdition, secondEdition, thirdEdition = edition(40, 2, 1), edition(40, 3, 2), edition(40, 4, 2)

func TestPublishAfterAKill(t *testing.T) {
	t.Parallel()
	first, second := siteAfter(t, firstEdition), siteAfter(t, firstEdition, secondEdition)
	withSecond := siteAfter(t, firstEdition, secondEdition, thirdEdition)
	withoutSecond := siteAfter(t, firstEdition, thirdEdition)
	if maps.Equal(withSecond, withoutSecond) {
		t.Fatal("the second edition leaves no history")
	}

	random := rand.New(rand.NewPCG(6, 2024))
	outcomes := map[string]int{}
	for round := range 16 {
		site := testkit.WriteTree(t, t.TempDir(), first)
		// Moments are counted from the start of a phase, as committing is too
		// short to be hit by chance.
		phase, span := ".changesite-staging", 40*time.Millisecond
		if round%4 >= 2 {
			phase, span = ".changesite-committed", 4*time.Millisecond
		}
		delay := time.Duration(random.Int64N(int64(span)))
		killDuring(t, buildEdition(t, secondEdition, site), filepath.Join(site, phase), delay)

		left := testkit.ReadTree(t, site)
		outcome := requireWholeFiles(t, left, first, second)
		outcomes[outcome]++
		next, want := thirdEdition, withSecond
		if round%2 == 0 {
			next, want = secondEdition, second
		} else if outcome == "dropped" {
			want = withoutSecond
		}
		mustSucceed(t, buildEdition(t, next, site))
		testkit.RequireTree(t, site, want)
	}
	t.Logf("outcomes of the killed builds: %v", outcomes)
}

// killDuring runs cmd, and kills it some time after marker appears.
func killDuring(t *testing.T, cmd *exec.Cmd, marker string, delay time.Duration) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	var due <-chan time.Time
	for {
		select {
		case <-ended:
			return
		case <-due:
			_ = cmd.Process.Kill() // it may just have ended
		case <-time.After(100 * time.Microsecond):
			if _, err := os.Stat(marker); err == nil && due == nil {
				due = time.After(delay)
			}
		}
	}
}

// requireWholeFiles checks that each file a reader could see is as one of two
// builds wrote it, and says what must become of the later build.
func requireWholeFiles(t *testing.T, left, before, after testkit.Tree) (outcome string) {
	t.Helper()
	outcome = "dropped"
	if left[historyFile] == after[historyFile] {
		outcome = "finished"
	} else if left[historyFile] != before[historyFile] {
		t.Fatal("the link history is lost")
	}
	for name, text := range left {
		if strings.HasPrefix(name, ".changesite-committed/") {
			outcome = "to be finished"
		} else if !strings.HasPrefix(name, ".changesite-staging/") && !strings.HasSuffix(name, "/") &&
			(text != before[name] && text != after[name] || text == "" && name != ".nojekyll") {
			t.Fatalf("%s is half-written", name)
		}
	}
	return outcome
}

func TestPublishTwiceAtOnce(t *testing.T) {
	t.Parallel()
	oneOrder, otherOrder := siteAfter(t, firstEdition, secondEdition), siteAfter(t, secondEdition, firstEdition)
	for range 3 {
		site := filepath.Join(t.TempDir(), "public")
		one, other := buildEdition(t, firstEdition, site), buildEdition(t, secondEdition, site)
		if err := one.Start(); err != nil {
			t.Fatal(err)
		}
		mustSucceed(t, other)
		if err := one.Wait(); err != nil {
			t.Fatal(err)
		}
		if !maps.Equal(testkit.ReadTree(t, site), oneOrder) {
			testkit.RequireTree(t, site, otherOrder)
		}
	}
}

// A limit on file size stands in for the full disk, which takes privileges to
// make. Both let some files through, and then fail a write halfway.
func TestPublishOnAFullDisk(t *testing.T) {
	t.Parallel()
	shell, err := exec.LookPath("sh")
	if err != nil {
		testkit.Missing(t, "there is no sh to set a limit with")
	}
	first := siteAfter(t, firstEdition)
	site := testkit.WriteTree(t, t.TempDir(), first)

	build := buildEdition(t, secondEdition, site)
	limited := append([]string{"-c", `ulimit -f 16 && exec "$@"`, "sh"}, build.Args...)
	mustFail(t, commandIn(t, build.Dir, shell, limited...), "the disk has room")
	testkit.RequireTree(t, site, first)

	mustSucceed(t, build)
	testkit.RequireTree(t, site, siteAfter(t, firstEdition, secondEdition))
}

func TestPublishBadInputLeavesTheSite(t *testing.T) {
	t.Parallel()
	site := t.TempDir()
	mustSucceed(t, buildEdition(t, firstEdition, site))
	last := testkit.ReadTree(t, site)
	for _, changelog := range []string{"", "No release here.", "\x00\x01\x02\x00\x00"} {
		mustFail(t, buildEdition(t, changelog, site), "CHANGELOG.md")
		testkit.RequireTree(t, site, last)
	}
	mustFail(t, buildEdition(t, firstEdition, "."), "is or contains the source")
}
