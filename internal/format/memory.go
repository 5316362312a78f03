package format

import (
	"io/fs"
	"reflect"
	"slices"
	"sync"
)

// Memory keeps what was read from files, so that the next build reads only those
// that changed. The zero Memory is ready for [Memory.Turn].
type Memory struct {
	lock       sync.Mutex
	last, next map[string][]*reading // by the file's name
}

// reading is what a file gave under certain conditions.
type reading struct {
	of       conditions
	contents Contents
}

// conditions is all that a file's contents depend on, unless it includes others.
type conditions struct {
	document Document // without its reader, which follows from its name and text
	settings Settings
}

// Turn starts the next build, and forgets the files that the last one did not read.
func (m *Memory) Turn() {
	if len(m.next) > 0 { // else that build failed before it read anything
		m.last = m.next
	}
	m.next = map[string][]*reading{}
}

// Read returns the contents of a document that is a file. Later builds get the same ones, so they must not be changed.
func (m *Memory) Read(doc Document, context *Context) Contents {
	wanted := conditions{doc, context.Settings}
	wanted.document.Read, wanted.document.Tree, wanted.document.File = nil, nil, new(*doc.File)
	known := m.last[doc.File.Name]
	var r *reading
	if i := slices.IndexFunc(known, func(r *reading) bool { return reflect.DeepEqual(r.of, wanted) }); i >= 0 {
		r = known[i]
	} else {
		tree := &watchedTree{Tree: doc.Tree}
		if doc.Tree != nil {
			doc.Tree = tree
		}
		if r = (&reading{wanted, doc.Read(doc, context)}); tree.opened {
			return r.contents
		}
	}
	m.lock.Lock()
	m.next[doc.File.Name] = append(m.next[doc.File.Name], r)
	m.lock.Unlock()
	return r.contents
}

// watchedTree notes whether a reader has looked at another file, be it one that is not there.
type watchedTree struct {
	Tree
	opened bool
}

func (t *watchedTree) Open(name string) (fs.File, error) {
	t.opened = true
	return t.Tree.Open(name)
}

func (t *watchedTree) ReadPublic(name string) ([]byte, error) {
	t.opened = true
	return t.Tree.ReadPublic(name)
}
