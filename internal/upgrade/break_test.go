package upgrade

import (
	"testing"

	"changesite/internal/testkit/fixture"
)

func TestAnIntroductionTellsOfABreak(t *testing.T) {
	for body, want := range map[string]bool{
		"This release contains breaking changes to the queue.\n\n- Mend a leak":          true,
		"### Breaking changes\nQueues now need a name.\n### Fixes\n- Mend a leak":        true,
		"This release has no breaking changes.\n\n- Mend a leak":                         false,
		"### Breaking changes\nNone.\n### Fixes\n- Mend a leak":                          false,
		"### Breaking changes\nWe kept this list as short as we could.\n\n- Name queues": false,
	} {
		if intro, _ := IntroOf(fixture.Product(t, "# 2.0.0\n"+body).Releases[0]); intro.TellsOfBreak() != want {
			t.Errorf("%q: want %v", body, want)
		}
	}
}
