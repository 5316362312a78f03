package scan

import (
	"strings"
)

// maxWord is the length past which a word is data, and no name.
const maxWord = 200

// maxParts is how many parts of a dotted name may make a term.
const maxParts = 6

func inWord(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-' || c == '.' || c == '/'
}

// nextWord returns the first word from text[i] on, and its end.
func nextWord(text string, i int) (word string, end int) {
	for i < len(text) && !inWord(text[i]) {
		i++
	}
	for end = i; end < len(text) && inWord(text[end]); {
		end++
	}
	return text[i:end], end
}

// command is a line with those that continue it, up to a pipe or the like.
type command struct {
	words      words
	program    string
	flagged    bool // a flag has come
	aboutGates bool
}

// words reads the words of a line, after its key.
func (s *scanner) words(text string) {
	text = strings.ReplaceAll(text, "::", ".")
	for from := 0; ; {
		word, end := nextWord(text, from)
		if word == "" {
			return
		}
		gap, after := text[from:end-len(word)], text[end:]
		if from = end; strings.ContainsAny(gap, "|;&") || word == "--" {
			s.command = &command{aboutGates: s.command.aboutGates && gap == ""}
		}
		if word = strings.TrimRight(word, "."); word == "" || len(word) > maxWord {
			continue
		}
		s.follow(word, gap, after)
		if word[0] == '-' {
			name := strings.TrimLeft(word, "-")
			s.look("--" + name)
			s.gate(name, false)
		} else {
			s.name(word, strings.HasPrefix(after, "("), followedBySwitch(after))
		}
		s.command.aboutGates = s.command.aboutGates || namesGates(word)
	}
}

// follow adds a word to the current command, and uses it to work out which program the command runs: in "sudo
// broker --port 80", that is broker. gap and after are the text before and after the word.
func (s *scanner) follow(word, gap, after string) {
	c := s.command
	c.words.texts = append(c.words.texts, word)
	known := c.program != "" && c.program != Foreign
	if word[0] == '-' || strings.HasPrefix(after, "=") {
		// --agent-args and AGENT_ARGS hold another command's flags.
		if name, ok := cutArguments(word); ok && (!known || s.Programs[name] != "") {
			c.program = s.Programs[name]
		}
		c.flagged = c.flagged || word[0] == '-'
		return
	}
	switch program := s.programOfCommand(word); {
	case known || c.flagged && isFlagValue(word, gap):
	case program != "":
		c.program = program
	case !c.flagged && !strings.Contains(gap, "$") && !s.block.parent.item:
		c.program = Foreign
	}
}

// isFlagValue reports whether a word after a flag is its value or a path, and so names no program.
func isFlagValue(word, gap string) bool {
	return strings.Contains(gap, "=") || word[0] == '/' && !strings.Contains(word, "bin/")
}

// name looks up a word in the vocabulary, and each run of its dotted parts. A common word such as "port" counts
// only where it is a key, or is called as a function.
func (s *scanner) name(word string, marked, switched bool) {
	s.look(word)
	s.gate(word, switched)
	if marked {
		s.look(markedPrefix + word[strings.LastIndexByte(word, '.')+1:])
	}
	if len(word) > maxWord || !strings.ContainsAny(word, "./") {
		return
	}
	folders := strings.Split(word, "/")
	for i, folder := range folders {
		if i > 0 {
			s.look(folders[i-1] + "/" + folder)
		}
		parts := strings.Split(folder, ".")
		for from := range parts {
			for to := from + 1; to <= min(len(parts), from+maxParts); to++ {
				s.look(strings.Join(parts[from:to], "."))
			}
		}
	}
}

// gate looks up a word as a feature gate. Kinds and fields share names with gates, so the word must be in a list
// of gates, or start with a capital and be set to true or false.
func (s *scanner) gate(word string, switched bool) {
	if s.command.aboutGates || switched && 'A' <= word[0] && word[0] <= 'Z' {
		s.look(gatePrefix + strings.ToLower(word))
	}
}

func namesGates(word string) bool {
	word = strings.ToLower(word)
	return strings.Contains(word, "feature") || strings.Contains(word, "gates")
}

// followedBySwitch reports whether text starts like `=true` or `": false`.
func followedBySwitch(text string) bool {
	value := strings.TrimLeft(text, `"' :=`)
	return strings.ContainsAny(text[:len(text)-len(value)], ":=") && (strings.HasPrefix(value, "true") || strings.HasPrefix(value, "false"))
}
