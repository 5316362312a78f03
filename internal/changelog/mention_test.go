package changelog

import "testing"

func TestMention(t *testing.T) {
	const gitHub, gitLab = "https://github.com/acme/lamp", "https://gitlab.com/acme/lamp"
	for _, c := range []struct{ repository, word, want string }{
		{gitHub, "@ann", "https://github.com/ann"},
		{gitHub, "GH-7", gitHub + "/issues/7"},
		{gitHub, "other/repo#9", "https://github.com/other/repo/issues/9"},
		{gitHub, "other/repo@0a1b", "https://github.com/other/repo/commit/0a1b"},
		{gitHub, "0a1b", gitHub + "/commit/0a1b"},
		{gitHub, "!7", ""},
		{gitLab, "!7", gitLab + "/-/merge_requests/7"},
		{gitLab, "GH-7", ""},
		{"", "other/repo#9", ""},
	} {
		if got := NewRepository(c.repository, "").Mention(c.word); got != c.want {
			t.Errorf("%s in %s leads to %q, want %q", c.word, c.repository, got, c.want)
		}
	}
}
