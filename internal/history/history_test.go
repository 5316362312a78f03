package history

import (
	"strings"
	"testing"

	"changesite/internal/testkit/fixture"
)

func TestDetection(t *testing.T) {
	const patch = "# 1.0.1\n- Fixed a leak in the pool (#5)\n# 1.0.0\n- First\n"
	for name, test := range map[string]struct {
		text, configured string
		branches         bool
	}{
		"nothing to go by":         {text: "# 1.1.0\n- New\n" + patch},
		"since skips the patch":    {text: "# 1.1.0\n## Changelog since 1.0.0\n- New\n" + patch, branches: true},
		"since names the patch":    {text: "# 1.1.0\n## Changelog since 1.0.1\n- Fixed a leak in the pool (#5)\n" + patch},
		"the patch's PR repeats":   {text: "# 1.1.0\n- No more leaks (#5)\n" + patch, branches: true},
		"the patch's text repeats": {text: "# 1.1.0\n- Fixed a leak in the pool. (#4)\n" + patch, branches: true},
		"dates explain a repeat":   {text: "# 1.1.0 - 2025-01-01\n- Leak (#5)\n# 1.0.1 - 2025-02-01\n- Leak (#5)\n"},
		"the config wins":          {text: "# 1.1.0\n- No more leaks (#5)\n" + patch, configured: "linear"},
	} {
		if got := Of(fixture.Product(t, test.text), test.configured); got.Branches != test.branches {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestContains(t *testing.T) {
	product := fixture.Product(t, `
# 1.1.1 - 2025-04-01
# 1.1.0 - 2025-03-01
# 1.1.0-rc.1 - 2025-01-20
# 1.0.2 - 2025-05-01
# 1.0.1 - 2025-02-01
# 1.0.0 - 2025-01-01
`)
	for h, want := range map[History]string{
		{Branches: true}:  "1.1.0 1.1.0-rc.1 1.0.0",
		{Branches: false}: "1.1.0 1.1.0-rc.1 1.0.1 1.0.0",
	} {
		var got []string
		for _, other := range product.Releases {
			if h.Contains(product.Releases[1], other) {
				got = append(got, other.Version.String())
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%+v: 1.1.0 contains %v, want %s", h, got, want)
		}
	}
}
