package scan

import (
	"regexp"
	"strings"
	"unicode/utf8"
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

// namespaceMark is the backslash of a PHP name such as Tide\Buoy. A string may have it twice.
var namespaceMark = regexp.MustCompile(`(\w)\\{1,2}([A-Z])`)

// withDots joins the parts of every qualified name with dots, as [Keys] does.
func withDots(text string) string {
	if strings.Contains(text, `\`) {
		text = namespaceMark.ReplaceAllString(text, "$1.$2")
	}
	return strings.ReplaceAll(text, "::", ".")
}

// words reads the words of a line, after its key.
func (s *scanner) words(text string) {
	text = withDots(text)
	for from := 0; ; {
		word, end := nextWord(text, from)
		if word == "" {
			return
		}
		gap, after := text[from:end-len(word)], text[end:]
		if from = end; strings.ContainsAny(gap, "|;&") || word == "--" {
			s.command = &command{aboutGates: s.command.aboutGates && gap == ""}
		}
		if strings.HasSuffix(word, "_") && strings.HasPrefix(after, "(") {
			// The pattern tide_(a|b) holds only the ends of names.
			_, rest, _ := strings.Cut(after, ")")
			from = len(text) - len(rest)
		}
		if word = strings.TrimRight(word, "."); word == "" || len(word) > maxWord || isPartOfRule(word, gap, after) {
			continue
		}
		s.follow(word, gap, after)
		s.word(word, after)
	}
}

// isPartOfRule reports whether a word is inside the name of a recording rule, such as job:tide_waits_total:rate5m.
func isPartOfRule(word, gap, after string) bool {
	return gap == ":" && len(after) > 1 && after[0] == ':' && inWord(after[1]) && strings.Contains(word, "_")
}

// word looks up a flag or a name. after is the text that follows it.
func (s *scanner) word(word, after string) {
	switch {
	case word[0] == '-':
		name := strings.TrimLeft(word, "-")
		s.look("--"+name, Word)
		s.values("--"+name, Word, after)
		s.gate(name, false)
	case strings.HasPrefix(after, "("):
		s.name(word, Call, false)
	default:
		s.name(word, Word, followedBySwitch(after))
	}
	isTag := len(after) > 1 && after[0] == ':' && inWord(after[1]) // [Feature:FastStart] sets no gate
	s.command.aboutGates = s.command.aboutGates || namesGates(word) && !isTag
	if s.command.aboutGates {
		s.sinceGates = 0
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
		c.program, s.program = program, program
	case !c.flagged && !strings.Contains(gap, "$") && !s.block.parent.item:
		c.program = Foreign
	}
}

// isFlagValue reports whether a word after a flag is its value or a path, and so names no program.
func isFlagValue(word, gap string) bool {
	return strings.Contains(gap, "=") || word[0] == '/' && !strings.Contains(word, "bin/")
}

// values looks up a flag or key with each value in the list that text starts with: `=a,b`, or ` "a"`.
func (s *scanner) values(key string, form Form, text string) {
	list := strings.TrimLeft(text[:min(len(text), maxWord)], `= "',[`)
	if end := strings.IndexFunc(list, func(r rune) bool { return r != ',' && (r >= utf8.RuneSelf || !inWord(byte(r))) }); end >= 0 {
		list = list[:end]
	}
	for value := range strings.SplitSeq(list, ",") {
		s.look(key+Value(value), form)
	}
}

// name looks up a word in the vocabulary, and the names inside a path or a dotted chain. A common word such as
// "port" counts only where it is a key, or is called as a function.
func (s *scanner) name(word string, form Form, switched bool) {
	s.look(word, form)
	s.gate(word, switched)
	if form != Word && !strings.Contains(word, "/") {
		s.look(markedPrefix+word[strings.LastIndexByte(word, '.')+1:], form)
	}
	if len(word) > maxWord || !strings.ContainsAny(word, "./") {
		return
	}
	folders := strings.Split(word, "/")
	for i, folder := range folders[1:] {
		// What stands before a slash is a host, or a label's prefix, and counts only whole.
		s.look(folders[i], form)
		s.look(folders[i]+"/"+folder, form)
	}
	parts := strings.Split(folders[len(folders)-1], ".")
	for from := range parts {
		for to := from + 1; to <= min(len(parts), from+maxParts); to++ {
			s.look(strings.Join(parts[from:to], "."), form)
		}
	}
}

// gate looks up a word as a feature gate. Kinds and fields share names with gates, so the word must be in a list
// of gates, or start with a capital and be set to true or false.
func (s *scanner) gate(word string, switched bool) {
	isSwitch := switched && isCapital(word[0])
	if s.command.aboutGates || isSwitch && s.sinceGates <= gateReach {
		s.sinceGates = 0
	}
	if s.command.aboutGates || isSwitch {
		s.look(gatePrefix+strings.ToLower(word), Word)
	}
}

// gateReach is how many lines a list of gates may start after the word that says what it is.
const gateReach = 2

// isStray reports whether the current line is under a key, or is the value of one, and far from any list of gates.
// Other tools have switches such as "syncOptions: [FastStart=true]".
func (s *scanner) isStray() bool {
	b := s.block
	return s.sinceGates > gateReach && (b.parent.key != "" || b.key != "" && !isCapital(b.key[0]))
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
