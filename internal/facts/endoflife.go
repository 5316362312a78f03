package facts

import (
	"net/url"
	"path"
	"strings"
	"time"
	"unicode"

	"go.yaml.in/yaml/v4"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/diag"
)

// endOfLifeFormat is a product file of endoflife.date, as that project's CONTRIBUTING.md describes it.
var endOfLifeFormat = format{
	recognises: func(has func(string) bool) bool { return has("releases") && (has("permalink") || has("title")) },
	read:       readEndOfLife,
}

const endOfLifeSite = "endoflife.date"

type endOfLifeProduct struct {
	Permalink string    `yaml:"permalink"`
	Releases  yaml.Node `yaml:"releases"`
}

// endOfLifeCycle keeps nodes, for their lines, and since YAML would read an unquoted 1.10 as 1.1.
type endOfLifeCycle struct {
	Name     yaml.Node `yaml:"releaseCycle"`
	Released yaml.Node `yaml:"releaseDate"`
	End      yaml.Node `yaml:"eol"`
}

type endOfLifeReader struct {
	File
	name     string         // the product's, as in its page's address
	lines    map[string]int // of the cycles so far, by name
	set      Set
	problems diag.List
}

func readEndOfLife(f File) (Set, diag.List) {
	var product endOfLifeProduct
	if err := f.decodeYAML(&product); err != nil {
		return Set{}, diag.ListOf(err)
	}
	r := endOfLifeReader{File: f, name: strings.Trim(path.Clean("/"+product.Permalink), "/"), lines: map[string]int{}}
	if product.Releases.Kind != yaml.SequenceNode {
		r.fail(&product.Releases, "Start each cycle with `- releaseCycle:`.", "releases must be a list")
		return Set{}, r.problems
	}
	for _, item := range product.Releases.Content {
		var cycle endOfLifeCycle
		if err := item.Decode(&cycle); err != nil || cycle.Name.Value == "" {
			r.fail(item, "Write it as `- releaseCycle: \"1.2\"`, with `eol` on the next line.", "this release has no releaseCycle")
			continue
		}
		r.readCycle(cycle)
	}
	return r.set, r.problems
}

func (r *endOfLifeReader) fail(node *yaml.Node, hint, format string, args ...any) {
	r.problems = append(r.problems, diag.Errorf(r.at(node.Line), format, args...).WithHint("%s", hint))
}

func (r *endOfLifeReader) readCycle(c endOfLifeCycle) {
	const endHint = "Write a day such as 2027-06-30. If the day is unknown, write true if support is over, and false if it is not."
	name := c.Name.Value
	if line := r.lines[name]; line > 0 {
		r.fail(&c.Name, "Keep one of the two.", "the cycle %s is already on line %d", name, line)
	}
	r.lines[name] = c.Name.Line
	support := Support{Fact: Fact{Package: changelog.Package{Name: r.name}, Origin: r.originOf(c.End.Line)}}
	switch {
	case c.End.IsZero():
		r.fail(&c.Name, endHint, "the cycle %s has no eol", name)
	case c.End.ShortTag() == "!!bool":
		support.Ended = strings.EqualFold(valueOf(&c.End), "true")
	default:
		support.Until = r.day(&c.End, "eol", endHint)
	}
	if !c.Released.IsZero() {
		support.Released = r.day(&c.Released, "releaseDate", "Write a day such as 2025-04-16.")
	}
	var isVersion bool
	if support.Cycle, isVersion = version.ParseCycle(name); isVersion {
		r.set.Support = append(r.set.Support, support)
	} else if r.Named && unicode.IsDigit(rune(name[0])) { // others are code names or devices
		r.problems = append(r.problems, diag.Noticef(r.at(c.Name.Line), "skipped the cycle %s, which is not a plain version", name).
			WithHint("If it is a series of this product, give its date under `support` in the config."))
	}
}

func (r *endOfLifeReader) day(node *yaml.Node, key, hint string) time.Time {
	day, err := time.Parse(time.DateOnly, valueOf(node))
	if err != nil {
		r.fail(node, hint, "%s: %q is not a date", key, valueOf(node))
	}
	return day
}

func valueOf(node *yaml.Node) string {
	if node.Kind == yaml.AliasNode {
		return node.Alias.Value
	}
	return node.Value
}

// originOf leads to the product's page where no repository tracks the file.
func (r *endOfLifeReader) originOf(line int) Origin {
	origin := r.origin(line)
	if origin.URL == "" && r.name != "" {
		page := url.URL{Scheme: "https", Host: endOfLifeSite, Path: r.name}
		origin.URL, origin.Publisher = page.String(), endOfLifeSite
	}
	return origin
}
