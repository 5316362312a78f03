package post

import (
	"strings"
	"testing"
)

func TestTitlesThatClearlyAnnounceOneVersion(t *testing.T) {
	for _, c := range []struct{ title, slug, want string }{
		{"Announcing Lantern 2.1", "", "Lantern 2.1"},
		{"Lantern 2.0.0 has been released!", "", "Lantern 2.0.0"},
		{"🏮 Lantern 19: now for Go 1.22", "", "Lantern 19"},
		{"Lantern 2.3. In which wicks are short", "", "Lantern 2.3"},
		{"Lantern 2.0 “Glow”", "", "Lantern 2.0"},
		{"What's new in Lantern CLI v1.10", "", "Lantern CLI 1.10"},
		{"Version 1.2 is out", "", "1.2"},
		{"Lantern v3 Beta 1 Released", "", "Lantern 3-beta.1"},
		{"Lantern 8 Beta: brighter", "", "Lantern 8 beta"},
		{"Boards are here", "lantern-v2-1-released", "lantern 2.1"},
		{"Boards are here", "2.1.0", "2.1.0"},
		{"Boards are here", "release2-1-0", "2.1.0"},
		{"Lantern 2.1.0 trims wicks", "release2-1-0", "Lantern 2.1.0"},

		{"Lantern for PHP 0.1: first alpha", "0.1", ""},
		{"Migrating to Lantern 3", "", ""},
		{"Lantern 3.0 migration guide", "", ""},
		{"Lantern 3.0: upgrade guide", "", ""},
		{"Lantern 3 Preview: what is next", "", ""},
		{"The Road to Lantern 4", "", ""},
		{"Lantern 3 End of Life", "", ""},
		{"Lantern 2 and 3 compared", "", ""},
		{"Lantern 2.x is here", "", ""},
		{"2016: a year of lamps", "", ""},
		{"Lantern 2.1 needs testers", "call-for-help", ""},
		{"Lantern 2.1 trims wicks", "release-2-2", ""},
		{"Lantern 3.0 migration guide", "v3.0", ""},
		{"Upgrade guide", "v2.0", ""},
	} {
		got := ""
		if about, ok := aboutOf(c.title, c.slug, true); ok {
			got = strings.TrimSpace(about.Subject + " " + about.Version.String() + " " + about.Stage)
		}
		if got != c.want {
			t.Errorf("%q in %q is about %q, want %q", c.title, c.slug, got, c.want)
		}
	}
}

func TestAPageOfTheDocsMustSayThatItAnnounces(t *testing.T) {
	for title, want := range map[string]bool{"Lantern 2.0": false, "Announcing Lantern 2.0": true, "Lantern 2.0 is out": true, "": false} {
		if _, got := aboutOf(title, "v2.0", false); got != want {
			t.Errorf("%q: got %v", title, got)
		}
	}
}
