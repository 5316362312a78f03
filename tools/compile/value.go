package main

import (
	"reflect"
	"text/template/parse"
)

// value is a Go expression and its type.
type value struct {
	code string
	of   reflect.Type
}

// isSet returns the condition under which "if" takes the value as true.
func (v value) isSet() (string, bool) {
	switch v.of.Kind() {
	case reflect.Bool:
		return v.code, true
	case reflect.Int:
		return v.code + " != 0", true
	case reflect.String, reflect.Slice:
		return "len(" + v.code + ") > 0", true
	case reflect.Pointer:
		return v.code + " != nil", true
	}
	return "", false
}

// scope has the value of "." and of each variable.
type scope map[string]value

func (s scope) pipe(pipe *parse.PipeNode) (value, error) {
	if len(pipe.Cmds) != 1 {
		return value{}, unsupported(pipe)
	}
	return s.command(pipe.Cmds[0])
}

// operators are the functions that may compare two numbers.
var operators = map[string]string{"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}

func (s scope) command(command *parse.CommandNode) (value, error) {
	if len(command.Args) == 1 {
		return s.operand(command.Args[0])
	}
	var args []value
	for _, node := range command.Args[1:] {
		arg, err := s.operand(node)
		if err != nil {
			return value{}, err
		}
		args = append(args, arg)
	}
	var result value
	switch function := command.Args[0].String(); len(args) {
	case 1:
		result = unary(function, args[0])
	case 2:
		result = binary(function, args[0], args[1])
	}
	if result.of == nil {
		return result, unsupported(command)
	}
	return result, nil
}

var boolType = reflect.TypeFor[bool]()

// unary translates a call with one argument. The result has no type if it cannot.
func unary(function string, arg value) value {
	if function == "len" && arg.of.Kind() == reflect.Slice {
		return value{"len(" + arg.code + ")", intType}
	}
	if condition, ok := arg.isSet(); ok && function == "not" {
		return value{"!(" + condition + ")", boolType}
	}
	return value{}
}

// binary does the same for two arguments.
func binary(function string, a, b value) value {
	if function == "and" && a.of == boolType && b.of == boolType {
		return value{"(" + a.code + " && " + b.code + ")", boolType}
	}
	if operator := operators[function]; operator != "" && a.of == intType && b.of == intType {
		return value{a.code + operator + b.code, boolType}
	}
	return value{}
}

func (s scope) operand(node parse.Node) (value, error) {
	var v value
	var fields []string
	switch node := node.(type) {
	case *parse.DotNode:
		v = s["."]
	case *parse.FieldNode:
		v, fields = s["."], node.Ident
	case *parse.VariableNode:
		v, fields = s[node.Ident[0]], node.Ident[1:]
	case *parse.PipeNode:
		if len(node.Decl) == 0 {
			return s.pipe(node)
		}
	case *parse.NumberNode:
		if node.IsInt {
			v = value{node.Text, intType}
		}
	}
	for _, name := range fields {
		v = v.field(name)
	}
	if v.of == nil {
		return v, unsupported(node)
	}
	return v, nil
}

// field returns a field of a struct, or a value with no type if there is none.
func (v value) field(name string) value {
	of := v.of
	if of != nil && of.Kind() == reflect.Pointer {
		of = of.Elem()
	}
	if of == nil || of.Kind() != reflect.Struct {
		return value{}
	}
	field, _ := of.FieldByName(name)
	return value{v.code + "." + name, field.Type}
}
