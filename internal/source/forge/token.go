package forge

import (
	"cmp"
	"net/http"
	"strings"

	"changesite/internal/changelog"
)

// credential is a variable that may hold a token, and the servers that the token is for.
type credential struct {
	variable       string
	header, scheme string
	isFor          func(server string, env Environment) bool
}

// credentials are in order of precedence. GitHub's follow the manual of gh.
var credentials = map[changelog.Forge][]credential{
	changelog.GitHub: {
		{"GH_TOKEN", "Authorization", "Bearer ", isGitHubCloud},
		{"GH_ENTERPRISE_TOKEN", "Authorization", "Bearer ", isEnterpriseServer},
		{"GITHUB_ENTERPRISE_TOKEN", "Authorization", "Bearer ", isEnterpriseServer},
		{"GITHUB_TOKEN", "Authorization", "Bearer ", isServerOfJob},
	},
	changelog.GitLab: {
		{"GITLAB_TOKEN", "Private-Token", "", namedBy(services["gitlab"].hosts, services["gitlab"].public)},
		{"CI_JOB_TOKEN", "Job-Token", "", namedBy([]string{"CI_SERVER_URL"}, "")},
	},
	changelog.Gitea: {
		{"GITEA_TOKEN", "Authorization", "token ", namedBy(services["gitea"].hosts, anyServer)},
		{"FORGEJO_TOKEN", "Authorization", "token ", namedBy(services["forgejo"].hosts, anyServer)},
	},
}

// isGitHubCloud is true of github.com and of the subdomains of ghe.com.
func isGitHubCloud(server string, _ Environment) bool {
	host, secure := strings.CutPrefix(strings.ToLower(server), "https://")
	return secure && (host == "github.com" || strings.HasSuffix(host, ".ghe.com") && !strings.Contains(host, "/"))
}

// isEnterpriseServer is true of every other server, unless GH_HOST names the user's own.
func isEnterpriseServer(server string, env Environment) bool {
	if own := env.server("GH_HOST"); own != "" && !isGitHubCloud(own, env) {
		return strings.EqualFold(server, own)
	}
	return !isGitHubCloud(server, env)
}

// isServerOfJob keeps the token of a workflow to the server that issued it.
func isServerOfJob(server string, env Environment) bool {
	if own := env.server("GITHUB_SERVER_URL"); own != "" {
		return strings.EqualFold(server, own)
	}
	return isGitHubCloud(server, env)
}

// anyServer stands for whichever server a source names, other than GitHub's.
const anyServer = "*"

// namedBy accepts the server in the first of the variables that is set, and without one the fallback.
func namedBy(variables []string, fallback string) func(string, Environment) bool {
	return func(server string, env Environment) bool {
		own := cmp.Or(env.server(variables...), fallback)
		return strings.EqualFold(server, own) || own == anyServer && !isGitHubCloud(server, env)
	}
}

// token is a credential with its secret. The zero token is none.
type token struct {
	credential
	secret string
}

// tokenFor returns the first token that is meant for the project's server.
func tokenFor(p Project, env Environment) token {
	for _, c := range credentials[p.Forge] {
		if secret := strings.TrimSpace(env(c.variable)); secret != "" && c.isFor(p.server, env) {
			return token{c, secret}
		}
	}
	return token{}
}

func (t token) sign(request *http.Request) {
	if t.secret != "" {
		request.Header.Set(t.header, t.scheme+t.secret)
	}
}

// hide takes the secret out of what a server says.
func (t token) hide(text string) string {
	if t.secret == "" {
		return text
	}
	return strings.ReplaceAll(text, t.secret, "***")
}

// advice says how to get access, or a higher rate limit.
func (t token) advice(p Project) string {
	if t.secret != "" {
		return "Check that the token in " + t.variable + " is valid and may read this repository."
	}
	variable, host := "GITEA_TOKEN", "GITEA_SERVER_URL"
	switch {
	case p.Forge == changelog.GitHub && isGitHubCloud(p.server, nil):
		return "No token was sent. Set GH_TOKEN to one for " + p.server + "."
	case p.Forge == changelog.GitHub:
		variable, host = "GH_ENTERPRISE_TOKEN", "GH_HOST"
	case p.Forge == changelog.GitLab:
		variable, host = "GITLAB_TOKEN", "GITLAB_HOST"
	}
	return "No token was sent. Set " + variable + " to one, and " + host + " to " + p.server + "."
}
