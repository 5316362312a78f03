//go:build unix

package git

import (
	"os"
	"path/filepath"
	"testing"

	"changesite/internal/testkit"
)

func TestSSHConfigNamesTheHost(t *testing.T) {
	dir := t.TempDir()
	script := "#!/bin/sh\ncase \"$*\" in -G*work) echo user git; echo hostname example.org;; *) exit 1;; esac\n"
	if err := os.WriteFile(filepath.Join(dir, "ssh"), []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	repo := testkit.Commits(t, "Spin")
	for origin, want := range map[string]string{
		"work:acme/dial.git": "https://example.org/acme/dial", "git@intranet:acme/dial": "https://intranet/acme/dial", "../dial": "",
	} {
		repo.Git("config", "remote.origin.url", origin)
		if got := (Repository{Dir: repo.Dir, Offline: true}).OriginAddress(t.Context()); got != want {
			t.Errorf("%s leads to %q, want %q", origin, got, want)
		}
	}
}
