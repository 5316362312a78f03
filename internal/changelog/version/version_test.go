package version

import (
	"cmp"
	"slices"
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

func parseAll(t *testing.T, list string) []Version {
	t.Helper()
	var versions []Version
	for text := range strings.FieldsSeq(list) {
		versions = append(versions, mustParse(t, text))
	}
	return versions
}

func requireAscending(t *testing.T, versions []Version) {
	t.Helper()
	for i, a := range versions {
		for j, b := range versions {
			if got := Compare(a, b); got != cmp.Compare(i, j) {
				t.Errorf("Compare(%s, %s) = %d", a, b, got)
			}
		}
	}
}

func TestOrder(t *testing.T) {
	for name, list := range map[string]string{
		"mixed": `0.3 v1.2.0-0 1.2.0.dev1 1.2.0a1 v1.2.0-alpha.2 1.2.0.beta1 1.2.0rc 1.2.0rc2
			1.2.0-RC10 1.2 1.2.0a 1.2.0d 1.2.0.post1 1.2.0.1 1.2.1 1.10.0 2024.9.3 2024-10-01 unreleased`,
		"SemVer": "3.1.0-2 3.1.0-alpha 3.1.0-alpha.4 3.1.0-alpha.beta 3.1.0-beta.3 3.1.0-beta.20 3.1.0 3.1.0+2 3.1.0+10",
		"words":  "1.0.0-dev.1 1.0.0-alpha 1.0.0-beta.2 1.0.0-canary.1 1.0.0-next.3 1.0.0-rc.1 1.0.0-x.7.z.92 1.0.0",
		"builds": "v1.30.2-rc1+k3s1 v1.30.2+k3s2 v1.30.2+k3s10 v1.30.3+k3s1",
		"PEP 440": `3.1.dev7 3.1a1.dev2 3.1a1 3.1a1.post1.dev3 3.1a1.post1 3.1a12 3.1rc1.dev4 3.1rc1 3.1 3.1+local.9
			3.1.post2.dev1 3.1.post2 2020.4 1!0.1`,
		"Debian": `0~20200101-1 2.4~~a-1 2.4~beta1-1 2.4~rc1-1 2.4~rc1-2 2.4 2.4-1~bpo12+1 2.4-1 2.4-1ubuntu2 2.4-1+deb12u1 2.4-1.1
			2.4-2 2.4-10 2.4+dfsg-1 2.4+dfsg2-1 2.4k-1 9.0-1 1:0.5.1-1 1:0.5.1-2 2:0.1`,
		"Maven": `2.5.6-jre-rc1 2.5.6.M1 2.5.6.RELEASE 2.5.6-android 2.5.6-jre 2.5.6.SEC01 2.5.6.SEC02 2.5.6.SR1 2.5.6.SR10
			2.5.7-SNAPSHOT 2.5.7.Final 2.5.7.Final-redhat-1 2.5.8.v20310217`,
		"CalVer": "2024.01.15-rc1 2024.01.15 2024.01.15-2 2024.01.15-10 2024-01-16 2024-01-16-2 2024.2",
	} {
		t.Run(name, func(t *testing.T) { requireAscending(t, parseAll(t, list)) })
	}
}

func TestPrereleases(t *testing.T) {
	for list, want := range map[string]bool{
		"1.0.0-1 1.0rc1 1.0~rc1-1 1.0~p1 1.0.post1.dev2 2024.01.15-beta 1.0.0-rc-1 1.0.0-x.7.z.92":   true,
		"2024.01.15-2 1.4-2 1:1.0.0-1 1.0.0-1~bpo1 1.0.0+k3s1 1.0.post1 1.1.1k 1.0-r2":               false,
		"3.0-rc1-jre 3.0-jre-beta 3.0-jre-SNAPSHOT 3.0.0-canary.1 3.0.M2":                            true,
		"3.0-jre 3.0.0-android 3.0.SR1 3.0.SEC01 3.0.0-incubating 3.0.0-eks-a5df82b 3.0.1.v20310217": false,
	} {
		for _, v := range parseAll(t, list) {
			if v.IsPrerelease() != want {
				t.Errorf("IsPrerelease(%s) = %t", v, !want)
			}
		}
	}
}

func TestAFlaggedPrereleaseKeepsItsPlace(t *testing.T) {
	plain := mustParse(t, "2.0.0")
	if flagged := plain.AsPrerelease(); !flagged.IsPrerelease() || flagged.Key() != plain.Key() || Compare(flagged, plain) != 0 {
		t.Errorf("got %#v", flagged)
	}
}

func TestSettle(t *testing.T) {
	for _, c := range []struct{ name, oldestFirst, prereleases string }{
		{"letters lead up", "1.9 2.0a 2.0b 2.0rc1 2.0 2.0.post1", "2.0a 2.0b 2.0rc1"},
		{"letters follow", "3.2 3.2a 3.3-rc 3.3 3.3a", "3.3-rc"},
		{"numbers lead up", "1.9.0 2.0.0-0 2.0.0-1 2.0.0 2.1.0-0", "2.0.0-0 2.0.0-1 2.1.0-0"},
		{"numbers lead up in CalVer", "2023.9.0 2024.1.0-0 2024.1.0", "2024.1.0-0"},
		{"numbers follow", "1.9.0 2.0.0 2.0.0-1 2.1.0", ""},
		{"all are packaged", "1.1.1-1 1.1.1k-1 1.2.0~rc1-1 1.2.0-1 1.2.0-1ubuntu1 1.2.0-2 1.2.0+ds-1", "1.2.0~rc1-1"},
		{"the first release is to come", "1.0.0-1 1.0.0-2 1.0.0-3", "1.0.0-1 1.0.0-2 1.0.0-3"},
	} {
		t.Run(c.name, func(t *testing.T) {
			newestFirst := parseAll(t, c.oldestFirst)
			slices.Reverse(newestFirst)
			Settle(newestFirst)
			versions := parseAll(t, c.oldestFirst)
			Settle(versions)
			requireAscending(t, versions)
			for i, v := range versions {
				want := slices.Contains(strings.Fields(c.prereleases), v.String())
				if v.IsPrerelease() != want || newestFirst[len(versions)-1-i].IsPrerelease() != want {
					t.Errorf("IsPrerelease(%s) is not %t in both orders", v, want)
				}
				if at, ok := Search(newestFirst, mustParse(t, v.String()), func(v Version) Version { return v }); !ok || at != len(versions)-1-i {
					t.Errorf("Search(%s) = %d, %t", v, at, ok)
				}
			}
		})
	}
}

// Keys are in the ids of published feeds.
func TestKeysAreStable(t *testing.T) {
	for text, want := range map[string]string{
		"v1.2.0-RC.1": "1.2-rc-1", "1.2~rc1": "1.2-rc-1", "2024.01.15-2": "2024.1.15-2", "1.30.2+k3s10": "1.30.2+k3s10",
		"1.2+dfsg-1": "1.2+dfsg-1", "1:2.0-1": "1!2-1",
	} {
		if got := mustParse(t, text).Key(); got != want {
			t.Errorf("Key(%s) = %s, want %s", text, got, want)
		}
	}
}

func TestSpellingsShareAKey(t *testing.T) {
	for a, b := range map[string]string{"v1.2": "1.2.0", "1.0.0-RC1": "1.0.0rc.1", "4.0-stable": "4.0.0", "1:2.0": "1!2"} {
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
