package upgrade

import (
	"testing"

	"changesite/internal/testkit/fixture"
)

func TestAnIntroductionTellsOfABreak(t *testing.T) {
	check := func(body string, want bool) {
		if intro, _ := IntroOf(fixture.Product(t, "# 2.0.0\n"+body).Releases[0]); intro.TellsOfBreak() != want {
			t.Errorf("%q: want %v", body, want)
		}
	}
	for body, want := range map[string]bool{
		"This release contains breaking changes to the queue.\n\n- Mend a leak":          true,
		"### Breaking changes\nQueues now need a name.\n### Fixes\n- Mend a leak":        true,
		"This release has no breaking changes.\n\n- Mend a leak":                         false,
		"### Breaking changes\nNone.\n### Fixes\n- Mend a leak":                          false,
		"### Breaking changes\nWe kept this list as short as we could.\n\n- Name queues": false,
	} {
		check(body, want)
	}
	for prose, want := range map[string]bool{
		"Upgrade note: name each queue first.":                       true,
		"With the new queue, some breaking changes are introduced.":  true,
		"A few incompatible changes were made in this release.":      true,
		"It comes with three small breaking changes.":                true,
		"Read the guide, which lists all breaking changes.":          true,
		"The breaking changes mostly affect queues.":                 true,
		"There is one change to be aware of.":                        true,
		"When upgrading be aware of these queue changes.":            true,
		"Queues have names. This may break your scripts.":            true,
		"No breaking changes are introduced.":                        false,
		"Only non-breaking changes were made.":                       false,
		"The breaking changes were made in 1.0.":                     false,
		"If breaking changes are introduced, we raise the major.":    false,
		"Breaking changes are introduced only in major versions.":    false,
		"It includes support for upstream breaking changes.":         false,
		"It comes with warnings of upcoming breaking changes.":       false,
		"See the guide for any breaking changes.":                    false,
		"There are no changes to be aware of.":                       false,
		"The queue can now be aware of clocks.":                      false,
		"Upgrade note: this is a drop-in replacement for the first.": false,
	} {
		check(prose+"\n\n- Mend a leak", want)
		check("- Mend a leak\n\n"+prose, want)
	}
}
