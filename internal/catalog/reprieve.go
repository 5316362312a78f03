package catalog

import (
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/infer/effect"
)

// addReprieves restores each deprecated term that a later note keeps under another name, as "WebDAV" for tide.contrib.webdav.
func (c *Catalog) addReprieves() {
	for _, change := range slices.Backward(c.Changes) {
		for _, reprieve := range effect.ReprievesIn(change.Main.Body.Plain) {
			for _, name := range reprieve.Names {
				if deprecation := c.deprecationCalled(name, change); deprecation != nil {
					c.restore(deprecation, change, reprieve.Sentence)
				}
			}
		}
	}
}

// deprecationCalled returns the earlier deprecation that a change means by a name. It is nil if the name fits several
// terms, or one that is gone: to end a warning brings nothing back.
func (c *Catalog) deprecationCalled(name string, change *Change) *Event {
	var found *Event
	for _, e := range c.Events {
		if !e.Action.Retires() || !isAlsoCalled(e.Name, name) || e.Change == change || !c.has(firstOf(change), e) {
			continue
		}
		if e.ends() || found != nil && found.Name != e.Name {
			return nil
		}
		found = e
	}
	return found
}

// isAlsoCalled reports whether two names differ only in case, or in that one leaves out where the term lives.
func isAlsoCalled(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	start := len(a) - len(b)
	return strings.EqualFold(a[start:], b) && (start == 0 || strings.ContainsAny(a[start-1:start], ".:#"))
}

func (c *Catalog) restore(deprecation *Event, change *Change, sentence string) {
	isRead := func(e changelog.Effect) bool {
		return e.Name == deprecation.Name && (e.Action != changelog.Mentioned || e.ByConfig)
	}
	if slices.ContainsFunc(change.Effects, isRead) {
		return
	}
	restored := changelog.Effect{
		Term: deprecation.Term, Action: changelog.Restored, Program: deprecation.Program, Sentence: sentence, Undoes: true,
	}
	change.Effects = joinEffects(change.Effects, []changelog.Effect{restored})
	c.Events = append(c.Events, &Event{Effect: restored, Change: change, Passages: passagesOf(change)})
}
