// Package git runs the git program, and reads the addresses that it takes.
package git

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// Repository is a place to run git in. The variables of a hook that started
// this program have no effect there.
type Repository struct {
	Dir  string
	Bare bool
	// Origin, if set, is the URL of the remote "origin". It is given anew to
	// each command, so that credentials reach no file. Objects that a partial
	// clone lacks must then be fetched by name.
	Origin string
	// Offline forbids every connection.
	Offline bool
	// Attended lets git ask for a password and use any protocol, as when the
	// user runs it. Otherwise it never prompts.
	Attended bool
}

// Command returns git with args, ready to start.
func (r Repository) Command(ctx context.Context, args ...string) *exec.Cmd {
	settings := []string{
		"-c", "gc.autoDetach=false", // nothing may outlive our lock on the cache
		"-c", "maintenance.autoDetach=false",
		"-c", "core.fsmonitor=false",
		"-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=120",
	}
	if r.Bare {
		settings = append(settings, "--git-dir=.")
	}
	if r.Origin != "" {
		settings = append(settings, "-c", "remote.origin.url="+r.Origin)
	}
	protocols := "https:http:ssh:git:file"
	if r.Offline {
		protocols = "none"
	}
	cmd := exec.CommandContext(ctx, "git", append(settings, args...)...)
	cmd.Dir = r.Dir
	cmd.WaitDelay = time.Second // a transport helper may hold the pipes after a cancel
	cmd.Env = slices.DeleteFunc(cmd.Environ(), namesAnotherRepository)
	if r.Attended {
		return cmd
	}
	cmd.Env = append(cmd.Env,
		"GIT_ALLOW_PROTOCOL="+protocols,
		"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "GCM_INTERACTIVE=never",
		// This stops ssh from asking, and leaves the user's own ssh command in force.
		"SSH_ASKPASS_REQUIRE=force", "SSH_ASKPASS=false",
	)
	if r.Offline || r.Origin != "" {
		// Asked for an object of a damaged pack, git starts a fetch that asks for it again, without end.
		cmd.Env = append(cmd.Env, "GIT_NO_LAZY_FETCH=1")
	}
	return cmd
}

// namesAnotherRepository is true of the variables that git sets for its hooks.
func namesAnotherRepository(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return slices.Contains([]string{
		"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY",
		"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH",
	}, name)
}

// Output runs git with input, and returns what it prints. An error holds git's
// own words, without credentials.
func (r Repository) Output(ctx context.Context, input string, args ...string) (string, error) {
	cmd := r.Command(ctx, args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(r.complaint(string(exit.Stderr)))
		if exit.ExitCode() == usageStatus && r.isTooOld(ctx) {
			err = errTooOld
		}
	}
	return string(out), err
}

// usageStatus is how git exits on an option that it does not know.
const usageStatus = 129

var errTooOld = errors.New("git is older than 2.29")

func (r Repository) isTooOld(ctx context.Context) bool {
	out, _ := r.Command(ctx, "version").Output()
	var major, minor int
	_, err := fmt.Sscanf(string(out), "git version %d.%d", &major, &minor)
	return err == nil && (major < 2 || major == 2 && minor < 29)
}

// IsMissing reports whether err says that git 2.29 or later is not installed.
func IsMissing(err error) bool { return errors.Is(err, exec.ErrNotFound) || errors.Is(err, errTooOld) }

// Line returns the first line that git prints.
func (r Repository) Line(ctx context.Context, args ...string) (string, error) {
	out, err := r.Output(ctx, "", args...)
	first, _, _ := strings.Cut(out, "\n")
	return first, err
}

// Run is [Repository.Output] for a command whose output does not matter.
func (r Repository) Run(ctx context.Context, args ...string) error {
	_, err := r.Output(ctx, "", args...)
	return err
}

// complaint returns git's message up to its first fatal line. Advice follows.
func (r Repository) complaint(stderr string) string {
	var lines []string
	for line := range strings.Lines(WithoutCredentials(stderr)) {
		text, fatal := strings.CutPrefix(strings.TrimSpace(line), "fatal: ")
		if lines = append(lines, text); fatal {
			break
		}
	}
	message := strings.Join(lines, " ")
	// Git quotes parts of a URL that it cannot parse, outside any URL.
	for _, secret := range secretsOf(r.Origin) {
		message = strings.ReplaceAll(message, secret, "***")
	}
	return message
}

// TagDates returns the date of each annotated tag, and for a lightweight one
// that of its commit. Neither depends on history, so a shallow clone may lack
// a date but never gives a wrong one.
func (r Repository) TagDates(ctx context.Context) (map[string]time.Time, error) {
	listing, err := r.Output(ctx, "", "for-each-ref", "--format=%(refname:strip=2) %(creatordate:iso-strict)", "refs/tags")
	dates := map[string]time.Time{}
	for line := range strings.Lines(listing) {
		tag, written, _ := strings.Cut(strings.TrimSpace(line), " ")
		if date, err := time.Parse(time.RFC3339, written); err == nil { // a tag of a blob has none
			dates[tag] = date
		}
	}
	return dates, err
}
