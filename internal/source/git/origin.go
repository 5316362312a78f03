package git

import (
	"context"
	"net/url"
	"os/exec"
	"regexp"
	"strings"
)

// userless matches host:owner/name. On a command line that may be a path, but a remote is sure to be a URL.
var userless = regexp.MustCompile(`^\w[\w.-]+:[^/:\\]`)

// OriginAddress returns where a browser finds the remote "origin", or "".
func (r Repository) OriginAddress(ctx context.Context) string {
	// A full address counts as it is written, since insteadOf often leads to a mirror.
	remote, _ := r.Line(ctx, "config", "--get", "remote.origin.url") // it fails if there is none
	if remote != "" && !strings.Contains(parseRemote(remote).Hostname(), ".") {
		remote, _ = r.Line(ctx, "remote", "get-url", "origin")
	}
	u := parseRemote(remote)
	if host := u.Hostname(); u.Scheme == "ssh" && !strings.Contains(host, ".") {
		u.Host = hostBehind(ctx, host)
	}
	return WebAddress(u.String())
}

func parseRemote(remote string) *url.URL {
	if userless.MatchString(remote) {
		remote = "git@" + remote
	}
	return parseURL(remote)
}

// hostBehind returns the host that the user's SSH config gives an alias. With -G, ssh only prints its settings.
func hostBehind(ctx context.Context, alias string) string {
	settings, _ := exec.CommandContext(ctx, "ssh", "-G", "-o", "CanonicalizeHostname=no", "--", alias).Output() // ssh may be missing
	for line := range strings.Lines(string(settings)) {
		if host, ok := strings.CutPrefix(strings.TrimSpace(line), "hostname "); ok {
			return host
		}
	}
	return alias
}
