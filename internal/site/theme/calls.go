package theme

import (
	"iter"
	"text/template/parse"
)

// calls yields each {{template}} action at or under node.
func calls(node parse.Node) iter.Seq[*parse.TemplateNode] {
	return func(yield func(*parse.TemplateNode) bool) {
		for pending := []parse.Node{node}; len(pending) > 0; pending = pending[1:] {
			switch n := pending[0].(type) {
			case *parse.TemplateNode:
				if !yield(n) {
					return
				}
			case *parse.ListNode:
				if n != nil { // an absent {{else}}
					pending = append(pending, n.Nodes...)
				}
			case *parse.IfNode:
				pending = append(pending, n.List, n.ElseList)
			case *parse.RangeNode:
				pending = append(pending, n.List, n.ElseList)
			case *parse.WithNode:
				pending = append(pending, n.List, n.ElseList)
			}
		}
	}
}

// reach adds to reached the definition of a template in the set, and of all that it calls.
func (s *Set) reach(name string, reached map[definition]bool, seen map[string]bool) {
	found := s.parsed.Lookup(name)
	if found == nil || found.Tree == nil || seen[name] {
		return
	}
	seen[name], reached[definition{found.Tree.ParseName, name}] = true, true
	for call := range calls(found.Tree.Root) {
		s.reach(call.Name, reached, seen)
	}
}

// definition is a template as one file defines it.
type definition struct{ file, name string }
