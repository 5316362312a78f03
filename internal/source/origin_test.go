package source

import (
	"testing"

	"changesite/internal/source/git"
	"changesite/internal/testkit"
)

func TestOriginOfACheckout(t *testing.T) {
	repo := testkit.Commits(t, "Spin")
	repo.Git("config", "url.git@example.org:.insteadOf", "ex:")
	repo.Git("config", "url.https://mirror.example/.insteadOf", "https://example.org/")
	for _, origin := range []string{"ex:acme/dial", "https://example.org/acme/dial.git", "example.org:acme/dial"} {
		repo.Git("config", "remote.origin.url", origin)
		if got, _ := originOf(t.Context(), git.Repository{Dir: repo.Dir, Offline: true}); got != "https://example.org/acme/dial" {
			t.Errorf("%s leads to %q", origin, got)
		}
	}
}

func TestLinksAvoidMovingTags(t *testing.T) {
	repo := testkit.Commits(t, "Spin")
	repo.Git("checkout", "--detach")
	for _, step := range [][2]string{{"latest", ""}, {"v2", ""}, {"v2.1", "v2.1"}, {"v2.1.0", "v2.1.0"}} {
		repo.Git("tag", "--message=Release", step[0])
		if _, got := originOf(t.Context(), git.Repository{Dir: repo.Dir, Offline: true}); got != step[1] {
			t.Errorf("after %s, the ref is %q, want %q", step[0], got, step[1])
		}
	}
}
