package changelog

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Repository is a project's home on a forge. Its methods give no address if the
// repository is unknown.
type Repository struct {
	URL      string // https://github.com/kubernetes/kubernetes
	Ref      string // the branch or tag that holds the changelogs, if it is known
	RefIsTag bool
	Forge    Forge
	Former   []string // its addresses before it moved
}

// NewRepository returns the repository at a web address, which may be "".
func NewRepository(address, ref string) Repository {
	address = strings.TrimSuffix(strings.TrimRight(address, "/"), ".git")
	return Repository{URL: address, Ref: ref, Forge: forgeOfHost(address)}
}

// Name returns the last part of the address.
func (r Repository) Name() string { return r.URL[strings.LastIndex(r.URL, "/")+1:] }

// Owns reports whether address is this repository's, or once was. The host is
// not compared, as tools also link to the API's. An unknown repository owns any address.
func (r Repository) Owns(address string) bool {
	same := func(own string) bool { return strings.EqualFold(ownerAndName(own), ownerAndName(address)) }
	return r.URL == "" || same(r.URL) || slices.ContainsFunc(r.Former, same)
}

func ownerAndName(address string) string {
	name := max(0, strings.LastIndexByte(address, '/'))
	return address[strings.LastIndexByte(address[:name], '/')+1:]
}

// IsNamesake reports whether address ends in this repository's name, as a fork or
// a former address does. An unrelated project may too.
func (r Repository) IsNamesake(address string) bool {
	return strings.EqualFold(path.Base(address), r.Name())
}

// Reference returns a reference to one of the repository's PRs or issues.
func (r Repository) Reference(to ReferenceType, number int) Reference {
	return Reference{Type: to, Repository: r.URL, Number: number}
}

// CommitReference returns a reference to one of the repository's commits.
func (r Repository) CommitReference(hash string) Reference {
	return Reference{Type: ToCommit, Repository: r.URL, Hash: hash}
}

// Resolve returns the PR, issue or commit of this repository that a link leads
// to. Where the forge numbers them as one, an issue counts as a PR, as tools
// link to both in that way.
func (r Repository) Resolve(link ForgeLink) (Reference, bool) {
	if link.Type == 0 || !r.Owns(link.Repository) {
		return Reference{}, false
	}
	if link.Type == ToIssue && !cmp.Or(link.Forge, forgeOfHost(link.Repository), r.Forge).NumbersApart() {
		link.Type = ToPR
	}
	link.Repository = cmp.Or(r.URL, link.Repository)
	return link.Reference, true
}

// Number returns the PR of this repository that address leads to, or 0.
func (r Repository) Number(address string) int {
	link, _ := ParseForgeLink(address)
	if ref, _ := r.Resolve(link); ref.Type == ToPR {
		return ref.Number
	}
	return 0
}

// Address returns where a reference to this repository leads.
func (r Repository) Address(ref Reference) string {
	switch {
	case ref.URL != "":
		return ref.URL
	case ref.Type == ToCommit:
		return r.Commit(ref.Hash)
	case ref.Type == ToIssue:
		return r.Issue(strconv.Itoa(ref.Number))
	}
	return r.PR(ref.Number)
}

func (r Repository) page(parts ...string) string {
	if r.URL == "" {
		return ""
	}
	return r.URL + "/" + strings.Join(parts, "/")
}

// PR returns the address of a pull or merge request.
func (r Repository) PR(number int) string { return r.page(r.Forge.shapes().pr, strconv.Itoa(number)) }

// Issue returns the address that "#number" stands for.
func (r Repository) Issue(number string) string { return r.page(r.Forge.shapes().issue, number) }

// Commit returns the address of a commit.
func (r Repository) Commit(hash string) string { return r.page(r.Forge.shapes().commit, hash) }

// Files returns what the address of every file on a branch starts with.
func (r Repository) Files() string { return r.page(r.Forge.shapes().branch, "") }

// File returns the address of a file, whose path is already escaped.
func (r Repository) File(path string) string {
	ref := escapePath(cmp.Or(r.Ref, "HEAD"))
	if r.RefIsTag {
		return r.page(r.Forge.shapes().tag, ref, path)
	}
	return r.page(r.Forge.shapes().branch, ref, path)
}

func escapePath(path string) string { return (&url.URL{Path: path}).EscapedPath() }

// Source returns the address of the line that something stands on, or "" if its
// file's place in the repository is unknown.
func (r Repository) Source(at Origin) string {
	if r.URL == "" || at.File.RepoPath == "" {
		return ""
	}
	address := r.File(escapePath(at.File.RepoPath))
	if at.Line > 0 { // a folder has none
		address += r.Forge.shapes().line + strconv.Itoa(at.Line)
	}
	return address
}

// Profile returns the address of a user's page. Bitbucket has none by handle.
func (r Repository) Profile(handle string) string {
	u, err := url.Parse(r.URL)
	if err != nil || u.Host == "" || strings.HasSuffix(handle, "]") || r.Forge == Bitbucket {
		return ""
	}
	return u.Scheme + "://" + u.Host + "/" + handle
}

// Relative returns where a relative link leads, from a file that may be nil. It
// returns "" for a link that is meant for some website, such as /docs/tasks/.
func (r Repository) Relative(from *File, link string) string {
	if short, ok := r.ParseShortLink(link); ok {
		return short.URL
	}
	folder := "."
	first, _, nested := strings.Cut(link, "/")
	switch extension := path.Ext(link); {
	case first == "" && (extension == "" || extension == ".html"):
		return ""
	case from == nil:
	// Changelogs get moved into folders, so "docs/x.md" is otherwise taken from the top.
	case first == "." || first == ".." || !nested || slices.Contains(from.Beside, first):
		folder = path.Dir(from.RepoPath)
	}
	file := path.Join(folder, link)
	if page, ok := strings.CutPrefix(file, "../../"); ok && from != nil && from.RepoPath != "" {
		return r.page(page) // past the branch, to a page such as issues/12
	}
	return r.File(path.Clean("/" + file)[1:])
}
