// Package forge lists the releases that a project has published on GitHub,
// GitLab, Gitea or Forgejo.
package forge

import (
	"cmp"
	"errors"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"changesite/internal/changelog"
)

// Project is a repository on a forge.
type Project struct {
	Forge  changelog.Forge
	server string // such as https://github.com, with its path if it has one
	path   string // owner/name
	api    string // the address that the API's paths follow
}

// service is how one kind of forge is reached.
type service struct {
	forge  changelog.Forge
	public string   // the server of a source that names none
	hosts  []string // the variables that name another
	api    string   // the variable that names that one's API
}

// services are by the prefix of a source.
var services = map[string]service{
	"github":  {changelog.GitHub, "https://github.com", []string{"GH_HOST", "GITHUB_SERVER_URL"}, "GITHUB_API_URL"},
	"gitlab":  {changelog.GitLab, "https://gitlab.com", []string{"GITLAB_HOST", "CI_SERVER_URL"}, "CI_API_V4_URL"},
	"gitea":   {changelog.Gitea, "https://gitea.com", []string{"GITEA_SERVER_URL", "FORGEJO_SERVER_URL"}, ""},
	"forgejo": {changelog.Gitea, "https://codeberg.org", []string{"FORGEJO_SERVER_URL", "GITEA_SERVER_URL"}, ""},
}

// Environment looks up a variable, as [os.Getenv] does.
type Environment func(name string) string

// server returns the address in the first of the variables that is set, or "".
func (env Environment) server(variables ...string) string {
	for _, name := range variables {
		if value := strings.TrimRight(strings.TrimSpace(env(name)), "/"); strings.Contains(value, "://") {
			return value
		} else if value != "" {
			return "https://" + value
		}
	}
	return ""
}

// IsSource reports whether location starts with a forge's prefix, as github:owner/name does.
func IsSource(location string) bool {
	prefix, _, found := strings.Cut(location, ":")
	_, known := services[prefix]
	return found && known
}

var projectPath = regexp.MustCompile(`^[\w-][\w.-]*(?:/\.?[\w-][\w.-]*)+$`)

// Locate reads github:owner/name, gitea:host.org/owner/name or gitlab:https://host/group/name.
func Locate(location string, env Environment) (Project, error) {
	prefix, rest, _ := strings.Cut(location, ":")
	s := services[prefix]
	home := cmp.Or(env.server(s.hosts...), s.public)
	p := Project{Forge: s.forge, server: home, path: strings.TrimSuffix(strings.TrimRight(rest, "/"), ".git")}
	host, _, _ := strings.Cut(p.path, "/")
	if !strings.Contains(p.path, "://") && strings.ContainsAny(host, ".:") && strings.Count(p.path, "/") > 1 {
		p.path = "https://" + p.path
	}
	if strings.Contains(p.path, "://") {
		if err := p.splitAddress(home); err != nil {
			return Project{}, err
		}
	}
	if !projectPath.MatchString(p.path) || p.Forge != changelog.GitLab && strings.Count(p.path, "/") != 1 {
		return Project{}, errors.New("this does not name a repository")
	}
	p.api = p.usualAPI()
	// GH_HOST and GITLAB_HOST come before the variables of a CI job, which are then about another server.
	if api := env.server(s.api); api != "" && p.server == cmp.Or(env.server(s.hosts[1]), s.public) {
		p.api = api
	}
	return p, nil
}

// splitAddress takes the server out of a path that is a whole URL.
func (p *Project) splitAddress(home string) error {
	u, err := url.Parse(p.path)
	switch {
	case err != nil, u.Host == "", u.Scheme != "https" && u.Scheme != "http":
		return errors.New("this is not the web address of a repository")
	case u.User != nil || u.RawQuery != "":
		return errors.New("the address must hold no credentials and no query")
	}
	if rest, ok := strings.CutPrefix(p.path, home+"/"); ok {
		p.path = rest
		return nil
	}
	parts := strings.Split(strings.Trim(u.Path, "/"), "/")
	folders := 0 // that the server is installed under; GitLab's look like groups
	if p.Forge == changelog.Gitea {
		folders = max(len(parts)-2, 0)
	}
	p.server = strings.Join(append([]string{u.Scheme + "://" + strings.ToLower(u.Host)}, parts[:folders]...), "/")
	p.path = strings.Join(parts[folders:], "/")
	return nil
}

func (p Project) usualAPI() string {
	switch {
	case p.Forge == changelog.GitLab:
		return p.server + "/api/v4"
	case p.Forge == changelog.Gitea:
		return p.server + "/api/v1"
	case p.server == services["github"].public || strings.HasSuffix(p.server, ".ghe.com"):
		return strings.Replace(p.server, "://", "://api.", 1)
	}
	return p.server + "/api/v3"
}

// URL returns the repository's web address.
func (p Project) URL() string { return p.server + "/" + p.path }

// pageSize is the most releases that the forge sends at once, unless its owner has set another limit.
func (p Project) pageSize() int {
	if p.Forge == changelog.Gitea {
		return 50
	}
	return 100
}

// PageURL returns the address of a page of the listing, counted from 1.
func (p Project) PageURL(page int) string {
	resource, size := "/repos/"+p.path, "per_page"
	switch p.Forge {
	case changelog.GitLab:
		resource = "/projects/" + url.PathEscape(p.path)
	case changelog.Gitea:
		size = "limit"
	}
	return p.api + resource + "/releases?" + size + "=" + strconv.Itoa(p.pageSize()) + "&page=" + strconv.Itoa(page)
}
