package sphinx

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/format/phrase"
	"changesite/internal/format/translate"
)

// The roles whose text is not shown as code.
var (
	numberRoles = strings.Fields("issue issues pr pull pull-request pullrequest mr gh ghissue ghpull gh-issue gh-pr github-issue github-pr")
	userRoles   = strings.Fields("user ghuser gh-user github-user github_user")
	proseRoles  = strings.Fields("ref doc term numref download abbr guilabel menuselection title-reference title t cite")
	markedRoles = map[string][2]string{
		"emphasis": {"*", "*"}, "dfn": {"*", "*"}, "strong": {"**", "**"}, "kbd": {"<kbd>", "</kbd>"}, "del": {"~~", "~~"},
		"sub": {"<sub>", "</sub>"}, "subscript": {"<sub>", "</sub>"}, "sup": {"<sup>", "</sup>"}, "superscript": {"<sup>", "</sup>"},
	}
	// usualExtlinks hold unless the project defines the role.
	usualExtlinks = map[string]extlink{
		"ghsa":   {"https://github.com/advisories/GHSA-%s", "GHSA-%s"},
		"cwe":    {"https://cwe.mitre.org/data/definitions/%s.html", "CWE-%s"},
		"pep":    {"https://peps.python.org/%s", "PEP %s"},
		"rfc":    {"https://datatracker.ietf.org/doc/html/rfc%s", "RFC %s"},
		"pypi":   {"https://pypi.org/project/%s/", "%s"},
		"bpo":    {"https://bugs.python.org/issue%s", "bpo-%s"},
		"doi":    {"https://doi.org/%s", "doi:%s"},
		"bug":    {"", "bug %s"},
		"ticket": {"", "ticket %s"},
	}
	// literalRoles have no title: "<" and "~" are part of their text.
	literalRoles = strings.Fields("code literal samp file command program math regexp makevar mailheader mimetype manpage")
	objectRoles  = strings.Fields("class func meth attr mod exc data obj const option envvar")
)

// IsRole reports whether Sphinx, or an extension that changelogs use, has a role of this name.
func IsRole(name string) bool {
	name = withoutDomain(name)
	return name == "cve" || usualExtlinks[name] != extlink{} || slices.Contains(numberRoles, name) || slices.Contains(userRoles, name) ||
		slices.Contains(objectRoles, name) || name == "ref" || name == "doc" || name == "term"
}

// withoutDomain returns "class" for "py:class" and for "external+python:py:class".
func withoutDomain(name string) string {
	return strings.ToLower(name[strings.LastIndexByte(name, ':')+1:])
}

var titled = regexp.MustCompile(`^(.*\S) <([^<>]+)>$`)

// Role returns the Markdown for a role and its text.
func (p *Project) Role(at changelog.Origin, name, text string) string {
	name, text = withoutDomain(name), strings.Join(strings.Fields(text), " ")
	if marks, ok := markedRoles[name]; ok {
		return marks[0] + translate.Escape(text) + marks[1]
	}
	if output, isRaw := strings.CutPrefix(name, "raw-"); isRaw {
		return rawText(output, text)
	}
	if slices.Contains(literalRoles, name) {
		return translate.Code(text)
	}
	title, target := "", text
	if parts := titled.FindStringSubmatch(text); parts != nil {
		title, target = parts[1], parts[2]
	}
	link := cmp.Or(p.extlinks[name], usualExtlinks[name])
	switch {
	case !p.Grow(at, (1+strings.Count(target, ","))*(len(link.address)+len(link.caption))):
		return ""
	case name == "cve":
		// The site links a CVE to its own page.
		return besideTitle(title, "CVE-"+translate.Escape(strings.TrimPrefix(strings.ToUpper(target), "CVE-")))
	case slices.Contains(userRoles, name):
		return besideTitle(title, "@"+translate.Escape(strings.TrimPrefix(target, "@")))
	case slices.Contains(numberRoles, name) || name == "ticket":
		return p.numbers(name, title, target, link)
	case name == "commit" && !strings.Contains(target, "@"):
		return translate.Link(translate.Escape(cmp.Or(title, target)), cmp.Or(link.to(target), p.Context.Repository.Commit(target)))
	case link != extlink{}:
		return link.render(name, title, target)
	case slices.Contains(proseRoles, name):
		return translate.Escape(cmp.Or(title, strings.TrimLeft(target[strings.LastIndexByte(target, ':')+1:], "!/"), target))
	}
	return translate.Code(cmp.Or(title, objectName(name, target)))
}

