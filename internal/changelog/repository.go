package changelog

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Repository is a project's home on GitHub, GitLab or a forge like them. Its
// methods return "" if the repository is unknown.
type Repository struct {
	URL string // https://github.com/kubernetes/kubernetes
	Ref string // the branch that holds the changelogs

	gitLab bool
}

// Name returns the last part of the address.
func (r Repository) Name() string { return r.URL[strings.LastIndex(r.URL, "/")+1:] }

func (r Repository) page(parts ...string) string {
	switch {
	case r.URL == "":
		return ""
	case r.gitLab:
		return r.URL + "/-/" + strings.Join(parts, "/")
	}
	return r.URL + "/" + strings.Join(parts, "/")
}

// PR returns the address of a pull or merge request.
func (r Repository) PR(number int) string {
	if r.gitLab {
		return r.page("merge_requests", strconv.Itoa(number))
	}
	return r.page("pull", strconv.Itoa(number))
}

// Issue returns the address that "#number" stands for.
func (r Repository) Issue(number string) string { return r.page("issues", number) }

// Commit returns the address of a commit.
func (r Repository) Commit(hash string) string { return r.page("commit", hash) }

// File returns the address of a file, whose path is already escaped.
func (r Repository) File(path string) string { return r.page("blob", cmp.Or(r.Ref, "HEAD"), path) }

// Profile returns the address of a user's page.
func (r Repository) Profile(handle string) string {
	u, err := url.Parse(r.URL)
	if err != nil || u.Host == "" || strings.HasSuffix(handle, "]") {
		return ""
	}
	return u.Scheme + "://" + u.Host + "/" + handle
}

// owns reports whether address is this repository. The owner is not compared,
// since old links keep the name from before a move.
func (r Repository) owns(address string) bool {
	return r.URL == "" || strings.EqualFold(path.Base(address), r.Name())
}

// Number returns the PR or issue of this repository that address leads to, or 0.
func (r Repository) Number(address string) int {
	if link, ok := parseForgeLink(address); ok && r.owns(link.repository) {
		return link.number()
	}
	return 0
}

// forgeLink is an address of a PR, issue, commit or comparison.
type forgeLink struct {
	repository string
	kind       string // "pull", "issues", …
	id         string
	gitLab     bool
}

var forgeKinds = []string{"pull", "issues", "merge_requests", "commit", "pulls", "pull-requests", "compare", "releases"}

func parseForgeLink(address string) (forgeLink, bool) {
	if !strings.HasPrefix(address, "https://") && !strings.HasPrefix(address, "http://") {
		return forgeLink{}, false
	}
	// The kind comes after scheme, host, owner and name at the earliest.
	slashes := 0
	for i := range len(address) {
		if address[i] != '/' {
			continue
		}
		if slashes++; slashes < 5 {
			continue
		}
		kind, rest, _ := strings.Cut(address[i+1:], "/")
		if kind == "blob" || kind == "tree" {
			break
		}
		if slices.Contains(forgeKinds, kind) {
			repository, dashed := strings.CutSuffix(address[:i], "/-")
			if end := strings.IndexFunc(rest, isNotWordRune); end >= 0 {
				rest = rest[:end]
			}
			return forgeLink{repository, kind, rest, dashed || kind == "merge_requests"}, true
		}
	}
	return forgeLink{}, false
}

// number returns the PR's or issue's number, or 0 for another kind of link.
func (l forgeLink) number() int {
	if l.kind == "commit" || l.kind == "compare" || l.kind == "releases" {
		return 0
	}
	return prNumber(l.id)
}

// prNumber reads a whole string as a PR's number, or returns 0.
func prNumber(digits string) int {
	if digits == "" || len(digits) > 9 || !isDigit(digits[0]) {
		return 0
	}
	n, _ := strconv.Atoi(digits)
	return n
}

func newRepository(address, ref string) Repository {
	address = strings.TrimSuffix(strings.TrimRight(address, "/"), ".git")
	return Repository{URL: address, Ref: ref, gitLab: strings.Contains(address, "gitlab")}
}
