package main

import (
	"html/template"
	"os"
	"reflect"
	"strings"
	"testing"

	"changesite/internal/site/view"
)

func TestCompiledTemplatesAreUpToDate(t *testing.T) {
	want, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("../../internal/site/compiled/templates.go")
	if err != nil || string(got) != string(want) {
		t.Errorf("run go generate ./internal/site/compiled (%v)", err)
	}
}

func TestWhatIsNotUnderstoodIsRefused(t *testing.T) {
	for _, source := range []string{
		`{{if eq .Text "a"}}a{{end}}`,
		`{{len .Text}}`,
		`{{.Text | printf "%q"}}`,
		`{{$text := .Text}}{{$text}}`,
		`{{.Nonesuch}}`,
		`<p style="color:{{.Text}}">`,
		`<img srcset="{{.URL}}">`,
		`<a href="/a/{{.Text}}">`,
		`<a title={{.Text}}>`,
		`<script>f({{.Text}})</script>`,
		`{{define "x"}}{{.}}{{end}}<a title="{{template "x" .Text}}">`,
	} {
		set := template.Must(template.New("t").Parse(source))
		if code, err := compile(set, "t", reflect.TypeFor[view.Link]()); err == nil || !strings.Contains(err.Error(), "cannot compile") {
			t.Errorf("%s gave %v and\n%s", source, err, code)
		}
	}
}
