package scan

import (
	"regexp"
	"strings"
	"sync"
)

// object pairs an apiVersion with its kind. A block may hold several in a row, as a script's here-documents do.
type object struct {
	kind       string
	hasVersion bool
}

// addKind records a "kind" line among the block's keys.
func (b *block) addKind(kind string) {
	if b.object == nil || b.object.kind != "" {
		b.object = &object{}
	}
	b.object.kind = kind
}

// addVersion records an "apiVersion" line among the block's keys, and returns its object. A template may give one object several.
func (b *block) addVersion() *object {
	if b.key == "managedFields" && b.item { // these tell how the object around them was written
		for above := b.parent; above != nil; above = above.parent {
			if above.object != nil {
				return above.object
			}
		}
	}
	if b.object == nil || b.object.kind != "" && b.object.hasVersion {
		b.object = &object{}
	}
	b.object.hasVersion = true
	return b.object
}

var inlineObject = sync.OnceValue(func() *regexp.Regexp {
	const gap = `[ \t"'\\:=,]+`
	const version, kind = `apiVersion` + gap + `([\w./-]+)`, `kind` + gap + `(\w+)`
	return regexp.MustCompile(version + gap + kind + `|` + kind + gap + version)
})

// inlineKinds returns the kinds that stand beside each API on one line, as in compact JSON.
func inlineKinds(line string) map[string][]string {
	if !strings.Contains(line, "apiVersion") || !strings.Contains(line, "kind") {
		return nil
	}
	kinds := map[string][]string{}
	for _, match := range inlineObject().FindAllStringSubmatch(line, -1) {
		api := match[1] + match[4]
		kinds[api] = append(kinds[api], match[2]+match[3])
	}
	return kinds
}
