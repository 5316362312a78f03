package main

import (
	"fmt"
	"html/template"
	"maps"
	"reflect"
	"strings"
	"text/template/parse"
)

// translator writes the Go statements for a template's tree.
type translator struct {
	code  strings.Builder
	loops int
}

func (t *translator) line(format string, args ...any) { fmt.Fprintf(&t.code, format+"\n", args...) }

func unsupported(node parse.Node) error {
	return fmt.Errorf("cannot compile %s: write it more simply, or take the template off the list in tools/compile", node)
}

func (t *translator) list(list *parse.ListNode, s scope) error {
	for _, node := range list.Nodes {
		var err error
		switch node := node.(type) {
		case *parse.TextNode:
			t.line("w.markup(%#q)", node.Text)
		case *parse.ActionNode:
			err = t.print(node.Pipe, s)
		case *parse.IfNode:
			err = t.branch(&node.BranchNode, s)
		case *parse.WithNode:
			err = t.branch(&node.BranchNode, s)
		case *parse.RangeNode:
			err = t.loop(node, s)
		case *parse.TemplateNode:
			err = t.call(node, s)
		default:
			err = unsupported(node)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// escaping is a type of value, with the functions that html/template has put after it.
type escaping struct {
	of        reflect.Type
	functions string
}

var (
	stringType = reflect.TypeFor[string]()
	intType    = reflect.TypeFor[int]()
)

// methods has the method of compiled.writer that gives the same bytes as each escaping.
var methods = map[escaping]string{
	{reflect.TypeFor[template.HTML](), "htmlescaper"}:   "markup",
	{stringType, "htmlescaper"}:                         "text",
	{stringType, "rcdataescaper"}:                       "text",
	{stringType, "attrescaper"}:                         "text",
	{stringType, "urlfilter urlnormalizer attrescaper"}: "address",
	{stringType, "urlescaper attrescaper"}:              "addressPart",
	{intType, "htmlescaper"}:                            "number",
	{intType, "attrescaper"}:                            "number",
}

func (t *translator) print(pipe *parse.PipeNode, s scope) error {
	v, err := s.command(pipe.Cmds[0])
	if err != nil {
		return err
	}
	var functions []string
	for _, command := range pipe.Cmds[1:] {
		functions = append(functions, strings.TrimPrefix(command.String(), "_html_template_"))
	}
	method := methods[escaping{v.of, strings.Join(functions, " ")}]
	if method == "" || len(pipe.Decl) > 0 {
		return unsupported(pipe)
	}
	t.line("w.%s(%s)", method, v.code)
	return nil
}

// branch translates "if" and "with".
func (t *translator) branch(node *parse.BranchNode, s scope) error {
	v, err := s.pipe(node.Pipe)
	if err != nil {
		return err
	}
	condition, ok := v.isSet()
	if !ok || len(node.Pipe.Decl) > 0 {
		return unsupported(node.Pipe)
	}
	inner := maps.Clone(s)
	if node.Type() == parse.NodeWith {
		inner["."] = v
	}
	t.line("if %s {", condition)
	if err = t.list(node.List, inner); err == nil && node.ElseList != nil {
		t.line("} else {")
		err = t.list(node.ElseList, s)
	}
	t.line("}")
	return err
}

func (t *translator) loop(node *parse.RangeNode, s scope) error {
	v, err := s.pipe(node.Pipe)
	if err != nil {
		return err
	}
	if v.of.Kind() != reflect.Slice || node.ElseList != nil || node.Pipe.IsAssign {
		return unsupported(node.Pipe)
	}
	t.loops++
	index := value{fmt.Sprint("i", t.loops), intType}
	inner := maps.Clone(s)
	inner["."] = value{v.code + "[" + index.code + "]", v.of.Elem()}
	if names := node.Pipe.Decl; len(names) > 0 {
		inner[names[0].Ident[0]] = index
		inner[names[len(names)-1].Ident[0]] = inner["."] // a single variable is the element
	}
	t.line("for %s := range %s {", index.code, v.code)
	err = t.list(node.List, inner)
	t.line("}")
	return err
}

func (t *translator) call(node *parse.TemplateNode, s scope) error {
	// html/template gives another name to a template that is called inside a tag or a script.
	if node.Pipe != nil && len(node.Pipe.Decl) > 0 || strings.Contains(node.Name, "$") {
		return unsupported(node)
	}
	data := "nil"
	if node.Pipe != nil {
		v, err := s.pipe(node.Pipe)
		if err != nil {
			return err
		}
		if data = v.code; v.of.Kind() == reflect.Struct {
			data = "&" + data
		}
	}
	t.line("if err := w.call(%q, %s); err != nil {\nreturn err\n}", node.Name, data)
	return nil
}
