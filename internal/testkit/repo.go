package testkit

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Repo is a git repository that lasts for one test.
type Repo struct {
	Dir string
	// Date is the RFC 3339 time of the next commits and tags.
	Date string
	// Written, if set, is the time at which their author wrote the next commits.
	Written string
	tb      testing.TB
}

// NewRepo makes a repository called name, with one commit of files on main. It
// serves partial clones, as public hosts do.
func NewRepo(tb testing.TB, name string, files Tree) *Repo {
	tb.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		Missing(tb, "git is not installed")
	}
	r := &Repo{Dir: WriteTree(tb, filepath.Join(tb.TempDir(), name), files), Date: "2020-01-01T12:00:00Z", tb: tb}
	r.Git("init", "--initial-branch=main")
	r.Git("config", "uploadpack.allowFilter", "true")
	r.Commit(nil)
	return r
}

// URL returns an address that git treats as remote.
func (r *Repo) URL() string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(r.Dir), "/") }

// Commit writes files, and commits all that has changed.
func (r *Repo) Commit(files Tree) {
	r.tb.Helper()
	WriteTree(r.tb, r.Dir, files)
	r.Git("add", "--all", "--force")
	r.Git("commit", "--allow-empty", "--message=Update")
}

// Git runs git in the repository, without the user's settings, and returns what
// it prints.
func (r *Repo) Git(args ...string) string {
	r.tb.Helper()
	cmd := exec.CommandContext(r.tb.Context(), "git", append([]string{"-c", "maintenance.auto=false"}, args...)...)
	cmd.Dir = r.Dir
	cmd.Env = append(cmd.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	for _, role := range []string{"GIT_AUTHOR_", "GIT_COMMITTER_"} {
		cmd.Env = append(cmd.Env, role+"NAME=Test", role+"EMAIL=test@example.com", role+"DATE="+r.Date)
	}
	cmd.Env = append(cmd.Env, "GIT_AUTHOR_DATE="+cmp.Or(r.Written, r.Date))
	var complaint strings.Builder
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		r.tb.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, &complaint)
	}
	return strings.TrimSpace(string(out))
}
