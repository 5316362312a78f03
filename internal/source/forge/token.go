package forge

import (
	"cmp"
	"net/http"
	"strings"

	"changesite/internal/changelog"
)

// credential is a variable that may hold a token, and the server that the token is for.
type credential struct {
	variable       string
	header, scheme string
	servers        []string // the variables that name it
	otherwise      string   // the server if none of them is set
}

// selfHosted stands for whichever server a source names, other than github.com.
const selfHosted = "*"

var credentials = map[changelog.Forge][]credential{
	changelog.GitHub: {
		{"GH_TOKEN", "Authorization", "Bearer ", services["github"].hosts, services["github"].public},
		{"GITHUB_TOKEN", "Authorization", "Bearer ", []string{"GITHUB_SERVER_URL", "GH_HOST"}, services["github"].public},
		{"GH_ENTERPRISE_TOKEN", "Authorization", "Bearer ", []string{"GH_HOST"}, selfHosted},
		{"GITHUB_ENTERPRISE_TOKEN", "Authorization", "Bearer ", []string{"GH_HOST"}, selfHosted},
	},
	changelog.GitLab: {
		{"GITLAB_TOKEN", "Private-Token", "", services["gitlab"].hosts, services["gitlab"].public},
		{"CI_JOB_TOKEN", "Job-Token", "", []string{"CI_SERVER_URL"}, ""},
	},
	changelog.Gitea: {
		{"GITEA_TOKEN", "Authorization", "token ", services["gitea"].hosts, selfHosted},
		{"FORGEJO_TOKEN", "Authorization", "token ", services["forgejo"].hosts, selfHosted},
	},
}

// token is a credential with its secret. The zero token is none.
type token struct {
	credential
	secret string
}

// tokenFor returns the first token that is meant for the project's server.
func tokenFor(p Project, env Environment) token {
	for _, c := range credentials[p.Forge] {
		server := cmp.Or(env.server(c.servers...), c.otherwise)
		meant := strings.EqualFold(server, p.server) || server == selfHosted && p.server != services["github"].public
		if secret := strings.TrimSpace(env(c.variable)); meant && secret != "" {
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

// advice says how to come by access, or by a higher rate limit.
func (t token) advice(p Project) string {
	if t.secret != "" {
		return "Check that the token in " + t.variable + " is valid and may read this repository."
	}
	c := credentials[p.Forge][0]
	if p.server == c.otherwise {
		return "No token was sent. Set " + c.variable + " to one for " + p.server + "."
	}
	return "No token was sent. Set " + c.variable + " to one, and " + c.servers[0] + " to " + p.server + "."
}
