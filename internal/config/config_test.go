package config

import (
	"reflect"
	"strings"
	"testing"
)

func TestUntidyConfigReadsLikeACleanOne(t *testing.T) {
	clean := "title: Café\nbase_url: /notes/\nsources:\n  - path: a.md\n    release: \"1.10\"\nmerge:\n  - [1, 2]\n"
	want, err := Parse("c.yaml", []byte(clean))
	if err != nil {
		t.Fatal(err)
	}
	if want.Sources[0].Release != "1.10" || !reflect.DeepEqual(want.Merge[0].PRs, []int{1, 2}) {
		t.Fatalf("misread: %+v", want)
	}
	for name, text := range map[string]string{
		"CRLF and BOM":     "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"tabs":             strings.ReplaceAll(strings.ReplaceAll(clean, "\n    ", "\n\t\t"), "\n  ", "\n\t"),
		"no-break spaces":  strings.ReplaceAll(clean, " ", "\u00a0"),
		"other key styles": strings.NewReplacer("base_url", "baseURL", "title", "Title").Replace(clean),
		"bare number":      strings.ReplaceAll(clean, `"1.10"`, "1.10"),
	} {
		got, err := Parse("c.yaml", []byte(text))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestProblemsNameTheLineAndTheCure(t *testing.T) {
	for text, want := range map[string]string{
		"title: a\ntitel: b\n":                        "c.yaml:2: unknown key \"titel\"\n  Did you mean `title`?",
		"sources:\n  - path: a\n    rev: b\n":         "c.yaml:3: unknown key \"rev\"\n  Did you mean `ref`?",
		"title: a\n---\ntitle: b\n":                   "c.yaml:3: title is already set on line 1",
		"\naccent: #326ce5\n":                         "c.yaml:2: accent has no value",
		"accent: \"red;}\"\n":                         "c.yaml:1: accent is not valid",
		"nav:\n  - {title: a, url: 'javascript:x'}\n": "c.yaml:2: nav.url is not valid",
		"dates:\n  v1.0: 03/04/2024\n":                "c.yaml:2: \"03/04/2024\" is not a date",
		"merge:\n  - [12]\n":                          "c.yaml:2: this needs at least two",
		"notes:\n  - pr: 3\n":                         "c.yaml:2: this entry changes nothing",
		"title: a\nfooter: b: c\n":                    "c.yaml:2: not valid YAML",
		"base_url: example.org\n":                     "c.yaml:1: base_url is not valid",
	} {
		if _, err := Parse("c.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v, want %q", text, err, want)
		}
	}
}
