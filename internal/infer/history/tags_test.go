package history

import (
	"testing"

	"changesite/internal/source/ancestry"
	"changesite/internal/source/git"
	"changesite/internal/testkit"
	"changesite/internal/testkit/fixture"
)

func TestTags(t *testing.T) {
	const (
		patchOnBranch = "a =1.0.0; @fix a; b =1.0.1; @main; c =1.1.0"
		oldMajor      = "a =1.0.0; b; c; @old a; "
	)
	for name, test := range map[string]struct{ commits, releases, configured, release, want string }{
		"a patch on a branch":  {patchOnBranch, "1.1.0 1.0.1 1.0.0", "", "1.1.0", "1.0.0"},
		"the config overrules": {patchOnBranch, "1.1.0 1.0.1 1.0.0", "linear", "1.1.0", "1.0.1 1.0.0"},
		"a branch merged back": {
			"a =1.0.0; @fix a; b =1.0.1; @main; c =1.1.0; d<b =1.2.0", "1.2.0 1.1.0 1.0.1 1.0.0", "", "1.2.0", "1.1.0 1.0.1 1.0.0",
		},
		"merged into a patch": {
			"a =1.0.0; @fix a; b =1.0.1; @main; c =1.1.0; d<b =1.1.1", "1.1.1 1.1.0 1.0.1 1.0.0", "", "1.1.1", "1.1.0 1.0.1 1.0.0",
		},
		"an old branch closed late": {
			"a =1.0.0; @fix a; b =1.0.1; @main; c =1.1.0; d<b =1.1.1", "1.1.1:12-01 1.1.0:11-01 1.0.1:02-01 1.0.0:01-01", "", "1.1.1", "1.1.0 1.0.0",
		},
		"ancestry beats a wrong date": {"a =1.0.0; b =1.0.1; c =1.1.0", "1.1.0:01-05 1.0.1:12-20 1.0.0", "", "1.1.0", "1.0.1 1.0.0"},
		"an x.y.0 tagged on its branch": {
			"a; @r1 a; b; c =1.0.0; @main; d; @r2 d; e =1.1.0", "1.1.0 1.0.0", "", "1.1.0", "1.0.0",
		},
		"release commits to the side": {
			"a; @s1 a; Release 1.0.0 =1.0.0; @main; b; @s2 b; chore: release =1.0.1; @main; c =1.1.0", "1.1.0 1.0.1 1.0.0", "", "1.1.0", "1.0.1 1.0.0",
		},
		"a fix to the side":      {"a =1.0.0; b; @fix b; c =1.0.1; @main; d =1.1.0", "1.1.0 1.0.1 1.0.0", "", "1.1.0", "1.0.0"},
		"a patch without a tag":  {patchOnBranch, "1.1.0 1.0.2 1.0.1 1.0.0", "", "1.1.0", "1.0.0"},
		"a series without a tag": {patchOnBranch, "1.2.0 1.1.1 1.1.0 1.0.1 1.0.0", "", "1.2.0", "1.1.0 1.0.0"},
		"an x.y.0 without a tag, among parallel series": {
			"a =1.0.0; @old a; b =1.0.1; @main; c =2.0.0; d =2.0.1; e =2.2.0",
			"2.2.0:09-01 2.1.0 2.0.1:05-01 2.0.0:02-01 1.0.1:03-01 1.0.0:01-01", "", "2.1.0", "2.0.1 2.0.0 1.0.0",
		},
		"only the ends have tags": {"a =1.0.0; b =1.1.0", "1.1.0 1.0.1 1.0.0", "", "1.1.0", "1.0.1 1.0.0"},
		"all tags on one commit":  {"a =1.0.0 =1.0.1 =1.1.0", "1.1.0:03-01 1.0.1:05-01 1.0.0:01-01", "", "1.1.0", "1.0.0"},
		"a tag with another past": {"a =1.0.0; b =1.1.0; @dist; c =1.0.1", "1.1.0 1.0.1 1.0.0", "", "1.1.0", "1.0.1 1.0.0"},
		"an old major's own work": {oldMajor + "d =1.1.0; @main; e =2.0.0", "2.0.0 1.1.0 1.0.0", "", "2.0.0", "1.0.0"},
		"an old major's picks":    {oldMajor + "b^; c^ =1.1.0; @main; e =2.0.0", "2.0.0 1.1.0 1.0.0", "", "2.0.0", "1.1.0 1.0.0"},
	} {
		graph, err := ancestry.Read(t.Context(), git.Repository{Dir: testkit.Commits(t, test.commits).Dir})
		if err != nil {
			t.Fatal(err)
		}
		product := fixture.Product(t, headings(test.releases))
		for _, release := range product.Releases {
			release.Tag = release.Version.String()
		}
		h := Of(product, test.configured).WithTags(graph)
		if got := contents(h, product, test.release); got != test.want {
			t.Errorf("%s: %s contains %q, want %q", name, test.release, got, test.want)
		}
		if doubts := h.Doubts(); test.commits == patchOnBranch && len(product.Releases) == 3 && doubts != nil {
			t.Errorf("%s: %v", name, doubts)
		}
	}
}
