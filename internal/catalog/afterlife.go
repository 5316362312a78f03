package catalog

import (
	"cmp"
	"slices"
	"strings"

	"changesite/internal/changelog"
)

// outlives settles an event that comes after the term's removal or rename: one of the two is
// wrong, or the name has another life. It reports whether the event may still be a step.
func (b *biographer) outlives(e *Event) bool {
	end := b.end
	switch {
	case e.isSettled() || end.Undone != nil:
		b.nextLife(e)
	case !b.follows(e, end) || b.isGoneForGood() && (e.ends() || e.Type == changelog.Gate):
		b.overrule(e)
		return false
	case e.Type == changelog.Gate:
		end.fit, b.end = isMisfit, nil
	case end.Action == changelog.Renamed && e.Action.Retires() && !isPlainWord(e.Name) && end.covers(e):
		b.keepAsAlias()
	case e.ends() && !b.mayBeNamesake(e):
		b.overrule(e)
		return false
	default:
		b.nextLife(e)
	}
	return true
}

// isGoneForGood reports whether no later note can cast doubt on the term's end: the config
// states it, or it is the removal of a gate that was stable in an earlier release.
func (b *biographer) isGoneForGood() bool {
	if b.end.Type != changelog.Gate || b.end.ByConfig {
		return b.end.ByConfig
	}
	if b.stage == nil {
		return b.end.Action == changelog.Removed && b.end.Change != nil && !b.end.Release.Version.IsPrerelease()
	}
	return b.stage.Action == changelog.Stable && b.follows(b.end, b.stage)
}

// overrule lets the term's end stand against a later event.
func (b *biographer) overrule(e *Event) {
	switch {
	case e.ends():
		b.fold(e, b.end)
	case b.follows(e, b.end):
		e.fit = isMisfit
	default: // it is of the same release, or of another branch
		e.fit, b.end.Replacement = isRepeat, cmp.Or(b.end.Replacement, e.Replacement)
	}
}

// keepAsAlias makes a deprecation of a rename, as a later note shows that the old name went on working.
func (b *biographer) keepAsAlias() {
	rename := b.end
	if b.end, rename.Action = nil, changelog.Deprecated; b.deprecated != nil {
		b.fold(rename, b.deprecated)
	} else {
		b.deprecated = rename
	}
}

// nextLife starts a life with an event. Unless that only ends another thing of the same name, the name is in use again.
func (b *biographer) nextLife(e *Event) {
	if isAlive := !e.ends() && (!e.Action.Retires() || !isPlainWord(e.Name)); isAlive && b.end.covers(e) {
		// With that as proof, one use is enough to date the return.
		back := e
		if !isPlainWord(e.Name) {
			back = sooner(e, b.laterUse(b.end, b.end.Release, 1))
		}
		b.end.Undone = cmp.Or(b.end.Undone, back)
	}
	b.state, b.lives = state{}, append(b.lives, &Life{})
}

// mayBeNamesake reports whether an event may be about another thing than the one that has ended.
func (b *biographer) mayBeNamesake(e *Event) bool {
	switch {
	case !b.end.covers(e) || e.Scope() != b.end.Scope():
		return true
	case e.Type == changelog.Flag:
		return e.Owner == "" && len(b.Readings.Programs) > 1
	}
	return e.Type == changelog.Name && e.Within == "" && !strings.ContainsAny(e.Name, ".:/#")
}

// outlived reports whether the term is still there after the release that its removal was announced for.
func (b *biographer) outlived(notice *Event) bool {
	isLater := func(step *Event) bool {
		return step != nil && step.Release.Index <= notice.Due.Index && b.follows(step, notice)
	}
	return isLater(b.stage) || isLater(b.switched) || isLater(b.locked) || b.laterUse(notice, notice.Due, minLaterUses) != nil
}

// minLaterUses is how many changes must use a removed term to show that it is there. One or two may tidy up after it.
const minLaterUses = 3

// laterUse returns the first of the notes that go on using a term after the release that should have
// ended it, as an event, or nil if they are too few.
func (b *biographer) laterUse(end *Event, since *changelog.Release, enough int) *Event {
	if end.Type == changelog.Gate || !end.Announced && (end.Within != "" || end.Type == changelog.API) {
		return nil // their names live on in features, and in the parts that stay
	}
	var first *Change
	uses := 0
	for _, change := range b.mentions {
		release := firstOf(change)
		if release.Version.SameSeries(since.Version) || !b.History.Contains(release, since) || !usesTerm(change.Main.Body.Plain, end) {
			continue
		}
		if first, uses = cmp.Or(first, change), uses+1; uses == enough {
			use := &Event{Change: first, Passages: passagesOf(first)}
			use.Term, use.Action, use.Release = end.Term, changelog.Mentioned, use.Shipped().Release
			return use
		}
	}
	return nil
}

// lookingBack has the starts of the words with which a note speaks of what is gone.
var lookingBack = []string{"remov", "deprecat", "renam", "no longer", "drop", "replac", "instead", "legacy", "migrat", "former"}

// usesTerm reports whether a text that mentions an ended term takes it to be there.
func usesTerm(text string, end *Event) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, end.Owner) && strings.Contains(text, strings.ToLower(end.Within)) &&
		!slices.ContainsFunc(lookingBack, func(word string) bool { return strings.Contains(text, word) })
}

// mentionsOfEventful returns, for each name that has an event, the changes that only mention it, oldest first.
func (c *Catalog) mentionsOfEventful() map[string][]*Change {
	mentions := make(map[string][]*Change, len(c.Events))
	for _, e := range c.Events {
		mentions[e.Name] = nil
	}
	for _, change := range slices.Backward(c.Changes) {
		for i := range change.Effects {
			if e := &change.Effects[i]; e.Action == changelog.Mentioned {
				if list, ok := mentions[e.Name]; ok {
					mentions[e.Name] = append(list, change)
				}
			}
		}
	}
	return mentions
}
