package plain

import (
	"cmp"
	"testing"

	"changesite/internal/format/translate"
)

func TestWithoutAddresses(t *testing.T) {
	for text, want := range map[string]string{ // "" if the text stays
		"  [ Ann <ann@example.org> ]":                "  [ Ann ]",
		"Thanks to Ann Otto (a.b+c@example.org).":    "Thanks to Ann Otto.",
		"By Ann <ann at example dot org>, with Bo":   "By Ann, with Bo",
		"Reported by <ann@example.org>.":             "Reported by ann@….",
		"Patch from ann@example.org: thanks":         "Patch from ann@…: thanks",
		"Connect to <user@host>, or <file at path>":  "",
		"Start getty@tty1.service (icon@2x.png)":     "",
		"Prefer aes128-gcm@openssh.com":              "",
		"Clone git@example.org:a/b.git":              "",
		"See https://example.org/1@example.org/ now": "",
		"Bump @acme/dial@1.2.3":                      "",
	} {
		if got := translate.Join(WithoutAddresses([]line{{Text: text}})); got != cmp.Or(want, text) {
			t.Errorf("%q gives %q, want %q", text, got, cmp.Or(want, text))
		}
	}
}

func TestWithoutCreditedAddresses(t *testing.T) {
	for text, want := range map[string]string{ // "" if the text stays
		"Reported by Ann Ötz <ann@example.org>.":       "Reported by Ann Ötz.",
		"(Ann (ann@example.org), Bo <bo@example.org>)": "(Ann, Bo)",
		"Found by ann77 <ann@example.org>.":            "Found by ann77.",
		"Thanks to <ann@example.org>.":                 "Thanks to ann@….",
		"Patch from ann@example.org: thanks":           "Patch from ann@…: thanks",
		"<ann@example.org> found it":                   " found it",
		"Report bugs to <bug-dial@example.org>.":       "",
		"Write to security@example.org":                "",
		"Clone from git@example.org:a/b.git":           "",
		"Started by getty@tty1.service":                "",
	} {
		if got := withoutCreditedAddresses(text); got != cmp.Or(want, text) {
			t.Errorf("%q gives %q, want %q", text, got, cmp.Or(want, text))
		}
	}
}
