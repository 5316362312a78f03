package scan

import (
	"regexp"
	"strings"
)

var (
	// mayHoldShell matches the names of scripts, of files with no extension, and of those that embed scripts. Elsewhere
	// `name() {` may be a method that the product calls.
	mayHoldShell = regexp.MustCompile(`(?:^|[/\\])\.?[^./\\]*$|\.(?:sh|bash|zsh|ksh|bats|mk|ya?ml|tpl|tmpl)$`)
	// definition matches the start of a shell function: `name() {` or `function name {`.
	definition = regexp.MustCompile(`^(?:function +([\w-]+)(?: *\(\))?|([\w-]+) *\(\)) *(?:[{(]|$)`)
	// commandName matches a word in the place of a command, and the character after it.
	commandName = regexp.MustCompile("(?:^|[|;&`!]|\\$\\(|\\{ ) *(?:(?:function|if|elif|then|else|while|until|do) +)?([\\w-]+)([^ ;()`]?)")
)

// definedIn returns the name of the shell function that a line starts, or "".
func definedIn(content string) string {
	if !strings.Contains(content, "()") && !strings.HasPrefix(content, "function ") {
		return ""
	}
	if parts := definition.FindStringSubmatch(content); parts != nil {
		return parts[1] + parts[2]
	}
	return ""
}

// shellFunctions returns those that a file defines. A bare `name()` may be a call, so it needs a brace on the next line.
func shellFunctions(name, text string) map[string]bool {
	if !mayHoldShell.MatchString(name) {
		return nil
	}
	names, waiting := map[string]bool{}, ""
	for line := range strings.Lines(text) {
		content := strings.Trim(line, " \t\r\n")
		if waiting != "" && strings.HasPrefix(content, "{") {
			names[waiting] = true
		}
		if waiting = definedIn(content); waiting != "" && !strings.HasSuffix(content, waiting+"()") {
			names[waiting], waiting = true, ""
		}
	}
	return names
}

// withoutFunctions puts a neutral word where a line defines or runs one of the script's own functions.
// The same name stays in other places, as in the query `sum by (name)`.
func (s *scanner) withoutFunctions(content string) string {
	var kept strings.Builder
	from := 0
	for _, at := range commandName.FindAllStringSubmatchIndex(content, -1) {
		if start, end := at[2], at[3]; at[5] == end && s.functions[content[start:end]] {
			kept.WriteString(content[from:start] + "f")
			from = end
		}
	}
	return kept.String() + content[from:]
}
