// Package scan finds terms in users' own files: YAML, JSON, unit files, shell,
// Terraform, PromQL and source code. It reads them all as lines of words with
// indentation, so a template or a fragment does as well as a valid file.
//
// These files hold secrets. Nothing of a line leaves this package but its
// number, and the key of the vocabulary that it matched.
//
// assets/js/audit/scan.js does the same in the browser, and the tests compare
// the two on testdata/uses.txt and on generated files.
package scan

import (
	"strings"
)

// Vocabulary is what to look for.
type Vocabulary struct {
	Keys     map[string]bool   // from [Keys]
	Programs map[string]string // by each spelling in lower case
}

// Foreign is the program of a use in a command or a container that is none of the product's.
const Foreign = "?"

// Use is a place where a file has a key of the vocabulary.
type Use struct {
	Line    int
	Key     string
	Program string // "" if nothing says whose it is

	near    *words
	command *command
	block   *block
}

// IsWithin reports whether a word from [Stem] goes with the use: it is the kind
// of an API, a word of a flag's command, or else anywhere in the file.
func (u *Use) IsWithin(stem string) bool { return u.near.has(stem) }

// scanner reads one file.
type scanner struct {
	*Vocabulary
	uses    []Use
	line    int
	block   *block
	command *command
	found   map[string]*command // the keys of this line, each with the last command that had it
}

// Text returns the uses in a file's text, in order.
func (v *Vocabulary) Text(name, text string) []Use {
	s := scanner{Vocabulary: v, block: &block{indent: -1}, found: map[string]*command{}}
	continued := false
	for line := range strings.Lines(text) {
		s.line++
		line = strings.TrimRight(withoutComment(line), " \t\r\n")
		content := strings.TrimLeft(line, " \t")
		switch {
		case content == "":
			continue
		case line == "---":
			s.block, continued = &block{indent: -1}, false
			continue
		}
		clear(s.found)
		if !continued {
			s.command = &command{}
			content = s.open(len(line)-len(content), content)
		}
		s.words(content)
		continued = strings.HasSuffix(content, `\`)
	}

	file, named := &words{texts: []string{text}}, v.programOfFile(name)
	for i := range s.uses {
		u := &s.uses[i]
		u.Program, u.near = u.owner(named), u.surroundings(file)
	}
	return s.uses
}

// withoutComment cuts a line at a # or // that starts it or follows a space.
func withoutComment(line string) string {
	for i := range len(line) {
		if (line[i] == '#' || strings.HasPrefix(line[i:], "//")) && (i == 0 || line[i-1] == ' ' || line[i-1] == '\t') {
			return line[:i]
		}
	}
	return line
}

// look keeps a use of key, if the vocabulary has it.
func (s *scanner) look(key string) {
	if s.Keys[key] && s.found[key] != s.command {
		s.found[key] = s.command
		s.uses = append(s.uses, Use{Line: s.line, Key: key, Program: s.command.program, command: s.command, block: s.block})
	}
}

// owner returns the program of a use: its command's, that of the nearest block
// that names one, or the one that the file is named after.
func (u *Use) owner(ofFile string) string {
	if u.Program != "" && u.Program != Foreign {
		return u.Program
	}
	for b := u.block; b != nil; b = b.parent {
		if b.program != "" {
			return b.program
		}
	}
	if u.Program != "" {
		return u.Program
	}
	return ofFile
}

func (u *Use) surroundings(file *words) *words {
	switch {
	case u.block.key == "apiVersion" && u.block.parent.kind != "":
		return &words{texts: []string{u.block.parent.kind}}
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
