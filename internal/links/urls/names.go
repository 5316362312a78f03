package urls

import (
	"regexp"
	"strings"
	"unicode"
)

var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)

func safeRune(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsNumber(r) || strings.ContainsRune("._~+@-", r) {
		return r
	}
	return '_'
}

// Segment makes a name safe as a file or folder on every system. Nearly all are already.
func Segment(name string) string {
	name = strings.Map(safeRune, name)
	if rest, hidden := strings.CutPrefix(name, "."); hidden {
		name = "_" + rest
	}
	if rest, dotted := strings.CutSuffix(name, "."); dotted { // Windows would drop the dot
		name = rest + "_"
	}
	stem, _, _ := strings.Cut(name, ".")
	isDevice := len(stem) <= len("com1") && windowsDevice.MatchString(stem)
	if isDevice || strings.EqualFold(name, "index.html") || strings.EqualFold(name, Feed("")) {
		return "_" + name
	}
	return name
}

// nested returns safe folders for a path from the input, such as a module's.
func nested(path string) string {
	var folders strings.Builder
	for part := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' }) {
		folders.WriteString(Segment(part) + "/")
	}
	return folders.String()
}

// casing remembers how each folder was first spelled. Names that differ only in
// case share that spelling, as macOS and Windows would make them share a folder.
type casing map[string]string

func casingOf(published []string) casing {
	c := casing{}
	for _, url := range published {
		if strings.ToLower(url) != url {
			c.claim(url)
		}
	}
	return c
}

func (c casing) claim(url string) string {
	claimed := ""
	for part := range strings.SplitAfterSeq(url, "/") {
		key := strings.ToLower(claimed + part)
		if c[key] == "" {
			c[key] = claimed + part
		}
		claimed = c[key]
	}
	return claimed
}
