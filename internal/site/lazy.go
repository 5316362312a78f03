package site

import (
	"html/template"
	"sync"
)

// lazyList holds values that are each made once, by whichever worker asks first.
type lazyList[T any] []struct {
	once  sync.Once
	value T
}

func (l lazyList[T]) get(i int, create func() T) T {
	l[i].once.Do(func() { l[i].value = create() })
	return l[i].value
}

// memo remembers fragments that many pages share.
type memo struct{ values sync.Map }

func (m *memo) get(key string, render func() template.HTML) template.HTML {
	value, ok := m.values.Load(key)
	if !ok {
		value, _ = m.values.LoadOrStore(key, render())
	}
	html, _ := value.(template.HTML)
	return html
}
