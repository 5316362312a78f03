package version

import (
	"cmp"
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) Version {
	t.Helper()
	v, ok := Parse(text)
	if !ok {
		t.Fatalf("Parse(%q) failed", text)
	}
	return v
}

func TestOrder(t *testing.T) {
	ordered := strings.Fields(`0.3 v1.2.0-0 1.2.0.dev1 1.2.0a1 v1.2.0-alpha.2 1.2.0.beta1 1.2.0rc 1.2.0rc2
		1.2.0-RC10 1.2 1.2.0a 1.2.0d 1.2.0.post1 1.2.0.1 1.2.1 1.10.0 2024.9.3 2024-10-01 unreleased`)
	for i, a := range ordered {
		for j, b := range ordered {
			if got := Compare(mustParse(t, a), mustParse(t, b)); got != cmp.Compare(i, j) {
				t.Errorf("Compare(%s, %s) = %d", a, b, got)
			}
		}
	}
}

func TestSpellingsShareAKey(t *testing.T) {
	for a, b := range map[string]string{"v1.2": "1.2.0", "1.0.0-RC1": "1.0.0rc.1", "4.0-stable": "4.0.0"} {
		if x, y := mustParse(t, a), mustParse(t, b); x.Key() != y.Key() || x.String() != a {
			t.Errorf("%s has key %s, %s has key %s", x, x.Key(), y, y.Key())
		}
	}
}

func TestNotVersions(t *testing.T) {
	for _, text := range []string{"", "v", "2.9.x", "1..2", "1.2/../3", "1.2 ", "one", strings.Repeat("1.", 50) + "1"} {
		if v, ok := Parse(text); ok {
			t.Errorf("Parse(%q) = %v", text, v)
		}
	}
}

func FuzzCompareAgreesWithKey(f *testing.F) {
	f.Add("v1.2.0-rc.01", "1.2rc1")
	f.Add("2024-10-01", "2024.10.1+build.5")
	f.Fuzz(func(t *testing.T, x, y string) {
		a, okA := Parse(x)
		b, okB := Parse(y)
		if okA && okB && (Compare(a, b) != -Compare(b, a) || (Compare(a, b) == 0) != (a.Key() == b.Key())) {
			t.Errorf("Compare(%s, %s) = %d, keys %s and %s", a, b, Compare(a, b), a.Key(), b.Key())
		}
	})
}
