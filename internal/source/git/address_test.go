package git

import "testing"

func TestAddresses(t *testing.T) {
	for location, want := range map[string]string{
		"https://example.com/acme/widget.git/":        "https://example.com/acme/widget",
		"https://user:p@ss/x@example.com/acme/widget": "https://example.com/acme/widget",
		"https://example.com:8443/a/b/widget?token=x": "https://example.com:8443/a/b/widget",
		"ssh://git@example.com:2222/acme/widget.git":  "https://example.com/acme/widget",
		"git@example.com:widget.git":                  "https://example.com/widget",
		"http://example.com:3000/acme/widget.git":     "http://example.com:3000/acme/widget",
		"http://github.com/acme/widget":               "https://github.com/acme/widget",
		"git@github.com-my.work:acme/widget":          "https://github.com/acme/widget",
		"git@git.example.com_work:acme/widget":        "https://git.example.com/acme/widget",
		"git@git.my-example.com:acme/widget":          "https://git.my-example.com/acme/widget",
		"ssh://git@ssh.github.com:443/acme/widget":    "https://github.com/acme/widget",
		"git@altssh.gitlab.com:acme/widget":           "https://gitlab.com/acme/widget",
		"file:///srv/widget/.git":                     "",
	} {
		if got := WebAddress(location); got != want || !IsURL(location) || RepositoryName(location) != "widget" {
			t.Errorf("%s gave %q and the name %q, want %q", location, got, RepositoryName(location), want)
		}
	}
	for _, location := range []string{"CHANGELOG.md", `C:\notes`, "a/b@c:d", "-x@host:y", "ext::sh"} {
		if IsURL(location) {
			t.Errorf("%s is taken for a URL", location)
		}
	}
}
