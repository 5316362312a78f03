package advisory

import (
	"slices"
	"strings"
	"testing"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/infer/dedupe"
	"changesite/internal/infer/effect"
	"changesite/internal/infer/history"
	"changesite/internal/testkit/fixture"
)

func TestARevertedFixWithoutAnIDIsReplaced(t *testing.T) {
	for _, c := range []struct {
		name, withRevert, later string
		want                    string // how many issues v1.0.0 to v1.0.3 have
	}{
		{"no replacement", "", "", "1011"},
		{"prose with an id", "\nCloses CVE-2099-0001: the previous fix (#4) was too strict.", "", "1000"},
		{"a note that names it", "### Security\n- Decode once instead of #4, for all mounts", "", "1000"},
		{"the same words, later", "", "### Security\n- Reject encoded slashes, but only in mounts", "1010"},
		{"another flaw", "### Security\n- Tokens expire", "", "2111"},
		{"another PR", "### Security\n- Decode once instead of #44, for all mounts", "", "2111"},
		{"a flaw that it caused", "### Security\n- Stop a leak that the previous fix (#4) introduced", "", "2111"},
	} {
		product := fixture.Product(t, "# v1.0.3\n- Tilt\n"+c.later+"\n# v1.0.2\n- Revert #4\n"+c.withRevert+
			"\n# v1.0.1\n### Security\n- Reject encoded slashes (#4)\n# v1.0.0\n- Hum")
		turns := func(note *changelog.Note) []changelog.Statement {
			if note.Release != product.Releases[2] {
				return nil
			}
			return []changelog.Statement{StatementOf(product.Releases[1].Notes[0], changelog.RevertsFix)}
		}
		h := history.Of(product, "")
		advisories := Find(product, dedupe.Read(product).Changes(effect.Read(product), h, &config.Config{})).Advisories(h, turns, nil)
		var got strings.Builder
		for _, release := range slices.Backward(product.Releases) {
			isClosed := func(a *changelog.Advisory) bool { return !ExposureOf(h, a, TargetOf(release)).IsOpen() }
			got.WriteByte("0123"[len(slices.DeleteFunc(slices.Clone(advisories), isClosed))])
		}
		if got.String() != c.want {
			t.Errorf("%s: got %s, want %s", c.name, &got, c.want)
		}
	}
}
