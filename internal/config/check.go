package config

import (
	"net/url"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"changesite/internal/changelog/version"
)

var (
	forgeName   = regexp.MustCompile(`(?i)^(github|gitlab|gitea|forgejo|bitbucket|)$`)
	historyName = regexp.MustCompile(`^(linear|branches|)$`)
	hexColour   = regexp.MustCompile(`^#([[:xdigit:]]{3}){1,2}$`)
)

// valueRules holds what a text value must look like, by its key.
var valueRules = map[string]struct {
	valid func(string) bool
	hint  string
}{
	"base_url":                {IsBaseURL, BaseURLHint},
	"repository":              {isWebAddress, "Write its web address, such as https://github.com/owner/name."},
	"forge":                   {forgeName.MatchString, "Write github, gitlab, gitea, forgejo or bitbucket."},
	"history":                 {historyName.MatchString, "Write linear or branches, or remove the key to have it detected."},
	"accent":                  {hexColour.MatchString, `Write a hex colour in quotes, such as "#326ce5".`},
	"nav.url":                 {isLinkTarget, "Write an http, https or mailto address, or a path on the site such as about/."},
	"sources.release":         {isVersion, versionHint},
	"notes.release":           {isVersion, versionHint},
	"notes.effects.announced": {isVersion, versionHint},
	"dates.version":           {isDatedVersion, "Write a version, such as v1.2.0, or product@version."},
}

const versionHint = "Write a version, such as v1.2.0."

// BaseURLHint says what [IsBaseURL] accepts.
const BaseURLHint = "Write the site's address, such as https://example.org/notes/, or its path alone, such as /notes/."

// IsBaseURL reports whether text can be the address of a site.
func IsBaseURL(text string) bool {
	u, err := url.Parse(text)
	if err != nil || u.RawQuery != "" || u.Fragment != "" {
		return false
	}
	return text == "" || isWebAddress(text) || (strings.HasPrefix(text, "/") && u.Host == "")
}

func isWebAddress(text string) bool {
	u, err := url.Parse(text)
	return err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Host != "" && u.User == nil
}

func isLinkTarget(text string) bool {
	u, err := url.Parse(text)
	return err == nil && (u.Scheme == "" || u.Scheme == "mailto" || isWebAddress(text))
}

func isVersion(text string) bool {
	_, ok := version.Parse(text)
	return ok
}

func isDatedVersion(text string) bool {
	return isVersion(text[strings.LastIndex(text, "@")+1:])
}

func (r *reader) checkSupport(name, day *yaml.Node) {
	if _, ok := version.ParseCycle(name.Value[strings.LastIndex(name.Value, "@")+1:]); !ok {
		r.fail(name, "Write a series or a major version, such as v2.1, v2 or cli@v2.1.", "support: %q is not a series", name.Value)
	} else if day.ShortTag() == "!!null" {
		r.fail(name, "Write the last day of support, such as 2027-06-30.", "support: %s has no date", name.Value)
	}
}

func (r *reader) checkValue(node *yaml.Node, key string) {
	if key == "history" {
		node.Value = strings.ToLower(node.Value)
	}
	if rule, ok := valueRules[key]; ok && !rule.valid(node.Value) {
		// The value is left out, as an address may hold a password.
		r.fail(node, rule.hint, "%s is not valid", key)
	}
}

// checkEntry checks the keys of one list entry against each other.
func (r *reader) checkEntry(node *yaml.Node, entry any) {
	switch e := entry.(type) {
	case *Source:
		r.checkLocation(node, e.Path, e.Git)
	case *Facts:
		r.checkLocation(node, e.Path, e.Git)
	case *Package:
		r.checkPackage(node, e)
	case *PRSet:
		if len(e.PRs) < 2 {
			r.fail(node, "List them without #, such as [412, 431].", "this needs at least two PR numbers")
		}
	case *Link:
		if e.Title == "" || e.URL == "" {
			r.fail(node, "Give both, such as {title: About, url: about/}.", "a link needs a title and a url")
		}
	case *Effect:
		if e.Name == "" || e.Effect == "" {
			r.fail(node, "Give both, such as {name: --port, effect: removed}.", "an effect needs a name and an effect")
		}
	case *Correction:
		r.checkCorrection(node, e)
	}
}

func (r *reader) checkCorrection(node *yaml.Node, c *Correction) {
	if c.PR == 0 && c.Match == "" {
		r.fail(node, "Add `pr` with a number, or `match` with words from the note.", "this entry selects no note")
	} else if c.changesNothing() {
		r.fail(node, "Add hide, text, kinds, sigs, action_required, effects or reverts.", "this entry changes nothing")
	}
}

func (r *reader) checkLocation(node *yaml.Node, path, git string) {
	if (path == "") == (git == "") {
		r.fail(node, "Give `path` for a file or folder, or `git` for a repository.", "a source needs either path or git")
	}
}

func (c *Correction) changesNothing() bool {
	return !c.Hide && c.Text == "" && c.Kinds == nil && c.SIGs == nil && c.ActionRequired == nil && c.Effects == nil && c.Reverts == nil
}
