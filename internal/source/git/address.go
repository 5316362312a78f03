package git

import (
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	urlSyntax = regexp.MustCompile(`(?i)^(?:https?|ssh|git|file)://`)
	scpSyntax = regexp.MustCompile(`^\w[\w.-]*@(\w[\w.-]*):(.+)$`) // git@host:owner/name
	// A password may hold a stray "/" or "@", so this takes all up to the last "@".
	passwordPart = regexp.MustCompile(`(://)(?:[^/@\s]*:\S*|[^/\s]*)@`)
	queryPart    = regexp.MustCompile(`(://[^\s?]*)\?[^\s'"]*`)
)

// IsURL reports whether location is a URL and not a local path.
func IsURL(location string) bool {
	return urlSyntax.MatchString(location) || scpSyntax.MatchString(location)
}

// WithoutCredentials removes user names, passwords and queries, which may be
// tokens, from the URLs in text.
func WithoutCredentials(text string) string {
	return queryPart.ReplaceAllString(passwordPart.ReplaceAllString(text, "$1"), "$1")
}

// WebAddress returns where a browser finds the repository at a git URL, or ""
// if it is local.
func WebAddress(location string) string {
	u := parseURL(location)
	switch {
	case u.Host == "" || u.Scheme == "file":
		return ""
	case u.Scheme != "http" && u.Scheme != "https":
		host := strings.TrimSuffix(u.Host, ":"+u.Port()) // the port of another protocol
		u.Scheme, u.Host = "https", sshOnly.ReplaceAllString(host, "$1$2")
	case slices.Contains([]string{"github.com", "gitlab.com", "bitbucket.org", "codeberg.org"}, u.Host):
		u.Scheme = "https"
	}
	return u.Scheme + "://" + u.Host + strings.TrimSuffix(strings.TrimRight(u.EscapedPath(), "/"), ".git")
}

// sshOnly finds the web host in a name that only SSH knows: ssh.github.com, or an alias such as github.com-work.
var sshOnly = regexp.MustCompile(`^(?:.+\.)?(github\.com|gitlab\.com|bitbucket\.org|codeberg\.org)(?:[-_].*)?$|` +
	`^(.+\.[a-z]+)[-_][a-z\d]\w*$`)

// parseURL reads a git URL without its credentials. The result is empty if it cannot.
func parseURL(location string) *url.URL {
	if parts := scpSyntax.FindStringSubmatch(location); parts != nil {
		location = "ssh://" + parts[1] + "/" + strings.TrimPrefix(parts[2], "/")
	}
	u, err := url.Parse(WithoutCredentials(location))
	if err != nil {
		return &url.URL{}
	}
	return u
}

// RepositoryName returns "name" for https://host/owner/name.git.
func RepositoryName(location string) string {
	location = strings.ReplaceAll(filepath.ToSlash(WithoutCredentials(location)), ":", "/")
	return path.Base(strings.TrimSuffix(strings.TrimRight(location, "/"), ".git"))
}

// secretsOf returns the parts of a URL's credentials that are long enough to
// be a password or a token.
func secretsOf(location string) []string {
	parts := strings.FieldsFunc(passwordPart.FindString(location), func(r rune) bool {
		return strings.ContainsRune(":/@", r)
	})
	return slices.DeleteFunc(parts, func(part string) bool { return len(part) < 6 })
}
