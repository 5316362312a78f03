package source

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// git runs the git program in one repository. It never prompts.
type git struct {
	dir     string
	bare    bool
	origin  string // given anew to each command, so that credentials reach no file
	offline bool
}

func (g git) command(ctx context.Context, args ...string) *exec.Cmd {
	settings := []string{
		"-c", "gc.autoDetach=false", // nothing may outlive our lock on the cache
		"-c", "maintenance.autoDetach=false",
		"-c", "core.fsmonitor=false",
		"-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=120",
	}
	if g.bare {
		settings = append(settings, "--git-dir=.")
	}
	if g.origin != "" {
		settings = append(settings, "-c", "remote.origin.url="+g.origin)
	}
	protocols := "https:http:ssh:git:file"
	if g.offline {
		protocols = "none"
	}
	cmd := exec.CommandContext(ctx, "git", append(settings, args...)...)
	cmd.Dir = g.dir
	cmd.WaitDelay = time.Second // a transport helper may hold the pipes after a cancel
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), namesAnotherRepository),
		"GIT_ALLOW_PROTOCOL="+protocols,
		"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "GCM_INTERACTIVE=never",
		// This stops ssh from asking, and leaves the user's own ssh command in force.
		"SSH_ASKPASS_REQUIRE=force", "SSH_ASKPASS=false",
	)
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

// output runs git with input, and returns what it prints. An error holds git's
// own words, without credentials.
func (g git) output(ctx context.Context, input string, args ...string) (string, error) {
	cmd := g.command(ctx, args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(g.complaint(string(exit.Stderr)))
	}
	return string(out), err
}

// line returns the first line that git prints.
func (g git) line(ctx context.Context, args ...string) (string, error) {
	out, err := g.output(ctx, "", args...)
	first, _, _ := strings.Cut(out, "\n")
	return first, err
}

func (g git) run(ctx context.Context, args ...string) error {
	_, err := g.output(ctx, "", args...)
	return err
}

// complaint returns git's message up to its first fatal line. Advice follows.
func (g git) complaint(stderr string) string {
	var lines []string
	for line := range strings.Lines(withoutCredentials(stderr)) {
		text, fatal := strings.CutPrefix(strings.TrimSpace(line), "fatal: ")
		if lines = append(lines, text); fatal {
			break
		}
	}
	message := strings.Join(lines, " ")
	// Git quotes parts of a URL that it cannot parse, outside any URL.
	for _, secret := range secretsOf(g.origin) {
		message = strings.ReplaceAll(message, secret, "***")
	}
	return message
}

// tagDates returns the date of each annotated tag, and for a lightweight one
// that of its commit. Neither depends on history, so a shallow clone may lack
// a date but never gives a wrong one.
func (g git) tagDates(ctx context.Context) (map[string]time.Time, error) {
	listing, err := g.output(ctx, "", "for-each-ref", "--format=%(refname:strip=2) %(creatordate:iso-strict)", "refs/tags")
	dates := map[string]time.Time{}
	for line := range strings.Lines(listing) {
		tag, written, _ := strings.Cut(strings.TrimSpace(line), " ")
		if date, err := time.Parse(time.RFC3339, written); err == nil { // a tag of a blob has none
			dates[tag] = date
		}
	}
	return dates, err
}
