package changelog

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"changesite/internal/text/english"
)

// Forge is the kind of service that hosts a repository. It decides the shape of links.
type Forge string

// The forges. An unknown one, which is the zero Forge, gets GitHub's links.
const (
	GitHub    Forge = "github"
	GitLab    Forge = "gitlab"
	Gitea     Forge = "gitea" // and Forgejo
	Bitbucket Forge = "bitbucket"
)

// linkShapes holds the paths of a forge's pages below a repository's address.
type linkShapes struct {
	pr, issue, commit string
	branch, tag       string // before a ref's name and a file's path
	line              string // between a file's address and a line's number
}

func (f Forge) shapes() linkShapes {
	switch f {
	case GitLab:
		return linkShapes{"-/merge_requests", "-/issues", "-/commit", "-/blob", "-/blob", "?plain=1#L"}
	case Gitea:
		return linkShapes{"pulls", "issues", "commit", "src/branch", "src/tag", "?display=source#L"}
	case Bitbucket:
		return linkShapes{"pull-requests", "issues", "commits", "src", "src", "#lines-"}
	}
	return linkShapes{"pull", "issues", "commit", "blob", "blob", "?plain=1#L"}
}

// NumbersApart reports whether PRs and issues are counted apart, so that "#12"
// is an issue. Elsewhere it may be either, and so may a link to an issue.
func (f Forge) NumbersApart() bool { return f == GitLab || f == Bitbucket }

// forgeNames are the words in a host's name that tell its forge.
var forgeNames = map[string]Forge{
	"github": GitHub, "gitlab": GitLab, "gitea": Gitea, "forgejo": Gitea, "codeberg": Gitea, "bitbucket": Bitbucket,
}

// ForgeNamed returns the forge that a word such as "forgejo" stands for, or "".
func ForgeNamed(word string) Forge { return forgeNames[strings.ToLower(word)] }

// forgeOfHost returns the forge that the host of an address is named after, or "".
func forgeOfHost(address string) Forge {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	for _, word := range english.Words(u.Hostname()) {
		if forge := ForgeNamed(word); forge != "" {
			return forge
		}
	}
	return ""
}

// ForgeLink is the address of a PR, an issue, a commit, a release or a comparison.
type ForgeLink struct {
	Reference       // its Type is 0 for a release or a comparison
	Forge     Forge // "" unless only one has links of this shape
}

// forgePages has the word that follows a repository's address in a link.
var forgePages = map[string]ForgeLink{
	"pull":           {Reference{Type: ToPR}, GitHub},
	"merge_requests": {Reference{Type: ToPR}, GitLab},
	"pulls":          {Reference{Type: ToPR}, Gitea},
	"pull-requests":  {Reference{Type: ToPR}, Bitbucket},
	"issues":         {Reference{Type: ToIssue}, ""},
	"commit":         {Reference{Type: ToCommit}, ""},
	"commits":        {Reference{Type: ToCommit}, ""},
	"compare":        {},
	"releases":       {},
}

// ParseForgeLink reads the address of a page inside a repository. The link's URL
// leaves out what follows a number, such as "/files".
func ParseForgeLink(address string) (ForgeLink, bool) {
	if !strings.HasPrefix(address, "https://") && !strings.HasPrefix(address, "http://") {
		return ForgeLink{}, false
	}
	const earliest = 5 // after scheme, host, owner and name
	slashes := 0
	for i := range len(address) {
		if address[i] != '/' {
			continue
		}
		if slashes++; slashes < earliest {
			continue
		}
		page, rest, _ := strings.Cut(address[i+1:], "/")
		if slices.Contains([]string{"blob", "tree", "src"}, page) {
			break // a file's path may hold any word
		}
		if link, ok := forgePages[page]; ok {
			repository, dashed := strings.CutSuffix(address[:i], "/-")
			if link.Repository, link.URL = repository, address; dashed {
				link.Forge = GitLab
			}
			link.readID(rest)
			return link, true
		}
	}
	return ForgeLink{}, false
}

// ParseShortLink reads the address that GitLab's changelogs give a merge request or
// a commit: "acme/dial!12" or "acme/dial@1a2b3c4". It has no URL if the repository is unknown.
func (r Repository) ParseShortLink(address string) (ForgeLink, bool) {
	at := strings.LastIndexAny(address, "!@")
	if at < 0 || strings.IndexByte(address[:at], '/') < 1 || strings.Contains(address, ":") {
		return ForgeLink{}, false
	}
	link, id := ForgeLink{Reference{Type: ToPR}, GitLab}, address[at+1:]
	if address[at] == '@' {
		link.Type = ToCommit
	}
	if link.readID(id); link.Number == 0 && (link.Hash != id || len(id) < len("1a2b3c4")) {
		return ForgeLink{}, false
	}
	if home, err := url.Parse(r.URL); err == nil && home.Host != "" {
		other := Repository{URL: home.Scheme + "://" + home.Host + "/" + address[:at], Forge: cmp.Or(r.Forge, GitLab)}
		link.Repository, link.URL = other.URL, other.Address(link.Reference)
	}
	return link, true
}

// readID reads the number or hash that starts rest, which is the end of the link's URL.
func (l *ForgeLink) readID(rest string) {
	id := rest
	if end := strings.IndexFunc(rest, english.IsGap); end >= 0 {
		id = rest[:end]
	}
	switch number := ParseNumber(id); {
	case l.Type == ToCommit && id != "" && strings.Trim(id, "0123456789abcdef") == "":
		l.Hash = id
	case (l.Type == ToPR || l.Type == ToIssue) && number > 0:
		l.Number, l.URL = number, strings.TrimSuffix(l.URL, rest[len(id):])
	default:
		l.Type, l.Forge = 0, ""
	}
}