var htmlTag = regexp.MustCompile(`</?[A-Za-z][^<>]*>`)

// rawText returns the words that a role such as raw-html puts on a web page. A badge's word becomes a tag: "[Fix]".
func rawText(output, text string) string {
	if !strings.HasPrefix(output, "html") {
		return ""
	}
	words := strings.TrimSpace(html.UnescapeString(htmlTag.ReplaceAllString(text, " ")))
	if phrase.Kind(phrase.Of(words)) != "" {
		words = "[" + words + "]"
	}
	return translate.Escape(words)
}

func besideTitle(title, name string) string {
	if title == "" || strings.EqualFold(strings.TrimPrefix(title, "@"), strings.TrimPrefix(name, "@")) {
		return name
	}
	return translate.Escape(title) + " (" + name + ")"
}

// objectName returns what Sphinx shows for a cross-reference: "run()" for the method "~app.App.run".
func objectName(role, target string) string {
	name, short := strings.CutPrefix(strings.TrimPrefix(target, "!"), "~")
	if short {
		name = name[strings.LastIndexByte(name, '.')+1:]
	} else if slices.Contains(objectRoles, role) {
		name = strings.TrimPrefix(name, ".")
	}
	if (role == "func" || role == "meth") && !strings.HasSuffix(name, ")") {
		name += "()"
	}
	return cmp.Or(name, target)
}

func (e extlink) to(target string) string { return strings.Replace(e.address, "%s", target, 1) }

func (e extlink) render(role, title, target string) string {
	target = strings.TrimPrefix(target, "!")
	shown, _, _ := strings.Cut(target, "#")
	switch role {
	case "ghsa":
		// An advisory is known by its id, so the link names it whatever the project's caption is.
		id := strings.TrimPrefix(target, "GHSA-")
		if !strings.Contains(e.address, "GHSA-%s") {
			return translate.Link(besideTitle(title, "GHSA-"+translate.Escape(id)), e.to("GHSA-"+id))
		}
		return translate.Link(besideTitle(title, "GHSA-"+translate.Escape(id)), e.to(id))
	case "pep":
		if e == usualExtlinks[role] {
			target = "pep-" + strings.Repeat("0", max(4-len(shown), 0)) + shown + "/" + target[len(shown):]
		}
	case "rfc":
	default:
		shown = target
	}
	return translate.Link(translate.Escape(cmp.Or(title, strings.Replace(e.caption, "%s", shown, 1))), e.to(target))
}

var foreignNumber = regexp.MustCompile(`^([\w.-]+/[\w.-]+)#(\d+)$`)

// numbers renders a role that names PRs or issues: "12", "12, 13" or "owner/name#12".
func (p *Project) numbers(role, title, targets string, link extlink) string {
	var rendered []string
	for target := range strings.SplitSeq(targets, ",") {
		rendered = append(rendered, p.number(role, title, strings.TrimLeft(strings.TrimSpace(target), "#"), link))
		title = ""
	}
	return strings.Join(rendered, ", ")
}

func (p *Project) number(role, title, target string, link extlink) string {
	repository := p.Context.Repository
	if parts := foreignNumber.FindStringSubmatch(target); parts != nil {
		return translate.Link(translate.Escape(cmp.Or(title, target)), "https://github.com/"+parts[1]+"/issues/"+parts[2])
	}
	// A project's links may lead to another tracker, or name a repository that nothing else does.
	page, onForge := changelog.ParseForgeLink(link.to(target))
	isOwn := link == extlink{} || onForge && repository.URL != "" && repository.IsNamesake(page.Repository)
	number := changelog.ParseNumber(target)
	switch {
	case number == 0 && link == extlink{}:
		return translate.Escape(cmp.Or(title, target))
	case number > 0 && onForge && !isOwn && repository.URL == "":
		return translate.Link(translate.Escape(cmp.Or(title, "#"+target)), link.to(target))
	case number == 0 || !isOwn:
		return link.render(role, title, target)
	}
	return ownNumber(repository, role, title, target)
}

// ownNumber renders a PR or an issue of the project's own repository.
func ownNumber(repository changelog.Repository, role, title, target string) string {
	switch {
	case repository.Forge.NumbersApart() && !strings.Contains(role, "issue"):
		return translate.Link(translate.Escape(cmp.Or(title, "!"+target)), repository.PR(changelog.ParseNumber(target)))
	case title != "" && title != "#"+target && repository.URL != "":
		return translate.Link(translate.Escape(title), repository.Issue(target))
	}
	return besideTitle(title, "#"+target)
}
