package plain

import (
	"regexp"
	"strings"

	"changesite/internal/format/translate"
)

const (
	mailbox = `(?:mailto:)?[\pL\d][\pL\d_.+%=-]*`
	domain  = `(?:[\pL\d-]+\.)+\pL{2,}`
)

var (
	// enclosedAddress takes in a word before it that shows that no name is given.
	// It also matches the ways in which people spell an address out: <ann at example dot org>.
	enclosedAddress = regexp.MustCompile(`(?i)(\b(?:to|by|from|at|thanks|cc):?)? *(?:` +
		`<(` + mailbox + `)(?:@| at | ?[(\[]at[)\]] ?)[\pL\d-]+(?:(?:\.| dot )[\pL\d-]+)+>|\((` + mailbox + `)@` + domain + `\))`)
	// bareAddress takes in the start of a URL, so that one with a user name can be told apart.
	bareAddress = regexp.MustCompile(`(?:\w+://\S*?)?` + mailbox + `@` + domain + `(?::[\w~/])?`)
	// creditedAddress matches an address after a word of credit, and one in brackets after a name or a line break.
	creditedAddress = regexp.MustCompile(`(?:(?i:\b(?:by|from|thanks(?: to)?):?) +(?:(?:[\pL\d._-]+ +){0,3}[<(])?|` +
		`(?:^|\p{Lu}[\pL.'"-]* *)[<(])` + mailbox + `@` + domain + `(?::[\w~/]|[>)])?`)
	// notAddress matches a URL, a remote such as git@host.org:path, an SSH algorithm
	// such as aes128-gcm@openssh.com, and files such as getty@tty1.service and icon@2x.png.
	notAddress = regexp.MustCompile(`://|:[\w~/]$|-\w+@(?:openssh\.com|libssh\.org)$|` +
		`\.(?:service|socket|timer|target|mount|path|slice|conf|png|svg|jpg|gif|po|gmo|patch)$`)
	// signature matches the line that signs an entry in a GNU or Debian log, or in one that git log wrote.
	signature = regexp.MustCompile(`(?m)^(?:\d{4}-\d\d-\d\d |[A-Z][a-z]{2} [A-Z][a-z]{2} +\d| -- |Author: ).*<\S+@\S+>`)
)

// WithoutAddresses returns lines without the e-mail addresses in them. Logs name
// people that way by custom, and a website would hand the addresses to spammers.
// An address after a name is dropped, and one that stands for a name becomes "ann@…".
func WithoutAddresses(lines []translate.Line) []translate.Line {
	return rewrite(lines, withoutAnyAddress)
}

func withoutAnyAddress(text string) string {
	return bareAddress.ReplaceAllStringFunc(enclosedAddress.ReplaceAllStringFunc(text, withoutEnclosed), withoutDomain)
}

// withoutCreditedAddresses removes only the addresses that name people. A NEWS
// file may also tell its readers where to report bugs, and they need that address.
func withoutCreditedAddresses(text string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	return creditedAddress.ReplaceAllStringFunc(text, withoutAnyAddress)
}

// rewrite edits the text of each line, and drops a line of which nothing is left.
func rewrite(lines []translate.Line, edit func(string) string) []translate.Line {
	kept := make([]translate.Line, 0, len(lines))
	for _, l := range lines {
		if text := strings.TrimSpace(edit(l.Bare())); text == l.Bare() {
			kept = append(kept, l)
		} else if text != "" {
			kept = append(kept, l.With(l.Text[:l.Indent()]+text))
		}
	}
	return kept
}

func withoutEnclosed(found string) string {
	switch parts := enclosedAddress.FindStringSubmatch(found); {
	case notAddress.MatchString(strings.TrimRight(found, ">)")):
		return found
	case parts[1] != "":
		return parts[1] + " " + withoutDomain(parts[2]+parts[3])
	}
	return ""
}

func withoutDomain(address string) string {
	if notAddress.MatchString(address) {
		return address
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(address, "mailto:"), "@")
	return name + "@…"
}
