package facts

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"changesite/internal/changelog"
)

func TestEndOfLife(t *testing.T) {
	for releases, want := range map[string]string{
		`- {releaseCycle: "2.1", releaseDate: 2020-01-02, eoas: 2021-01-01, eol: 2022-03-04}`: "2.1 until 2022-03-04",
		`- {releaseCycle: 1.10, eol: "2022-03-04"}`:                                           "1.10 until 2022-03-04",
		"- {releaseCycle: '20', eol: false}\n- {releaseCycle: '19', eol: true}":               "20 open; 19 ended",
		"- {releaseCycle: 2.x, eol: &end 2022-03-04}\n- {releaseCycle: 1.1.1, eol: *end}":     "2 until 2022-03-04; 1.1.1 until 2022-03-04",
		"- {releaseCycle: firefly, eol: true}":                                                "",

		"- {releaseCycle: 3.5-sp1, eol: true}":                 "line 5: skipped the cycle 3.5-sp1, which is not a plain version",
		"- releaseCycle: '2'\n  eol: 2022-02-30":               `2 open; line 6: eol: "2022-02-30" is not a date`,
		"- releaseCycle: '2'\n  eol: soon":                     `2 open; line 6: eol: "soon" is not a date`,
		"- releaseCycle: '2'\n  eol:":                          `2 open; line 6: eol: "" is not a date`,
		"- releaseCycle: '2'\n  eol: true\n  releaseDate: May": `2 ended; line 7: releaseDate: "May" is not a date`,
		"- releaseCycle: '2'":                                  "2 open; line 5: the cycle 2 has no eol",
		"- eol: true":                                          "line 5: this release has no releaseCycle",
		"- 2.1":                                                "line 5: this release has no releaseCycle",
		"  none":                                               "line 5: releases must be a list",
		"- {releaseCycle: '2', eol: true}\n- {releaseCycle: 2, eol: true}": "2 ended; 2 ended; line 6: the cycle 2 is already on line 5",
	} {
		text := "---\ntitle: Lamp\npermalink: /lamp\nreleases:\n" + releases + "\n---\n\n> Lamp gives light.\n"
		set, problems := Read([]File{{File: &changelog.File{Name: "lamp.md", Path: "lamp.md"}, Text: text, Named: true}})
		var got []string
		for _, s := range set.Support {
			got = append(got, s.Cycle.String()+" "+describeEnd(s))
			if s.Package.Name != "lamp" || s.Origin.URL != "https://endoflife.date/lamp" {
				t.Errorf("%s: the package is %q, at %q", releases, s.Package.Name, s.Origin.URL)
			}
		}
		for _, problem := range problems {
			got = append(got, fmt.Sprintf("line %d: %s", problem.Line, problem.Message))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\ngot  %q\nwant %q", releases, strings.Join(got, "; "), want)
		}
	}
}

func describeEnd(s Support) string {
	switch {
	case s.Ended:
		return "ended"
	case s.Until.IsZero():
		return "open"
	}
	return "until " + s.Until.Format(time.DateOnly)
}
