package asciidoc

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/format/translate"
)

var (
	selectingOption = regexp.MustCompile(`\b(tags?|lines)=(?:"([^"]*)"|'([^']*)'|([^,]*))`)
	tagMark         = regexp.MustCompile(`\b(tag|end)::([\w-]+)\[\]`)
)

// include returns the part of a file that the options of an include select.
func (t translator) include(l line, target, options string) []line {
	option := selectingOption.FindStringSubmatch(t.substitute(l.With(options)))
	included := t.Include(l, t.Beside(l, t.substitute(l.With(target))), func(lines []line) []line {
		switch {
		case option == nil:
		case option[1] == "lines":
			lines = translate.Select(lines, strings.Join(option[2:], ""), "..")
		default:
			lines = tagged(lines, strings.Split(strings.ReplaceAll(strings.Join(option[2:], ""), ",", ";"), ";"))
		}
		return t.preprocess(lines)
	})
	return append(included, l.With(""))
}

// tagged returns the lines that a list of tags selects. In the list, "!name" leaves
// a region out, "*" stands for every region, and "**" for every line.
func tagged(lines []line, tags []string) []line {
	has := func(tag string) bool { return slices.Contains(tags, tag) }
	onlyLeavesOut := !slices.ContainsFunc(tags, func(tag string) bool { return !strings.HasPrefix(tag, "!") })
	shown := []bool{has("**") || onlyLeavesOut && !has("!**")} // outside any region, and then in each that is open
	var kept []line
	for _, l := range lines {
		around := shown[len(shown)-1]
		switch mark := tagMark.FindStringSubmatch(l.Text); {
		case mark == nil && around:
			kept = append(kept, l)
		case mark == nil:
		case mark[1] == "end":
			shown = shown[:max(len(shown)-1, 1)]
		default:
			shown = append(shown, showsRegion(tags, mark[2], around, len(shown) == 1))
		}
	}
	return kept
}

func showsRegion(tags []string, name string, around, isOutermost bool) bool {
	switch {
	case slices.Contains(tags, "!"+name):
		return false
	case slices.Contains(tags, name):
		return true
	case slices.Contains(tags, "!*"):
		return false
	}
	return around || isOutermost && slices.Contains(tags, "*")
}
