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

// addPart records a "group" or "version" line. With the second of the two, it looks up their API version.
func (s *scanner) addPart(b *block, word string) {
	holder := b.parent
	if b.key == "group" {
		holder.group = word
	} else {
		holder.number = word
	}
	if holder.group != "" && holder.number != "" {
		b.versionOf = holder.addVersion()
		s.look(holder.group+"/"+holder.number, Word)
		holder.group, holder.number = "", ""
	}
}

var inlinePart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b([gG]roup|[vV]ersion|[kK]ind)["' ]*[:=]["' ]*([\w.-]+)`)
})

// splitVersions looks up the API versions that a line gives in parts: {group: tide.io, version: v1, kind: Buoy}.
func (s *scanner) splitVersions(line string) {
	for rest, more := line, true; more; {
		var object string
		if object, rest, more = strings.Cut(rest, "}"); !more || !strings.Contains(object, "roup") {
			continue
		}
		parts := map[string]string{}
		for _, match := range inlinePart().FindAllStringSubmatch(object[strings.LastIndexByte(object, '{')+1:], -1) {
			parts[strings.ToLower(match[1])] = match[2]
		}
		api := parts["group"] + "/" + parts["version"]
		if s.kinds = nil; parts["kind"] != "" {
			s.kinds = map[string][]string{api: {parts["kind"]}}
		}
		s.look(api, Word)
	}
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
