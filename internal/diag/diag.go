// Package diag describes problems as values, so that a stage can report all
// that it finds and leave the printing to the command.
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Severity says what a problem does to a build.
type Severity int

const (
	// Error stops the build.
	Error Severity = iota
	// Warning stops the build only under --strict.
	Warning
	// Notice never stops it.
	Notice
)

// Position is a place in the input. Line counts from 1; 0 means the whole file.
type Position struct {
	File string
	Line int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Problem is one thing that is wrong, with what to do about it.
type Problem struct { //nolint:errname // most problems are warnings, not errors
	Position
	Severity Severity
	Message  string
	Hint     string
}

// Errorf returns a problem that stops the build.
func Errorf(at Position, format string, args ...any) Problem {
	return Problem{Position: at, Severity: Error, Message: fmt.Sprintf(format, args...)}
}

// Warningf returns a problem that stops the build only under --strict.
func Warningf(at Position, format string, args ...any) Problem {
	return Problem{Position: at, Severity: Warning, Message: fmt.Sprintf(format, args...)}
}

// Noticef returns a remark that never stops the build.
func Noticef(at Position, format string, args ...any) Problem {
	return Problem{Position: at, Severity: Notice, Message: fmt.Sprintf(format, args...)}
}

// WithHint returns p with its cure, written as a whole sentence.
func (p Problem) WithHint(format string, args ...any) Problem {
	p.Hint = fmt.Sprintf(format, args...)
	return p
}

// Error formats p as "file:line: message", with the hint on the next line.
func (p Problem) Error() string {
	var b strings.Builder
	if p.File != "" {
		b.WriteString(strings.ReplaceAll(p.String(), "\n", `\n`) + ": ")
	}
	switch p.Severity {
	case Warning:
		b.WriteString("warning: ")
	case Notice:
		b.WriteString("notice: ")
	}
	b.WriteString(p.Message)
	if p.Hint != "" {
		b.WriteString("\n  " + p.Hint)
	}
	return Printable(b.String())
}

// Printable keeps quoted input from sending escape sequences to a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !IsPrintable(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// IsPrintable is false for control characters, and for those that reverse the direction of text.
func IsPrintable(r rune) bool {
	const leftToRightOverride, rightToLeftOverride = '\u202d', '\u202e'
	if r < 0x7f {
		return r >= ' ' || r == '\n' || r == '\t'
	}
	return !unicode.IsControl(r) && r != leftToRightOverride && r != rightToLeftOverride
}

// List is the problems of one stage or of a whole build.
type List []Problem //nolint:errname // as for Problem

// Of returns the problems of one severity, ordered by file and line.
func (l List) Of(severity Severity) List {
	var found List
	for _, p := range l {
		if p.Severity == severity {
			found = append(found, p)
		}
	}
	slices.SortStableFunc(found, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return found
}

// Err returns the errors in l as one error, or nil if there are none.
func (l List) Err() error {
	if errs := l.Of(Error); len(errs) > 0 {
		return errs
	}
	return nil
}

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, p := range l {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// ListOf returns the problems that an error stands for.
func ListOf(err error) List {
	if list, ok := errors.AsType[List](err); ok || err == nil {
		return list
	}
	if problem, ok := errors.AsType[Problem](err); ok {
		return List{problem}
	}
	return List{Errorf(Position{}, "%v", err)}
}
