package scan

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// place is an API version on a line.
type place struct {
	line int
	api  string
}

// choice is a template's action that lasts until its "end", with the API versions that its branches have.
type choice struct {
	asksCluster bool
	branch      int
	apis        []offer
}

type offer struct {
	place
	branch int
}

var (
	templatePart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\{\{-? *(if|else|end|range|with|define|block)\b[^}\n]*|` + apiPattern + `|\n`)
	})
	apiVersion  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(apiPattern) })
	clusterTest = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`Capabilities|semverCompare|[kK]ubeVersion`) })
)

const apiPattern = `[\w.-]+/v\d\w*`

// fallbacks returns the API versions that a Helm template may never send: those that a condition only tests for, and
// those that it keeps for old clusters, beside a branch with a stable version.
func fallbacks(text string) map[place]bool {
	if !strings.Contains(text, "{{") {
		return nil
	}
	found, open, line := map[place]bool{}, []*choice{{}}, 1
	for _, match := range templatePart().FindAllStringSubmatch(text, -1) {
		part, action, inner := match[0], match[1], open[len(open)-1]
		switch {
		case part == "\n":
			line++
		case action == "":
			inner.apis = append(inner.apis, offer{place{line, part}, inner.branch})
		case action == "end":
			inner.addFallbacks(found)
			open = open[:max(1, len(open)-1)]
		case action == "else":
			inner.branch++
		default:
			open = append(open, &choice{})
		}
		if action == "if" || action == "else" {
			open[len(open)-1].test(part, line, found)
		}
	}
	return found
}

// test records one of the choice's conditions.
func (c *choice) test(condition string, line int, found map[place]bool) {
	c.asksCluster = c.asksCluster || clusterTest().MatchString(condition)
	for _, api := range apiVersion().FindAllString(condition, -1) {
		found[place{line, api}] = true
	}
}

// addFallbacks settles the choice's API versions, and forgets them.
func (c *choice) addFallbacks(found map[place]bool) {
	apis := c.apis
	c.apis = nil
	i := slices.IndexFunc(apis, func(o offer) bool { return strings.HasSuffix(strings.TrimRight(o.api, "0123456789"), "/v") })
	if i < 0 || !c.asksCluster {
		return
	}
	for _, o := range apis {
		if o.branch != apis[i].branch {
			found[o.place] = true
		}
	}
}

// isDirective reports whether a line only steers a template. Its indentation means nothing to the file that is made.
func isDirective(content string) bool {
	return content[0] == '{' && directive().MatchString(content)
}

var directive = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\{%[^%]*%\}|\{\{-? *(if|else|end|range|with)\b[^}]*\}\})$`)
})
