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
	if parts := scpSyntax.FindStringSubmatch(location); parts != nil {
		location = "ssh://" + parts[1] + "/" + strings.TrimPrefix(parts[2], "/")
	}
	u, err := url.Parse(WithoutCredentials(location))
	if err != nil || u.Host == "" || u.Scheme == "file" {
		return ""
	}
	if u.Scheme != "https" {
		u.Host = strings.TrimSuffix(u.Host, ":"+u.Port()) // the port of another protocol
	}
	return "https://" + u.Host + strings.TrimSuffix(strings.TrimRight(u.EscapedPath(), "/"), ".git")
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
