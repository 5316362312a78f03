package export

import (
	"fmt"
	"strconv"
	"strings"

	"changesite/internal/catalog"
	"changesite/internal/links/linked"
	"changesite/internal/upgrade"
)

type dueJSON struct {
	effectJSON
	URL string `json:"url"`
}

func (d Diff) dueJSON() []dueJSON {
	list := make([]dueJSON, len(d.Due))
	for i, e := range d.Due {
		list[i] = dueJSON{effectJSONOf(e.Effect), d.Product.EventURL(e)}
		list[i].Release = e.Due.Version.String()
	}
	return list
}

// statedLines returns what published data retires on the way, with one line for the kinds of an API that go together.
func (d Diff) statedLines() []*catalog.Event { return catalog.JoinKinds(d.Stated(d.Product.Catalog)) }

// untold counts the removals and deprecations that published data states, and no change tells of.
func (d Diff) untold() (n int) {
	for _, e := range d.statedLines() {
		if upgrade.IsUntold(e) {
			n++
		}
	}
	return n
}

// DueMarkdown returns an announced removal or deprecation whose release has come, as a bullet.
func DueMarkdown(p *linked.Product, e *catalog.Event) string {
	return fmt.Sprintf("- %s was due to be %s in %s. Announced in %s%s.%s",
		TermMarkdown(e), e.Action, nameOf(e.Due), nameOf(e.Release), EventCredit(p, e), useInstead(e.Replacement))
}

// maxReversals bounds a bullet, which the compare data repeats for each revert. A change's page names them all.
const maxReversals = 20

// RevertedMarkdown returns a change that is made and reverted, or that reverts one, as a bullet.
func RevertedMarkdown(p *linked.Product, change *catalog.Change) string {
	var text strings.Builder
	text.WriteString(OpenBullet(wordingsMarkdown(p, change)))
	for _, reversal := range change.Reversals() {
		var names []string
		for _, other := range reversal.Changes[:min(len(reversal.Changes), maxReversals)] {
			names = append(names, ChangeName(other))
		}
		if more := len(reversal.Changes) - len(names); more > 0 {
			names = append(names, "and "+strconv.Itoa(more)+" more")
		}
		text.WriteString(" " + reversal.Label + " " + strings.Join(names, ", ") + ".")
	}
	return text.String()
}
