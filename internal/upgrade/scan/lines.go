package scan

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// scanner reads a file as lines of words.
type scanner struct {
	*Vocabulary
	uses      []Use
	line      int
	kinds     map[string][]string // see inlineKinds
	block     *block
	command   *command
	found     map[string]*command // the keys of this line, each with the last command that had it
	functions map[string]bool     // see shellFunctions
	program   string              // the last of the product's that was named
	inComment bool                // between /* and */
	continued bool                // the last line ended in a backslash
	// sinceGates counts the lines with content since the last one that was about feature gates.
	sinceGates int
}

// readLines returns the uses in a text. ofFile is the program that the file is named after,
// and inStrings says that the text is the strings of source code.
func (v *Vocabulary) readLines(text string, file *words, ofFile string, functions map[string]bool, inStrings bool) []Use {
	s := scanner{Vocabulary: v, block: &block{indent: -1}, found: map[string]*command{}, sinceGates: gateReach, functions: functions}
	for line := range strings.Lines(text) {
		s.line++
		s.read(strings.TrimRight(withoutComment(s.outsideComment(line)), " \t\r\n"))
	}

	var unsent map[place]bool
	if slices.ContainsFunc(s.uses, func(u Use) bool { return strings.Contains(u.Key, "/v") }) {
		unsent = fallbacks(text)
	}
	for i := range s.uses {
		u := &s.uses[i]
		u.Program, u.near = u.owner(ofFile), u.surroundings(file)
		u.InDoubt, u.HasKind = unsent[place{u.Line, u.Key}] || u.mayBeAnothersGate(), u.near != file
		if inStrings {
			// Code that names none of the product's programs has its flags for some other purpose.
			u.Form, u.Program = Quoted, cmp.Or(u.Program, s.program, Foreign)
		}
	}
	return s.uses
}

// read looks for uses in a line that has no comment.
func (s *scanner) read(line string) {
	content := strings.TrimLeft(line, " \t")
	indent := len(line) - len(content)
	switch {
	case content == "":
		return
	case line == "---":
		s.block, s.continued = &block{indent: -1}, false
		return
	}
	clear(s.found)
	s.sinceGates++
	s.kinds = inlineKinds(line)
	defined := ""
	if len(s.functions) > 0 {
		defined, content = definedIn(content), s.withoutFunctions(content)
	}
	switch {
	case s.continued, s.block.isFolded && indent > s.block.indent:
	case isDirective(content):
		s.command = &command{}
		s.push(math.MaxInt32, false) // the next line closes it, and it closes nothing
	default:
		s.command = &command{}
		content = s.open(indent, content)
	}
	if !s.block.isProse {
		if s.functions[defined] {
			s.look(defined, Defined)
		}
		s.words(content)
		s.splitVersions(line)
	}
	s.continued = strings.HasSuffix(content, `\`)
}

// mayBeAnothersGate reports whether a gate is in the container of another program, which may have its own of that name, or is
// a stray switch that nothing ties to the product. A foreign command does not count, as installers pass gates on to the product.
func (u *Use) mayBeAnothersGate() bool {
	if !strings.HasPrefix(u.Key, gatePrefix) || u.Program != "" && u.Program != Foreign {
		return false
	}
	return u.isStray || u.block.owner() == Foreign
}

// outsideComment drops what a line has of a /* comment */ that starts a line, or a template's. A path such as /*.log starts none.
func (s *scanner) outsideComment(line string) string {
	content := strings.Trim(line, " \t\n")
	first, _, _ := strings.Cut(content, " ")
	if s.inComment || first == "/*" || first == "/**" || strings.HasPrefix(content, "{{/*") || strings.HasPrefix(content, "{{- /*") {
		_, rest, ends := strings.Cut(line, "*/")
		s.inComment, line = !ends, rest
	}
	return line
}

// withoutComment cuts a line at a # or // that starts it or follows a space, outside quotes.
func withoutComment(line string) string {
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case (c == '"' || c == '\'') && (i == 0 || !inWord(line[i-1]) && line[i-1] != '\\'):
			i += quotedLength(line[i:])
		case (c == '#' || strings.HasPrefix(line[i:], "//")) && (i == 0 || isAny(line[i-1:i], " ", "\t")):
			return line[:i]
		}
	}
	return line
}

// quotedLength returns the offset of the quote that closes the one that text starts with, or 0.
func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == text[0] && text[i-1] != '\\' {
			return i
		}
	}
	return 0
}

// look keeps a use of key, if the vocabulary has it.
func (s *scanner) look(key string, form Form) {
	if s.Keys[key] && s.found[key] != s.command {
		s.found[key] = s.command
		use := Use{Line: s.line, Key: key, Program: s.command.program, Form: form, command: s.command, block: s.block}
		use.kinds, use.isStray = s.kinds[key], s.isStray()
		s.uses = append(s.uses, use)
	}
}

// owner returns the program of a use: its command's, that of the nearest block
// that names one, or the one that the file is named after.
func (u *Use) owner(ofFile string) string {
	if u.Program != "" && u.Program != Foreign {
		return u.Program
	}
	return cmp.Or(u.block.owner(), u.Program, ofFile)
}

// owner returns the program of the nearest block that names one, or "".
func (b *block) owner() string {
	for ; b != nil; b = b.parent {
		if b.program != "" {
			return b.program
		}
	}
	return ""
}

func (u *Use) surroundings(file *words) *words {
	switch {
	case u.kinds != nil:
		return &words{texts: u.kinds}
	case u.block.versionOf != nil && u.block.versionOf.kind != "":
		return &words{texts: []string{u.block.versionOf.kind}}
	case strings.HasPrefix(u.Key, "--") && u.command.program != "" && u.block.parent.key != "command":
		return &u.command.words
	}
	return file
}

// programOfFile returns the program that a file or its folder is named after.
func (v *Vocabulary) programOfFile(name string) string {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '/' || r == '\\' })
	for i := len(parts) - 1; i >= max(0, len(parts)-2); i-- {
		base, _, _ := strings.Cut(parts[i], ".")
		if base != "" && v.Programs[base] == base {
			return base
		}
	}
	return ""
}
