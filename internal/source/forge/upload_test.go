package forge

import "testing"

func TestAnUploadGetsItsProjectsNumber(t *testing.T) {
	releases, err := Decode(`[{"tag_name": "v1", "description": "![a](/uploads/0a/a.png)",
		"description_html": "<img data-src=\"/-/project/42/uploads/0a/a.png\">"}]`)
	if want := "![a](/-/project/42/uploads/0a/a.png)"; err != nil || releases[0].Body != want {
		t.Errorf("got %v, %v; want %q", releases, err, want)
	}
}
