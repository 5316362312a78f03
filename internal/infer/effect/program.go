package effect

import (
	"maps"
	"slices"
	"strings"

	"changesite/internal/collect"
	"changesite/internal/text/english"
)

// Programs has the programs that a product's notes name, by each spelling
// of their names in lower case. A name such as tide-api-server is also spelled
// without its dashes, and without its first parts.
type Programs map[string]string

// shellWords run another program, or are common tools that are not the product's own.
var shellWords = strings.Fields("sudo exec env sh bash go git make curl docker npm npx yarn pnpm pip python")

// findPrograms learns the programs from how notes use flags. A program starts a
// command, as in `tool run --fast`. Or it labels a note about a flag, as in
// "tide-agent: removed --fast". So does a component, so a label must also be
// written in lower case, and have a dash unless no note shows any command.
// It also returns the first two words of each command.
func findPrograms(texts []string) (Programs, [][2]string) {
	u := usage{commands: map[string]bool{}, labels: map[string]bool{}, inCode: map[string]bool{}, subcommands: map[string]bool{}}
	for _, text := range texts {
		if !strings.Contains(text, "--") {
			continue
		}
		for _, code := range english.CodeSpans(text) {
			u.addCode(code)
		}
		if label, _, ok := strings.Cut(text, ": "); ok {
			u.labels[strings.Trim(label, "`")] = true
		}
	}
	return spellPrograms(u.programs()), collect.Distinct(u.pairs)
}

// usage is where words stand in the notes that have a flag.
type usage struct {
	commands    map[string]bool // before a flag, in code
	inCode      map[string]bool // first in any code
	subcommands map[string]bool
	labels      map[string]bool
	pairs       [][2]string
}

func (u *usage) addCode(code string) {
	command, _, hasFlag := strings.Cut(code, " --")
	words := strings.Fields(command)
	if len(words) == 0 || !isProgramName(words[0]) {
		return
	}
	u.inCode[words[0]] = true
	if hasFlag {
		u.commands[words[0]] = true
	}
	if len(words) > 1 && isProgramName(words[1]) {
		u.pairs = append(u.pairs, [2]string(words))
	}
	for _, word := range words[1:] {
		if !strings.Contains(word, "-") && word != words[0] && len(words) < 4 {
			u.subcommands[word] = true
		}
	}
}

func (u *usage) programs() []string {
	for label := range u.labels {
		delete(u.subcommands, strings.ToLower(label))
	}
	maps.DeleteFunc(u.commands, func(name string, _ bool) bool { return u.subcommands[name] })
	showsCommands := len(u.commands) > 0
	for label := range u.labels {
		name := strings.ToLower(label)
		isLowerCase := name == label || u.inCode[name]
		if isProgramName(name) && isLowerCase && (!showsCommands || strings.Contains(name, "-")) {
			u.commands[name] = true
		}
	}
	return slices.Sorted(maps.Keys(u.commands))
}

func isProgramName(name string) bool {
	n := countCharacters(name)
	return n.lower > 2 && english.IsLetter(name[0]) && n.upper+n.other+n.colons+n.slashes+n.dots == 0 &&
		baseLexicon()[name] == nil && !slices.Contains(shellWords, name)
}

func spellPrograms(names []string) Programs {
	programs := Programs{}
	// Longer names go first, so that "scheduler" is taken as short for "tide-scheduler".
	slices.SortStableFunc(names, func(a, b string) int { return len(b) - len(a) })
	for _, name := range names {
		if programs[name] != "" {
			continue
		}
		for short, more := name, true; more; _, short, more = strings.Cut(short, "-") {
			meant := name
			if programs[short] != "" {
				meant = short // it is short for several
			}
			if baseLexicon()[short] == nil && (short == name || len(short) >= minShortName) {
				programs[short], programs[strings.ReplaceAll(short, "-", "")] = meant, meant
			}
		}
	}
	return programs
}

// minShortName keeps everyday words such as "proxy" and "manager" from standing for a program.
const minShortName = 8

// SameProgram reports whether two names can mean one program.
func SameProgram(a, b string) bool {
	return a == b || strings.HasSuffix(a, "-"+b) || strings.HasSuffix(b, "-"+a)
}
