package scan

import (
	"cmp"
	"strings"
)

// maxDepth bounds the walk from a use to the blocks around it.
const maxDepth = 64

// block is a line or a list's item, with all that is indented under it.
type block struct {
	parent        *block
	indent, depth int
	key           string // a list's item has that of its list
	item          bool
	program       string  // whose settings it holds
	object        *object // the last among its keys
	versionOf     *object // set if it is an "apiVersion" line
	isProse       bool    // it describes something to people, so the names in it are no uses
	isFolded      bool    // it is a command that goes on in the lines under it
	group, number string  // the parts of an API version, if its keys give them apart
}

// open starts the blocks of a line, and returns what follows its key.
func (s *scanner) open(indent int, content string) string {
	for strings.HasPrefix(content, "- ") {
		s.push(indent, true)
		s.block.key = s.block.parent.key
		rest := strings.TrimLeft(content[1:], " ")
		indent, content = indent+len(content)-len(rest), rest
	}
	s.push(indent, false)
	b, holder := s.block, s.block.parent
	key, value := cutKey(content)
	b.key, b.program = key, s.programOfKey(key)
	if b.isProse = b.isProse || isAny(key, "description", "summary") && !isAny(strings.Trim(value, " "), "", "{"); b.isProse {
		return value
	}
	s.command.aboutGates = namesGates(key) || namesGates(holder.key)
	word, _ := nextWord(value, 0)
	if _, isList := cutArguments(holder.key); isList {
		// Lists of arguments often leave out the dashes.
		if key == "" || key == "name" {
			s.look("--"+word, Word)
		} else {
			s.look("--"+key, Word)
		}
	}
	if key != "" {
		s.key(b, followedBySwitch(content[strings.Index(content, key)+len(key):]))
		s.values(key, Key, value)
	}
	b.isFolded = isAny(key, "command", "cmd", "shell", "run") && isAny(strings.Trim(value, " "), ">", ">-")
	if key == "kind" && strings.ContainsAny(value, "{$") {
		word = "" // a template decides
	}
	s.describe(b, word)
	return value
}

// key looks up a block's key, alone and after the keys above it: queue.batch.
func (s *scanner) key(b *block, switched bool) {
	form := Key
	if b.parent.key == "properties" {
		form = Word // a schema describes the key, and does not set it
	}
	s.name(b.key, form, switched)
	path := b.key
	for parts, above := 1, b.parent; parts < maxParts && above.key != ""; above = above.parent {
		if !above.item {
			parts, path = parts+1, above.key+"."+path
			s.look(path, form)
		}
	}
}

func (s *scanner) push(indent int, item bool) {
	// In YAML, a list's items may have the same indentation as its key.
	for s.block.indent > indent || s.block.indent == indent && (s.block.item || !item) || s.block.depth == maxDepth {
		s.block = s.block.parent
	}
	s.block = &block{parent: s.block, indent: indent, depth: s.block.depth + 1, item: item, isProse: s.block.isProse}
}

// describe records what a line such as "kind: Job" or "image: broker" says about the enclosing block: its kind, or
// the program that it configures. word is the first word of the line's value.
func (s *scanner) describe(b *block, word string) {
	holder, key := b.parent, b.key
	if key == "" && holder.key == "command" {
		for holder.key == "command" {
			holder = holder.parent
		}
		key = "command"
	}
	program := s.programOfCommand(word)
	switch key {
	case "kind":
		holder.addKind(word)
		return
	case "group", "version":
		s.addPart(b, word)
		return
	case "apiVersion":
		b.versionOf = holder.addVersion()
		group, _, _ := strings.Cut(word, ".")
		program = s.Programs[group]
	case "image", "command":
		if word != "" && word[0] != '-' {
			program = cmp.Or(program, Foreign)
		}
	case "name":
	default:
		return
	}
	if program != "" && (holder.program == "" || holder.program == Foreign) {
		holder.program = program
	}
}

// cutKey splits `key: value`, `"key": value` or `key = value`. With no key, all is the value.
func cutKey(content string) (key, value string) {
	key, end := nextWord(content, 0)
	start := end - len(key)
	if key == "" || key[0] == '-' || strings.Trim(content[:start], `"'`) != "" {
		return "", content
	}
	rest := strings.TrimLeft(content[end:], `"' `)
	if strings.HasPrefix(rest, "=") || strings.HasPrefix(rest, ":") && (len(rest) == 1 || rest[1] == ' ' || start > 0) {
		return key, rest[1:]
	}
	return "", content
}

// programOfKey returns the program in a key such as apiServer or AGENT_EXTRA_ARGS.
func (v *Vocabulary) programOfKey(key string) string {
	name, _ := cutArguments(key)
	return v.Programs[name]
}

// programOfCommand returns the program that a command or an image is. Only its full name counts.
func (v *Vocabulary) programOfCommand(word string) string {
	if name := strings.TrimSuffix(word[strings.LastIndexByte(word, '/')+1:], ".exe"); v.Programs[name] == name {
		return name
	}
	return ""
}

var withoutJoints = strings.NewReplacer("-", "", "_", "")

// cutArguments returns a key's letters in lower case, without an ending such as "ExtraArgs", and reports whether
// it had one.
func cutArguments(key string) (string, bool) {
	name := withoutJoints.Replace(strings.ToLower(key))
	for _, ending := range [...]string{"args", "arg", "arguments", "flags", "opts"} {
		if rest, ok := strings.CutSuffix(name, ending); ok {
			return strings.TrimSuffix(rest, "extra"), true
		}
	}
	return name, false
}
