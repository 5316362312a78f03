package git

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestOldGitIsToldFromAFailure(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for git is a shell script")
	}
	for version, tooOld := range map[string]bool{"2.28.1": true, "2.29.0": false} {
		dir := t.TempDir()
		script := "#!/bin/sh\ncase \"$*\" in *version) echo git version " + version + ";; *) echo unknown option >&2; exit 129;; esac\n"
		if err := os.WriteFile(filepath.Join(dir, "git"), []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
		t.Setenv("PATH", dir)
		if err := (Repository{Dir: dir}).Run(t.Context(), "fetch"); err == nil || IsMissing(err) != tooOld {
			t.Errorf("git %s gives %v", version, err)
		}
	}
}
